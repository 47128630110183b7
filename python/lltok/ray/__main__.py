"""Encodes LLVM IR on Ray Data, drops duplicates across the job, and writes Parquet shards."""

import argparse
import os
import sys
from dataclasses import replace
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import lltok
from lltok import _native
from lltok._program import (
    EXIT_TROUBLE,
    Program,
    add_encode_flags,
    add_id_flags,
    add_input_flags,
    inputs_of,
    options_of,
)
from lltok._recipe import EncodeOptions
from lltok._stored import (
    FORMAT_OF_FIXED_IDS,
    FORMAT_OF_LEARNED_IDS,
    printer_of,
    refuse_other_printers,
)

if TYPE_CHECKING:
    from lltok.ray._selection import Verdicts

_PROGRAM = Program("lltok.ray")
_complain, _give_up = _PROGRAM.complain, _PROGRAM.give_up


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m lltok.ray", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="DIR", help="the folder to write")
    add("--force", action="store_true", help="replace an existing folder's results")
    add_id_flags(parser)
    add_encode_flags(parser, dedup=True)
    add_input_flags(parser)
    add("-q", "--quiet", action="store_true", help="show no progress and no summary")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--address", help="join this Ray cluster rather than start a local Ray")
    where.add_argument("-j", "--jobs", type=int, metavar="N", help="workers of the local Ray")
    given = parser.parse_args()
    if given.jobs is not None and given.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if not given.inputs and given.files_from is None:
        parser.error("no input: name files or folders")
    if "-" in given.inputs:
        parser.error("workers cannot read this program's standard input; save it as a file")
    return given


def _for_workers(options: EncodeOptions) -> EncodeOptions:
    """They need not share this program's working folder."""
    return replace(
        options,
        tokenizer=options.tokenizer and os.path.abspath(options.tokenizer),
        exclude_like=map(os.path.abspath, options.test_sets),
    )


def _counts(
    fates: dict[str, int], verdicts: "Verdicts | None", options: EncodeOptions
) -> dict[str, Any]:
    """What the pieces dropped by themselves, and the driver then."""
    later = verdicts.fates if verdicts else {}
    counts: dict[str, Any] = {
        name: count + later.get(name, 0) for name, count in fates.items() if name != "kept"
    }
    if verdicts and options.split:
        counts["splits"] = {name: verdicts.count(n) for n, name in enumerate(options.split)}
    return counts


def _run(given: argparse.Namespace) -> int:
    # Imports are late, because --help must work without the extra, and Ray's take seconds.
    import pyarrow as pa

    from lltok._keep import kept_schema
    from lltok._splits import SPLIT
    from lltok._tables import open_table
    from lltok.ray._output import SCHEMA, Output, as_json
    from lltok.ray._pieces import Reading, arguments_of, find_pieces

    inputs, options, keep = inputs_of(given), options_of(given), given.keep
    output = Output(given.output)
    if test_set := next(filter(output.is_at, given.exclude_like), None):
        _give_up(f"{test_set}: this input is also the output")
    # A wrong option must fail here, and not in every worker.
    selection = _native.selection(options.native(given.edition, keep), True)
    refuse_other_printers(options.test_sets, inputs.llvm_dis)
    open_table(inputs, "documents", None, False, given.edition, {"selection": selection})
    learned = options.learned()
    split = [SPLIT] if options.split else []
    if output.existed and not given.force:
        _give_up(f"{output.name}: it exists; give --force to replace it")
    pieces, faults = find_pieces(inputs, [given.column, *keep])
    for fault in faults:
        _complain(str(fault))
    files = list({piece.file.name: piece.file for piece in pieces}.values())
    if inner := next(filter(output.holds, files), None):
        _give_up(f"{inner.name}: this input is in the output folder")
    if not pieces:
        _give_up(f"{output.name}: not written, because there is no input")
    kept = kept_schema(files, keep, [*SCHEMA.names, *(each.name for each in split)])
    reading = Reading(inputs, os.getcwd(), _for_workers(options), given.edition, given.column, kept)

    from ray.exceptions import RayError

    from lltok.ray._job import Job, connect, write_shards

    connect(given.address, given.jobs, given.quiet)
    output.start()
    try:
        verdicts = write_shards(Job(reading, output), pieces)
    except RayError as error:
        print(error, file=sys.stderr)
        _give_up(f"{output.name}: unfinished, because of the trouble above")
    empty = output.empty_pieces()
    with_input = {piece.argument for number, piece in enumerate(pieces) if number not in empty}
    in_vain = sorted({piece.argument for piece in pieces} - with_input)
    arguments = arguments_of(inputs)
    for fault in [*output.recorded_faults(), *(arguments[n].nothing_found() for n in in_vain)]:
        _complain(str(fault))
        faults.append(fault)

    documents = output.count_documents()
    # One bad row must not cost a whole corpus's work. But a folder with gaps replaces no other.
    if faults and (output.has_results() or documents == 0):
        output.discard()
        _give_up(f"{output.name}: not written, because of the trouble above")
    counts = _counts(output.recorded_fates(), verdicts, options)
    printers = output.recorded_printers()
    if printers and inputs.llvm_dis is not None:
        printers = [printer_of(inputs.llvm_dis)]
    fixed = {"vocabulary": lltok.vocabulary(edition=given.edition)}
    output.publish(
        {
            "format_version": FORMAT_OF_LEARNED_IDS if learned else FORMAT_OF_FIXED_IDS,
            "lltok_version": lltok.__version__,
            "normal_form": _native.NORMAL_FORM_VERSION,
            "bitcode_printers": sorted(printers, reverse=True),
            "edition": given.edition,
            "options": options.for_manifest() | ({"keep": keep} if keep else {}),
            "documents": documents,
            **counts,
            "faults": list(map(as_json, faults)),
            **(learned.for_manifest() if learned else fixed),
        },
        pa.schema([*kept, *split]),
    )
    if counts and not given.quiet:
        splits = counts.pop("splits", {})
        figures = [("documents", documents), *splits.items(), *counts.items()]
        _complain(f"{output.name}: " + ", ".join(f"{name}: {count}" for name, count in figures))
    if verdicts and verdicts.warning:
        _complain(f"{output.name}: warning: {verdicts.warning}")
    if faults:
        _complain(f"{output.name}: written without what could not be read")
    return EXIT_TROUBLE if faults else 0


if __name__ == "__main__":
    flags = _parse_arguments()
    if not all(map(find_spec, ["ray", "pyarrow"])):
        _give_up("this needs Ray Data: pip install 'lltok[ray]'")
    try:
        sys.exit(_run(flags))
    except (OSError, ValueError) as trouble:
        _give_up(str(trouble))
