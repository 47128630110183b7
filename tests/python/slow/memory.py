"""For scripts/test-python-slowly: a reader's peak memory is the same for ten times the input."""

import subprocess
import sys
from pathlib import Path

PULL = """
import resource, sys, time, lltok
table, pause, *inputs = sys.argv[1:]
options = {"documents": {"unit": "function"}, "matches": {"patterns": "load P"}}.get(table, {})
for number, batch in enumerate(lltok.read(inputs, table, threads=2, **options)):
    time.sleep(float(pause) * (number % 100 == 0))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10)
"""
MOST_GROWTH_IN_MIB = 16

samples, folder = map(Path, sys.argv[1:])
text = b"".join(path.read_bytes() for path in sorted(samples.glob("c*.ll")))
for name, size in {"small.ll": 150_000_000, "large.ll": 1_500_000_000}.items():
    with open(folder / name, "wb") as file:
        file.writelines([text] * (size // len(text)))

tables = ["tokens", "symbols", "references", "instructions", "matches", "documents"]
is_flat = True
for table, pause in [*((table, 0) for table in tables), ("tokens", 0.2), ("instructions", 0.2)]:
    small, large = (
        int(subprocess.check_output([sys.executable, "-c", PULL, table, str(pause), folder / name]))
        for name in ("small.ll", "large.ll")
    )
    print(f"{table}{', slowly' if pause else ''}: {small} MiB for 150 MB, {large} MiB for 1.5 GB")
    is_flat &= large <= small + MOST_GROWTH_IN_MIB
sys.exit(not is_flat)
