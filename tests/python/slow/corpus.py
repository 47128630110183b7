"""For scripts/test-python-slowly: each table equals its command's rows, on one thread and on two.

There are too many rows for Python's objects, so both sides are summed up by DuckDB, in a way that
depends on each row's place.
"""

import json
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.json

import lltok

PATTERN = "icmp eq (and X, C), 0"
COMMANDS = {
    "symbols": (["symbols"], {}),
    "references": (["refs", "--glob", "*"], {}),
    "instructions": (["instructions"], {}),
    "matches": (["grep", PATTERN], {"patterns": PATTERN}),
    "tokens": (["dump"], {}),
}
BINDINGS = pa.struct({"X": pa.string(), "C": pa.string()})
program, corpus = sys.argv[1:]
warnings.simplefilter("ignore")


def summary(reader):
    def cell(field):
        if field.name == "bindings":
            return "bindings['X'], bindings['C']"
        return "coalesce(numbered, false)" if field.name == "numbered" else f'"{field.name}"'

    cells = ", ".join(cell(field) for field in reader.schema if field.name != "error")
    where = "where error is null" if "error" in reader.schema.names else ""
    hashes = f"select hash(row_number() over (), {cells}) as h from reader {where}"
    return duckdb.sql(f"select count(*), sum(h) from ({hashes})").fetchall()[0]


def type_in_json(field):
    if pa.types.is_dictionary(field.type):
        return pa.string()
    if pa.types.is_large_list(field.type):
        return pa.list_(pa.string())
    return BINDINGS if field.name == "bindings" else field.type


def summary_of_command(arguments, schema):
    schema = pa.schema([(field.name, type_in_json(field)) for field in schema])
    options = pyarrow.json.ParseOptions(schema, unexpected_field_behavior="ignore")
    line = [program, *arguments, "--format", "jsonl", corpus]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        blocks = pyarrow.json.ReadOptions(block_size=32 << 20)
        return summary(pyarrow.json.open_json(process.stdout, blocks, options))


def are_documents_equal(threads):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "out")
        flags = ["--unit", "function", "--normalize", "--dedup", "-o", folder]
        subprocess.run([program, "encode", *flags, corpus], stderr=subprocess.DEVNULL)
        rows = list(map(json.loads, (folder / "documents.jsonl").read_bytes().splitlines()))
        ids = np.load(folder / "ids.npy")
    options = {"unit": "function", "normalize": True, "dedup": True}
    table = lltok.read(corpus, "documents", threads=threads, faults="rows", **options).read_all()
    table = table.filter(table["error"].is_null())
    print(f"documents, threads={threads}: {len(table)} rows")
    names = ["source", "name", "hash"]
    return table.select(names).to_pylist() == [
        {name: row[name] for name in names} for row in rows
    ] and np.array_equal(table["ids"].combine_chunks().flatten(), ids)


are_equal = [are_documents_equal(threads) for threads in (1, 2)]
for table, (arguments, options) in COMMANDS.items():
    expected = summary_of_command(arguments, lltok.read(corpus, table, **options).schema)
    for threads in (1, 2):
        found = summary(lltok.read(corpus, table, threads=threads, faults="rows", **options))
        are_equal.append(found == expected)
        print(
            f"{table}, threads={threads}: {found[0]} rows, of the command's {expected[0]}",
            flush=True,
        )
print("all equal" if all(are_equal) else f"different: {are_equal}")
sys.exit(not all(are_equal))
