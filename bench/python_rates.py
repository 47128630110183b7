#!/usr/bin/env python3
"""Times the Python package against the C library, the command and Pygments' LlvmLexer.

Contenders run interleaved, and each one's best rate counts.
"""

import argparse
import json
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from pygments.lexers.asm import LlvmLexer

import lltok
from lltok._read import Table

Input = TypeVar("Input")
Meter = Callable[[], float]
PYGMENTS_BYTES = 1 << 20


def library(build: Path, corpus: Path) -> Meter:
    """The rate of the fastest kernel in lltok-bench, which scans files that are in memory."""
    version = subprocess.check_output([build / "lltok", "--version"], text=True)
    kernel = version.split("kernels:")[1].split()[0]

    def measure() -> float:
        with tempfile.NamedTemporaryFile() as report:
            flags = [f"--benchmark_filter=[|]{kernel}[|]", f"--benchmark_out={report.name}"]
            command = [str(build / "lltok-bench"), "--rounds=2", *flags, str(corpus)]
            subprocess.run(command, check=True, capture_output=True)
            rows = json.load(report)["benchmarks"]
        return float(max(row["bytes_per_second"] for row in rows if row["run_type"] == "iteration"))

    return measure


def meter(work: Callable[[Input], object], inputs: Sequence[Input], size: int) -> Meter:
    def measure() -> float:
        start = time.perf_counter()
        for each in inputs:
            work(each)
        return size / (time.perf_counter() - start)

    return measure


def stream(path: Path) -> None:
    with path.open("rb") as file:
        deque(lltok.stream(file), maxlen=1)


def excerpt(text: bytes, size: int) -> str:
    """Whole lines from the middle: the start of a module is not typical of it."""
    start = text.find(b"\n", max(0, len(text) - size) // 2) + 1
    return text[start : text.rfind(b"\n", 0, start + size) + 1].decode(errors="replace")


def compare_pulling(build: Path, corpus: Path, size: int, threads: int, rounds: int) -> None:
    """The rates of lltok.read(), each beside a command on the same files."""

    def pull(table: Table, **options: Any) -> Meter:
        def work(path: Path) -> None:
            deque(lltok.read(path, table, threads=threads, **options), maxlen=0)

        return meter(work, [corpus], size)

    def command(*arguments: str) -> Meter:
        def work(path: Path) -> None:
            line = [str(build / "lltok"), *arguments, f"-j{threads}", str(path)]
            subprocess.run(line, check=True, stdout=subprocess.DEVNULL)

        return meter(work, [corpus], size)

    rows = ["--format", "jsonl"]
    pairs = {
        "tokens, to stats": (pull("tokens"), command("stats")),
        "kind, offset and length of tokens, to stats": (
            pull("tokens", columns=["offset", "length", "kind"]),
            command("stats"),
        ),
        "symbols": (pull("symbols"), command("symbols", *rows)),
        "references": (pull("references"), command("refs", "--glob", "*", *rows)),
        "instructions": (pull("instructions"), command("instructions", *rows)),
    }
    print(f"\nlltok.read with threads={threads}\n{'MB/s':>8} {'command':>8} {'of that':>8}")
    for name, pair in pairs.items():
        rates = [[measure() for measure in pair] for _ in range(rounds)]
        ours, theirs = map(max, zip(*rates, strict=True))
        print(f"{ours / 1e6:8.1f} {theirs / 1e6:8.1f} {ours / theirs:8.1%}  {name}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of .ll files")
    parser.add_argument("--build", type=Path, default=Path("build"))
    parser.add_argument("--rounds", type=int, default=7)
    given = parser.parse_args()

    paths = sorted(given.corpus.rglob("*.ll"))
    texts = [path.read_bytes() for path in paths]
    size = sum(map(len, texts))
    if size == 0:
        parser.error(f"found no IR in {given.corpus}")
    excerpts = [excerpt(text, len(text) * PYGMENTS_BYTES // size) for text in texts]
    excerpts_size = sum(len(text.encode()) for text in excerpts)
    lexer = LlvmLexer()

    meters = {
        "the C library": library(given.build, given.corpus),
        "lltok.stream, from files": meter(stream, paths, size),
        "lltok.tokenize, on bytes": meter(lltok.tokenize, texts, size),
        "lltok.tokenize, on excerpts as str": meter(lltok.tokenize, excerpts, excerpts_size),
        "Pygments, on excerpts": meter(
            lambda text: deque(lexer.get_tokens_unprocessed(text), maxlen=1),
            excerpts,
            excerpts_size,
        ),
    }
    rounds = [{name: measure() for name, measure in meters.items()} for _ in range(given.rounds)]
    best = {name: max(rates[name] for rates in rounds) for name in meters}
    print(
        f"{len(paths)} files, {size / 1e6:.1f} MB; excerpts of each, {excerpts_size / 1e6:.1f} MB"
    )
    print(f"{'MB/s':>8} {'of C':>7} {'x Pygments':>11}")
    for name, rate in best.items():
        of_c, of_pygments = rate / best["the C library"], rate / best["Pygments, on excerpts"]
        print(f"{rate / 1e6:8.1f} {of_c:7.1%} {of_pygments:11.0f}  {name}")
    for threads in (1, 2):
        compare_pulling(given.build, given.corpus, size, threads, given.rounds)


if __name__ == "__main__":
    main()
