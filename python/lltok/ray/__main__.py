"""Encodes LLVM IR on Ray Data, drops duplicates across the job, and writes Parquet shards."""

import argparse
import sys
from dataclasses import asdict
from importlib.util import find_spec
from typing import NoReturn

import lltok
from lltok._documents import MODES, UNITS

_FORMAT_VERSION = 1
_EXIT_TROUBLE = 2


def _complain(message: str) -> None:
    # Names and causes come from the inputs, and must not control the terminal.
    line = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in message.strip())
    print(f"lltok.ray: {line}", file=sys.stderr)


def _give_up(message: str) -> NoReturn:
    _complain(message)
    sys.exit(_EXIT_TROUBLE)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m lltok.ray", description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("inputs", nargs="+", metavar="INPUT", help="a .ll, .bc or .parquet file, or a folder")
    add("-o", "--output", required=True, metavar="DIR", help="the folder to write")
    add("--force", action="store_true", help="replace an existing folder's results")
    add("--column", default="content", help="the Parquet column that holds IR (default: content)")
    add("--mode", choices=MODES, default="full", help="full (default) keeps the text")
    add("--unit", choices=UNITS, default="module", help="what a document is (default: module)")
    add("--normalize", action="store_true", help="renumber local names, drop debug information")
    add(
        "--dedup",
        action=argparse.BooleanOptionalAction,
        default=True,
        help="keep the first of equal documents (default)",
    )
    add("--llvm-dis", metavar="PROGRAM", help="for bitcode (default: the newest on PATH)")
    add("--edition", type=int, default=1, metavar="N", help="of the vocabulary (default: 1)")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--address", help="join this Ray cluster rather than start a local Ray")
    where.add_argument("-j", "--jobs", type=int, metavar="N", help="workers of the local Ray")
    given = parser.parse_args()
    if given.jobs is not None and given.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return given


def _run(given: argparse.Namespace) -> int:
    # Imports are late, because --help must work without the extra, and Ray's take seconds.
    from lltok.ray._inputs import find_pieces
    from lltok.ray._output import Output

    options = {"mode": given.mode, "unit": given.unit, "normalize": given.normalize}
    encoder = lltok.Encoder(
        keep=["source"], llvm_dis=given.llvm_dis, edition=given.edition, **options
    )
    output = Output(given.output)
    if output.existed and not given.force:
        _give_up(f"{output.name}: it exists; give --force to replace it")
    pieces, faults = find_pieces(given.inputs, given.column)
    for fault in faults:
        _complain(f"{fault.source}: {fault.error}")
    if inner := next(filter(output.holds, pieces), None):
        _give_up(f"{inner.source}: this input is in the output folder")
    if not pieces:
        _give_up(f"{output.name}: not written, because there is no input")

    from ray.exceptions import RayError

    from lltok.ray._job import Job, connect, write_shards

    connect(given.address, given.jobs)
    output.start()
    try:
        write_shards(Job(encoder, given.column, given.dedup, output), pieces)
    except RayError as error:
        print(error, file=sys.stderr)
        _give_up(f"{output.name}: unfinished, because of the trouble above")
    for fault in output.recorded_faults():
        _complain(f"{fault.source}: {fault.error}")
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
            "options": options | {"dedup": given.dedup},
            "documents": documents,
            "faults": list(map(asdict, faults)),
            "vocabulary": lltok.vocabulary(edition=given.edition),
        }
    )
    if faults:
        _complain(f"{output.name}: written without what could not be read")
    return _EXIT_TROUBLE if faults else 0


if __name__ == "__main__":
    arguments = _parse_arguments()
    if not all(map(find_spec, ["ray", "pyarrow"])):
        _give_up("this needs Ray Data: pip install 'lltok[ray]'")
    try:
        sys.exit(_run(arguments))
    except (OSError, ValueError) as trouble:
        _give_up(str(trouble))
