"""Compares `lltok instructions` with llvm-instructions, on files that LLVM 22 printed.

python tests/corpora/instructions.py BUILD_FOLDER ORACLE_FOLDER FILE...
"""

import json
import subprocess
import sys


def rows(*command):
    output = subprocess.run(command, capture_output=True, check=True).stdout
    return [json.loads(line) for line in output.splitlines()]


def first_difference(ours, theirs):
    if len(ours) != len(theirs):
        return f"{len(ours)} instructions, where LLVM has {len(theirs)}"
    for row, expected in zip(ours, theirs, strict=True):
        # To LLVM, a numbered function has an empty name.
        if row["function"].isdigit() and not expected["function"]:
            row["function"] = ""
        fields = {*expected, "result", "uses", "predicate"}
        if any(row.get(field) != expected.get(field) for field in fields):
            return f"{row}, where LLVM has {expected}"
    return None


if __name__ == "__main__":
    build, oracles, *files = sys.argv[1:]
    different = 0
    for file in files:
        ours = rows(f"{build}/lltok", "instructions", "--format", "jsonl", file)
        if difference := first_difference(ours, rows(f"{oracles}/llvm-instructions", file)):
            print(f"{file}: {difference}")
            different += 1
    print(f"instructions: {len(files) - different} files the same, {different} different")
    sys.exit(different > 0 or not files)
