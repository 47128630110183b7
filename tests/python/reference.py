"""What the lltok command makes of the same input."""

import json
import tempfile
from pathlib import Path

import harness
import numpy as np

SAMPLES = sorted(harness.SAMPLES.glob("*.ll"))
TEXTS = SAMPLES + sorted(harness.CASES.rglob("*.ll"))


def documents(*arguments):
    """The source, name, ids and hash of each document of `lltok encode`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "out")
        harness.lltok("encode", "-o", folder, *arguments)
        ids, offsets = np.load(folder / "ids.npy"), np.load(folder / "offsets.npy")
        rows = map(json.loads, (folder / "documents.jsonl").read_bytes().splitlines())
        return [
            (row["source"], row["name"], ids[start:end].tolist(), row["hash"])
            for row, start, end in zip(rows, offsets[:-1], offsets[1:], strict=True)
        ]


def as_documents(rows):
    return [(row["source"], row["name"], list(row["ids"]), row["hash"]) for row in rows]


def bitcode(path):
    return harness.piped("llvm-as-22", path.read_bytes())
