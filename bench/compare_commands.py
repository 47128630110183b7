#!/usr/bin/env python3
"""Compares two builds of the command, as whole processes on one thread.

Each figure is the median of back-to-back pairs, which a busy neighbour moves less than it moves the
ratio of the best times.
"""

import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

COMMANDS = [
    "stats",
    "symbols",
    "refs malloc",
    "extract main",
    "dump --format tsv",
    "dump --format jsonl",
    "encode",
    "encode --unit function --normalize --dedup",
]


def seconds(program: Path, command: list[str], scratch: Path) -> float:
    folder = ["-o", str(scratch / "ids")] if command[0] == "encode" else []
    start = time.perf_counter()
    subprocess.run(
        [program, *command, *folder], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
    )
    taken = time.perf_counter() - start
    shutil.rmtree(scratch / "ids", ignore_errors=True)
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("old", type=Path, help="the lltok to compare with")
    parser.add_argument("new", type=Path)
    parser.add_argument("corpus")
    parser.add_argument("--pairs", type=int, default=15)
    parser.add_argument("--kernel", help="of both (default: the fastest)")
    parser.add_argument("--only", action="append", metavar="COMMAND", help="with its flags")
    given = parser.parse_args()
    flags = ["-j1", given.corpus, *(["--kernel", given.kernel] if given.kernel else [])]
    with tempfile.TemporaryDirectory() as scratch:
        for command in given.only or COMMANDS:
            pairs = [
                [
                    seconds(p, [*command.split(), *flags], Path(scratch))
                    for p in (given.old, given.new)
                ]
                for _ in range(given.pairs)
            ]
            old, new = (statistics.median(times) for times in zip(*pairs, strict=True))
            ratio = statistics.median(before / after for before, after in pairs)
            print(f"{old:7.3f} s {new:7.3f} s {ratio:6.2f} x  {command}", flush=True)


if __name__ == "__main__":
    main()
