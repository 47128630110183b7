"""Checks that `lltok diff` is blind to names and numbers, and that it finds seeded edits.

Usage: diff.py BUILD_FOLDER ORACLE_FOLDER FILE...   The files are as LLVM 22 prints them.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

MOST_THROUGH_OPT = 60
LARGE = 200_000
LOCAL = r"%[\w.]+"
DEBUG = re.compile(r"#dbg_|@llvm\.dbg\.")


def unquoted(pattern):
    """For lines of a function's body that have no string and no comment."""
    return rf'^(?=  [^"\n;]*$){pattern}'


def change_group(text, match):
    used = re.search(rf"^(define|declare)(?!.*@llvm\.).*\) .*{match[1]}\b", text, re.M)
    return f'{match[0]}"seeded" ' if used else None


def change_range(text, match):
    return f"{match[2]}7" if re.search(rf"!range {match[1]}\b", text) else None


def swap(_, match):
    return f"{match[1]}{match[3]}, {match[2]}" if match[2] != match[3] else None


def swap_targets(_, match):
    return f"{match[1]}{match[3]}, label {match[2]}" if match[2] != match[3] else None


EDITS = {
    "constant": (unquoted(r"(.* i(?:32|64) -?\d+)\b"), lambda _, match: match[1] + "1"),
    "flag": (unquoted(r"(.*= (?:add|sub|mul|shl) .*)nsw "), lambda _, match: match[1]),
    "operands": (unquoted(rf"(.*= (?:sub|icmp|fdiv) [^,\n]* )({LOCAL}), ({LOCAL})"), swap),
    "branch": (unquoted(rf"(  br i1 {LOCAL}, label )({LOCAL}), label ({LOCAL})"), swap_targets),
    "deletion": (unquoted(r"  store .*\n"), lambda *_: ""),
    "insertion": (unquoted(r"  ret "), lambda _, match: "  fence seq_cst\n" + match[0]),
    "string": (r'^@[\w.]+ = [^"\n]* c"', lambda _, match: match[0] + "x"),
    "attribute": (r"^attributes (#\d+) = \{ ", change_group),
    "range": (r"^(?=(!\d+))(!\d+ = !\{i\d+ -?\d+, i\d+ -?\d+)", change_range),
}


def edit(text, pattern, change, chance):
    matches = list(re.finditer(pattern, text, re.M))
    for match in chance.sample(matches, min(len(matches), 5)):
        new = None if DEBUG.search(match[0]) else change(text, match)
        if new is not None:
            return text[: match.start()] + new + text[match.end() :]
    return None


def differences(program, folder, *flags):
    """The rows for each file of new/ that differs from its namesake in old/."""
    command = [program, "diff", "--format", "jsonl", *flags, folder / "old", folder / "new"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    assert done.returncode == (1 if done.stdout else 0)
    found = {}
    for row in map(json.loads, done.stdout.splitlines()):
        found.setdefault(Path(row["new_file"]).name, []).append(row)
    return found


def make_folders(folder):
    for side in "old", "new":
        (folder / side).mkdir(parents=True)
    return folder


def check_renamed(program, folder, paths):
    names = {}
    for number, path in enumerate(paths):
        old, new = (folder / side / f"{number}.ll" for side in ("old", "new"))
        text = path.read_bytes()
        if b"\ntarget triple" in text and b"\ntarget datalayout" not in text:
            continue  # opt would fill the layout in, which is a difference.
        command = ["opt-22", "-S", "-passes=instnamer", path, "-o", new]
        if subprocess.run(command, stderr=subprocess.DEVNULL, check=False).returncode == 0:
            old.symlink_to(path.resolve())
            names[new.name] = path
    found = differences(program, folder) | differences(program, folder, "--debug-info")
    print(f"{len(names)} modules through instnamer, {len(found)} differ")
    assert names
    return [f"{names[name]}: differs after instnamer: {rows[0]}" for name, rows in found.items()]


def check_edits(program, folder, paths):
    edits = {}
    for number, path in enumerate(paths):
        text = path.read_text("latin-1")
        chance = random.Random(path.name)
        for kind, (pattern, change) in EDITS.items():
            if edited := edit(text, pattern, change, chance):
                name = f"{number}-{kind}.ll"
                (folder / "old" / name).symlink_to(path.resolve())
                (folder / "new" / name).write_text(edited, "latin-1")
                edits[name] = path, kind
    found = differences(program, folder)
    faults = []
    for name, (path, kind) in edits.items():
        rows = found.get(name, [])
        counts = sum(row["gained"] for row in rows), sum(row["lost"] for row in rows)
        if not rows:
            faults.append(f"{path}: missed the edit '{kind}'")
        elif counts != {"deletion": (0, 1), "insertion": (1, 0), "flag": (1, 1)}.get(kind, counts):
            faults.append(f"{path}: the edit '{kind}' gained and lost {counts}")
    print(f"{len(edits)} seeded edits, {len(faults)} missed or blown up")
    assert edits
    return faults


def main():
    program = Path(sys.argv[1]) / "lltok"
    paths = [Path(path) for path in sys.argv[3:]]
    small = [path for path in paths if path.stat().st_size < LARGE]
    large = sorted(set(paths) - set(small), key=lambda path: path.stat().st_size)
    with tempfile.TemporaryDirectory() as folder:
        renamed = small[:MOST_THROUGH_OPT] + large[:3]
        faults = check_renamed(program, make_folders(Path(folder, "renamed")), renamed)
        faults += check_edits(program, make_folders(Path(folder, "edited")), paths)
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
