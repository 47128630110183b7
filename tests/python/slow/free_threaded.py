"""For scripts/test-python-slowly: the GIL stays off, and threads at once get the same results."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import lltok

texts = [path.read_bytes() for path in sorted(Path(sys.argv[1]).glob("*.ll"))]


def results(_):
    return [
        lltok.read(sys.argv[1], "instructions").read_all(),
        *(lltok.tokenize(text).kinds.tobytes() for text in texts),
        *(
            function(text)
            for text in texts
            for function in (lltok.symbols, lltok.encode, lltok.strip)
        ),
        *(lltok.grep("load P", text) for text in texts),
    ]


expected = results(None)
with ThreadPoolExecutor(8) as pool:
    assert all(found == expected for found in pool.map(results, range(200)))
assert not sys._is_gil_enabled()
print(f"Python {sys.version.split()[0]} without the GIL: 200 equal results on 8 threads")
