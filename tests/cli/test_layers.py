"""The check that includes point one way. `.ci/run layers` runs it on the project."""

import subprocess
import sys

import pytest
from harness import ROOT, write

TREE = {
    "docs/architecture.md": b"| `src/low/` | a |\n| `src/high/` | b |\n| `src/low/top/` | c |\n",
    "src/low/a.h": b"#include <stdio.h>\n",
    "src/high/b.h": b'#include "low/a.h"\n',
    "src/low/top/c.c": b'#include "high/b.h"\n',
}


def check(more):
    write(TREE | more)
    script = ROOT / "scripts/check_layers.py"
    done = subprocess.run(
        [sys.executable, script, "."], capture_output=True, text=True, check=False
    )
    return done.returncode, done.stderr


def test_includes_that_point_down():
    assert check({}) == (0, "")


@pytest.mark.parametrize("header", ["high/b.h", "../high/b.h", "src/high/b.h", "high/made.inc"])
def test_an_include_that_points_up(header):
    found = check({"src/low/a.c": f'\n#include "{header}"\n'.encode()})
    assert found == (1, "src/low/a.c:2: src/low/ may not include from src/high/\n")


def test_a_folder_that_the_page_lacks():
    found = check({"src/new/d.c": b""})
    assert found == (1, "src/new/d.c: docs/architecture.md does not list its folder\n")


def test_punctuation_above_the_parser():
    page = TREE["docs/architecture.md"] + b"| `src/syntax/` | d |\n| `src/ir/` | e |\n"
    code = b"kind == LLTOK_KIND_LEFT_BRACE\n"
    found = check({"docs/architecture.md": page, "src/syntax/d.c": code, "src/ir/e.c": code})
    cause = "LLTOK_KIND_LEFT_BRACE is grammar, which belongs in src/syntax/"
    assert found == (1, f"src/ir/e.c:1: {cause}\n")
