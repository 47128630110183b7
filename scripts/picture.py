#!/usr/bin/env python3
"""Draws the README's picture from real output: scripts/picture.py build/lltok > docs/output.svg"""

import html
import re
import shlex
import subprocess
import sys
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "corpus/samples"
COMMANDS = [
    "grep 'select (icmp eq X, C), _, _' -m 1 c-optimized.ll",
    "extract --strip debug,attributes --demangle 'shapes::Shape::~Shape()' cxx-debug-info.ll",
    "grep 'store (add (load P), 1), P' c-optimized.ll",
]
STYLES = {
    "1": 'font-weight="bold"',
    "2": 'fill="#8b949e"',
    "31": 'fill="#ff7b72"',
    "32": 'fill="#7ee787"',
    "33": 'fill="#e3b341"',
    "34": 'fill="#79c0ff"',
    "35": 'fill="#d2a8ff"',
    "36": 'fill="#56d4dd"',
}
COLOURED = re.compile(r"\x1b\[([\d;]+)m(.*?)\x1b\[0m")
COLUMN, ROW, MARGIN = 8, 19, 14


def span(found: re.Match[str]) -> str:
    return f"<tspan {' '.join(STYLES[code] for code in found[1].split(';'))}>{found[2]}</tspan>"


def main() -> None:
    lines = []
    for command in COMMANDS:
        arguments = [str(Path(sys.argv[1]).resolve()), *shlex.split(command), "--color=always"]
        output = subprocess.check_output(arguments, cwd=SAMPLES, text=True)
        lines += [f"\x1b[1m$ lltok {command}\x1b[0m", *output.splitlines(), ""]
    width = 2 * MARGIN + COLUMN * max(len(COLOURED.sub(r"\2", line)) for line in lines)
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{ROW * len(lines) + 8}"'
        ' font-family="monospace" font-size="13" fill="#e6edf3" xml:space="preserve">\n'
        '<rect width="100%" height="100%" rx="6" fill="#0d1117"/>'
    )
    for row, line in enumerate(lines[:-1], 1):
        text = COLOURED.sub(span, html.escape(line, quote=False))
        print(f'<text x="{MARGIN}" y="{ROW * row + 6}">{text}</text>')
    print("</svg>")


if __name__ == "__main__":
    main()
