"""Outputs that are descriptors, and starting with standard ones closed."""

import os
import subprocess
from pathlib import Path

import pytest
from harness import PROGRAM, lltok, write

RESULT = b"a.ll:\n  1:1       ret                 ret\n"


@pytest.fixture(autouse=True)
def _a_module(_in_an_empty_folder):
    write({"a.ll": b"ret"})


def shell(script):
    return subprocess.run(
        ["sh", "-c", script, PROGRAM], stdin=subprocess.DEVNULL, capture_output=True, check=False
    )


@pytest.mark.parametrize("redirection", [">", ">>"])
@pytest.mark.parametrize(
    ("path", "number"),
    [
        ("/dev/stdout", 1),
        ("/dev/stderr", 2),
        ("//dev/./stderr", 2),
        ("/dev/fd/1", 1),
        ("/dev/fd/7", 7),
        ("/proc/self/fd/7", 7),
        ("/proc/thread-self/fd/7", 7),
        ("folder/7", 7),
        ("links/second", 2),
    ],
)
def test_a_descriptor_is_written_and_its_file_stays(path, number, redirection):
    write({"log": b"old\n", "links/file": b""})
    os.symlink("/dev/fd", "folder")
    os.symlink("/dev/stderr", "first")
    os.symlink("../first", "links/second")
    run = f'echo before >&{number}; "$0" dump a.ll -o {path} || exit; echo after >&{number}'
    assert shell(f"{{ {run}; }} {number}{redirection}log").returncode == 0
    kept = b"old\n" if redirection == ">>" else b""
    assert Path("log").read_bytes() == kept + b"before\n" + RESULT + b"after\n"


def test_a_descriptor_of_another_process_is_appended_to():
    with open("log", "ab", buffering=0) as log:
        log.write(b"before\n")
        lltok("dump", "a.ll", "-o", f"/proc/{os.getpid()}/fd/{log.fileno()}")
        log.write(b"after\n")
    assert Path("log").read_bytes() == b"before\n" + RESULT + b"after\n"


def test_a_file_named_by_a_number_is_no_descriptor():
    assert lltok("dump", "a.ll", "-o", "1").stdout == b""
    assert Path("1").read_bytes() == RESULT


def test_a_link_to_nothing_stays_a_link():
    os.symlink("new", "link")
    lltok("dump", "a.ll", "-o", "link")
    assert (os.readlink("link"), Path("new").read_bytes()) == ("new", RESULT)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.ll -o /dev/fd/7 7<&-", "/dev/fd/7: Bad file descriptor"),
        ("a.ll -o /dev/fd/7 7<other", "/dev/fd/7: not open for writing"),
        ("a.ll -o /dev/stdin <other", "/dev/stdin: not open for writing"),
        ("other -o /dev/fd/7 7>>other", "also the output"),
        ("a.ll -o loop", "loop: Too many levels"),
        ("a.ll >&-", "standard output: Bad file descriptor"),
        ("a.ll -o /dev/stdout >&-", "/dev/stdout: Bad file descriptor"),
        ("- -o other <&-", "-: Bad file descriptor"),
        ("/dev/stdin -o other <&-", "/dev/stdin: "),
        ("a.ll -o /dev/stderr 2>&-", ""),
    ],
)
def test_what_cannot_be_used_is_trouble(arguments, message):
    write({"other": b"kept"})
    os.symlink("loop", "loop")
    done = shell(f'"$0" dump {arguments}')
    assert (done.returncode, Path("other").read_bytes()) == (2, b"kept")
    assert message in done.stderr.decode()


@pytest.mark.parametrize("closed", ["2>&-", ">&- 2>&-", "<&- 2>&-", "<&- >&- 2>&-"])
def test_messages_never_land_in_an_output(closed):
    write({"a.log": b"t1: i32 = undef\nt2: i32 = <\n"})
    expected = lltok("dag", "a.log")
    assert expected.stderr
    assert shell(f'"$0" dag a.log -o out {closed}').returncode == 0
    assert Path("out").read_bytes() == expected.stdout

    assert shell(f'"$0" encode a.ll -o folder {closed}').returncode == 0
    lltok("encode", "a.ll", "-o", "sound")
    for file in Path("sound").iterdir():
        assert Path("folder", file.name).read_bytes() == file.read_bytes()
