"""Encodes LLVM IR on Ray Data, drops duplicates across the job, and writes Parquet shards."""

import argparse
import os
import re
import sys
from dataclasses import asdict
from importlib.util import find_spec
from typing import NoReturn

import lltok
from lltok._inputs import Inputs
from lltok._options import EncodeOptions

_FORMAT_VERSION = 1
_EXIT_TROUBLE = 2


def _complain(message: str) -> None:
    # Names and causes come from the inputs, and must not control the terminal.
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message.strip())
    print(f"lltok.ray: {line}", file=sys.stderr)


def _give_up(message: str) -> NoReturn:
    _complain(message)
    sys.exit(_EXIT_TROUBLE)


def _size(text: str) -> int:
    if not (parts := re.fullmatch(r"(\d+)(?:([KMG])(?:iB)?)?", text, re.IGNORECASE)):
        raise argparse.ArgumentTypeError("expected a number, which K, M or G may follow")
    return int(parts[1]) << 10 * " KMG".index((parts[2] or " ").upper())


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m lltok.ray", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="a file, folder, archive, Parquet file or URI")
    add("-o", "--output", required=True, metavar="DIR", help="the folder to write")
    add("--force", action="store_true", help="replace an existing folder's results")
    add("--column", default="content", help="the Parquet column that holds IR (default: content)")
    add("--keep", action="append", default=[], metavar="COLUMN,...", help="of Parquet inputs")
    EncodeOptions.add_flags(parser, dedup=True)
    add("--files-from", metavar="LIST", help="also read the paths in LIST")
    add("--include", action="append", default=[], metavar="GLOB", help="look for these instead")
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave these names out")
    add("--max-token-size", type=_size, default="1G", metavar="SIZE", help="refuse longer tokens")
    add("--kernel", metavar="NAME", help="one that every node runs (default: its fastest)")
    add("-q", "--quiet", action="store_true", help="show no progress")
    add("--llvm-dis", metavar="PROGRAM", help="for bitcode (default: the newest on PATH)")
    add("--edition", type=int, default=1, metavar="N", help="of the vocabulary (default: 1)")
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


def _inputs(given: argparse.Namespace) -> Inputs:
    return Inputs(
        paths=tuple(given.inputs),
        files_from=given.files_from,
        include=tuple(given.include),
        exclude=tuple(given.exclude),
        llvm_dis=given.llvm_dis,
        kernel=given.kernel,
        max_token_size=given.max_token_size,
    )


def _run(given: argparse.Namespace) -> int:
    # Imports are late, because --help must work without the extra, and Ray's take seconds.
    from lltok._keep import kept_schema
    from lltok._tables import open_table
    from lltok.ray._output import SCHEMA, Output, as_json
    from lltok.ray._pieces import Reading, arguments_of, find_pieces

    inputs, options = _inputs(given), EncodeOptions.from_flags(given)
    keep = [name for names in given.keep for name in names.split(",")]
    # A wrong option must fail here, and not in every worker.
    open_table(inputs, "documents", None, False, given.edition, asdict(options))
    output = Output(given.output)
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
    kept = kept_schema(files, keep, SCHEMA.names)
    reading = Reading(inputs, os.getcwd(), options, given.edition, given.column, kept)

    from ray.exceptions import RayError

    from lltok.ray._job import Job, connect, write_shards

    connect(given.address, given.jobs, given.quiet)
    output.start()
    try:
        write_shards(Job(reading, output), pieces)
    except RayError as error:
        print(error, file=sys.stderr)
        _give_up(f"{output.name}: unfinished, because of the trouble above")
    barren = output.barren_pieces()
    fruitful = {piece.argument for number, piece in enumerate(pieces) if number not in barren}
    in_vain = sorted({piece.argument for piece in pieces} - fruitful)
    arguments = arguments_of(inputs)
    for fault in [*output.recorded_faults(), *(arguments[n].nothing_found() for n in in_vain)]:
        _complain(str(fault))
        faults.append(fault)

    documents = output.count_documents()
    # One bad row must not cost a whole corpus's work. But a folder with gaps replaces no other.
    if faults and (output.has_results() or documents == 0):
        output.discard()
        _give_up(f"{output.name}: not written, because of the trouble above")
    output.publish(
        {
            "format_version": _FORMAT_VERSION,
            "edition": given.edition,
            "options": asdict(options),
            "documents": documents,
            "faults": list(map(as_json, faults)),
            "vocabulary": lltok.vocabulary(edition=given.edition),
        },
        kept,
    )
    if faults:
        _complain(f"{output.name}: written without what could not be read")
    return _EXIT_TROUBLE if faults else 0


if __name__ == "__main__":
    flags = _parse_arguments()
    if not all(map(find_spec, ["ray", "pyarrow"])):
        _give_up("this needs Ray Data: pip install 'lltok[ray]'")
    try:
        sys.exit(_run(flags))
    except (OSError, ValueError) as trouble:
        _give_up(str(trouble))
