"""A reader that is dropped or interrupted leaves no thread, child or descriptor behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import harness
import pytest
from reference import SAMPLES

import lltok

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="this needs /proc")


def possessions():
    """The threads, children and open files of this process."""
    found = set()
    for task in Path("/proc/self/task").iterdir():
        with suppress(OSError):
            found |= {task, *(task / "children").read_text().split()}
    for link in Path("/proc/self/fd").iterdir():
        with suppress(OSError):  # One is the listing's own.
            found.add((link, link.readlink()))
    return found


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture(autouse=True)
def _leaves_nothing(_in_empty_folder):
    pq.write_table(pa.table({"content": [SAMPLES[1].read_text()] * 300}), "rows.parquet")
    lltok.read("rows.parquet", "symbols").read_all()  # pyarrow starts threads of its own.
    before = possessions()
    yield
    eventually(lambda: possessions() <= before)  # /proc lists a joined thread for a moment more.


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("name", ["large.ll", "many.tar", "rows.parquet"])
def test_dropped_midway(name, threads):
    text = SAMPLES[1].read_bytes()
    members = {f"{n}.ll": text for n in range(300)}
    harness.write({"large.ll": text * 300, "many.tar": harness.tar_of(members)})
    before = possessions()
    reader = lltok.read([name] * 20, "tokens", threads=threads)
    batch = reader.read_next_batch()
    assert possessions() - before
    del reader
    batch.validate(full=True)


def test_dropped_unread():
    lltok.read(SAMPLES, "tokens")


def interrupt(reader, is_waiting):
    def send():
        eventually(is_waiting)
        os.kill(os.getpid(), signal.SIGINT)

    before = possessions()
    sender = threading.Thread(target=send)
    sender.start()
    with pytest.raises(KeyboardInterrupt):
        reader.read_all()
    sender.join()
    eventually(lambda: possessions() <= before)  # Even while the reader is still held.


def is_open(path):
    return any(link.resolve() == path for link in Path("/proc/self/fd").iterdir())


@pytest.mark.parametrize("is_list", [False, True])
def test_interrupted_at_a_pipe_without_a_writer(is_list):
    os.mkfifo("pipe")
    reader = lltok.read([] if is_list else "pipe", "tokens", files_from="pipe" if is_list else None)
    interrupt(reader, lambda: is_open(Path("pipe").resolve()))


def test_rows_come_while_a_pipe_stays_open():
    os.mkfifo("pipe")
    writer = os.open("pipe", os.O_RDWR)
    os.write(writer, b"".join(os.fsencode(SAMPLES[0]) + b"\n" for _ in range(500))[: 1 << 15])
    reader = lltok.read([], "symbols", files_from="pipe")
    assert len(reader.read_next_batch()) > 0
    del reader
    os.close(writer)


def has_ended(process):
    try:
        return ") Z " in Path(f"/proc/{process}/stat").read_text()
    except OSError:
        return True


@pytest.mark.parametrize("redirections", ["", "exec <&- >&- 2>&-"])
def test_interrupted_at_a_child(redirections):
    script = f"#!/bin/sh\n{redirections}\nsleep 600 &\necho $! > new\nmv new started\nwait\n"
    harness.write({"stuck": script.encode(), "a.bc": b"BC\xc0\xde"})
    Path("stuck").chmod(0o755)
    interrupt(lltok.read("a.bc", "tokens", llvm_dis="./stuck"), Path("started").exists)
    eventually(lambda: has_ended(int(Path("started").read_text())))


def test_a_fault_ends_the_reading():
    before = possessions()
    reader = lltok.read(["absent", *SAMPLES * 200], "tokens")
    with pytest.raises(lltok.InputError):
        reader.read_all()
    eventually(lambda: possessions() <= before)


def test_a_reader_that_is_not_pulled_stops_reading():
    os.mkfifo("pipe")
    writer = os.open("pipe", os.O_RDWR | os.O_NONBLOCK)
    text, written, refusals = SAMPLES[1].read_bytes(), 0, 0
    reader = lltok.read("pipe", "tokens", threads=2)
    first = threading.Thread(target=reader.read_next_batch)
    first.start()
    while refusals < 30 and written < 100 << 20:
        try:
            written += os.write(writer, text)
            refusals = 0
        except BlockingIOError:
            refusals += not first.is_alive()
            time.sleep(0.01)
    first.join()
    os.close(writer)
    assert written < 10 << 20


FORKING = """
import os, sys, lltok
reader = lltok.read(sys.argv[1:] * 100, "tokens")
count = len(reader.read_next_batch())
if (child := os.fork()) == 0:
    try:
        reader.read_all()
    except RuntimeError as error:
        print(error)
    sys.exit()
os.waitpid(child, 0)
print(count + len(reader.read_all()))
unfinished = lltok.read(sys.argv[1:] * 100, "tokens")
unfinished.read_next_batch()
"""


def test_a_fork_is_told_and_an_open_reader_lets_python_end():
    output = subprocess.check_output([sys.executable, "-c", FORKING, *SAMPLES], timeout=120)
    message, count = output.decode().splitlines()
    assert "does not survive a fork" in message
    assert int(count) == 100 * harness.totals(*SAMPLES)["tokens"]
