#!/usr/bin/env python3
"""Draws each lexer's ratio to LLLexer as an SVG, from lltok-bench --benchmark_out=FILE.json."""

import argparse
import html
import json
from collections import defaultdict
from pathlib import Path

YARDSTICK = "LLLexer"
KERNELS = ("avx512", "avx2", "neon", "portable", "scalar")
WIDTH, ROW, LEFT, TOP = 680, 28, 130, 44


def rates_of(report: Path) -> dict[str, float]:
    """Bytes a second over all inputs together, from the best run on each."""
    best: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for run in json.loads(report.read_text())["benchmarks"]:
        group, contender, workload = run["run_name"].split("|", 2)
        if run["run_type"] == "iteration" and group == "input":
            seconds = run["real_time"] * {"ns": 1e-9, "us": 1e-6, "ms": 1e-3}[run["time_unit"]]
            this = (seconds, seconds * run["bytes_per_second"])
            best[contender][workload] = min(best[contender].get(workload, this), this)
    return {
        contender: sum(size for _, size in runs.values()) / sum(time for time, _ in runs.values())
        for contender, runs in best.items()
        if contender in (*KERNELS, "re2c", YARDSTICK)
    }


def draw(rates: dict[str, float], title: str) -> str:
    height = TOP + ROW * len(rates) + 8
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"'
        ' font-family="sans-serif" font-size="14">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="10" y="24" font-weight="bold">{html.escape(title)}</text>',
    ]
    for row, (name, rate) in enumerate(sorted(rates.items(), key=lambda item: -item[1])):
        y, length = TOP + ROW * row, (WIDTH - LEFT - 160) * rate / max(rates.values())
        label, colour = (f"lltok {name}", "#1f6feb") if name in KERNELS else (name, "#8c959f")
        lines += [
            f'<text x="{LEFT - 8}" y="{y + 15}" text-anchor="end">{label}</text>',
            f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="20" fill="{colour}"/>',
            f'<text x="{LEFT + length + 8:.0f}" y="{y + 15}">'
            f"{rate / rates[YARDSTICK]:.1f}&#215; ({rate / 1e6:.0f} MB/s)</text>",
        ]
    return "\n".join([*lines, "</svg>"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", type=Path)
    parser.add_argument("cpu", help="the CPU's name, for the title")
    given = parser.parse_args()
    rates = rates_of(given.report)
    if YARDSTICK not in rates:
        parser.error(f"{given.report} has no {YARDSTICK}: install llvm-22-dev and build again")
    print(draw(rates, f"Times as fast as LLVM 22's lexer, on one core of {given.cpu}"))


if __name__ == "__main__":
    main()
