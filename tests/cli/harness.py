"""Runs the command that the variable LLTOK names, by default the one in build/."""

import io
import json
import os
import shutil
import subprocess
import tarfile
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("LLTOK", ROOT / "build/lltok")).resolve()
CASES = ROOT / "tests/cases"
SAMPLES = ROOT / "corpus/samples"
SANITIZED = bool(os.environ.get("LLTOK_SANITIZED"))


def lltok(*arguments, status=0, **options):
    """The finished process, which must have that exit status unless it is None."""
    if "input" not in options:
        options.setdefault("stdin", subprocess.DEVNULL)
    options.setdefault("stdout", subprocess.PIPE)
    done = subprocess.run(
        [PROGRAM, *arguments], stderr=subprocess.PIPE, timeout=300, check=False, **options
    )
    assert status in (None, done.returncode), done.stderr.decode(errors="replace")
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


def tokens(*arguments, **options):
    """The file, kind and text of each token."""
    return [(row["file"], row["kind"], row["text"]) for row in rows("dump", *arguments, **options)]


def totals(*arguments, **options):
    return rows("stats", *arguments, **options)[0]


def piped(command, data):
    """What a tool makes of the data."""
    name, *flags = command.split()
    return subprocess.run([tool(name), *flags], input=data, capture_output=True, check=True).stdout


def write(files):
    """Makes files, and their folders, from a dictionary of paths and contents."""
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def tar_of(members):
    """With the two blocks that end an archive, and no further padding."""
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
        size = out.tell() + 1024
    return out.getvalue()[:size]


def zip_of(members, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return out.getvalue()
