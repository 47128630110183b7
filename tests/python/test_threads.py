import io
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import numpy as np
import pytest
from reference import SAMPLES

import lltok

TEXT = SAMPLES[1].read_bytes() * 50


def read_stream(data):
    return list(lltok.stream(io.BytesIO(data)))


@pytest.mark.parametrize("function", [lltok.tokenize, read_stream, lltok.symbols, lltok.encode])
def test_other_threads_run_meanwhile(function):
    """With no forced switches, the other thread can run only if the function lets go of the GIL."""
    may_run, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: may_run.wait() and has_run.set())
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        other.start()
        may_run.set()
        assert any(function(TEXT) and has_run.is_set() for _ in range(2000))
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_threads_get_the_same_results():
    def work(_):
        return lltok.tokenize(TEXT).kinds.tobytes(), lltok.encode(TEXT), lltok.symbols(TEXT)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [work(0)] * 8


def test_threads_that_share_a_stream_get_each_token_once():
    batches = lltok.stream(io.BytesIO(TEXT * 4))

    def drain(_):
        offsets = []
        while True:
            with suppress(ValueError):  # The other thread is in the generator.
                if (tokens := next(batches, None)) is None:
                    return offsets
                offsets.append(tokens.offsets)

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(drain, range(2))
    assert np.array_equal(np.sort(np.concatenate(first + second)), lltok.tokenize(TEXT * 4).offsets)


def test_a_buffer_may_change_during_a_scan():
    data = bytearray(TEXT)
    counts = {len(lltok.tokenize(TEXT)), 0}
    with ThreadPoolExecutor(1) as pool:
        for _ in range(20):
            data[:] = TEXT
            scan = pool.submit(lltok.tokenize, data)
            data[:] = b" " * len(TEXT)
            assert len(scan.result()) in counts
