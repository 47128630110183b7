"""Runs the command that the variable LLTOK names, by default the one in build/."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LLTOK", ROOT / "build/lltok")).resolve()
CASES = ROOT / "tests/cases"
SAMPLES = ROOT / "corpus/samples"
SANITIZED = bool(os.environ.get("LLTOK_SANITIZED"))


def lltok(*arguments, status=0, **options):
    """The finished process, which must have that exit status."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(
        [PROGRAM, *arguments], stderr=subprocess.PIPE, timeout=300, check=False, **options
    )
    assert done.returncode == status, done.stderr.decode(errors="replace")
    assert b"Sanitizer" not in done.stderr, done.stderr.decode(errors="replace")
    return done


def rows(command, *arguments, **options):
    """The results of a command in JSON Lines."""
    output = lltok(command, "--format", "jsonl", *arguments, **options).stdout
    return [json.loads(line) for line in output.decode().splitlines()]


def tool(name):
    """The path of a program, without which the test is skipped."""
    path = shutil.which(name)
    if not path:
        pytest.skip(f"{name} is not installed")
    return path
