"""`instructions`, the names that only the syntax knows, and the rows for each input."""

import csv
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from harness import CASES, PROGRAM, SAMPLES, SANITIZED, lltok, rows, totals

UNWRITTEN = CASES / "faults/unwritten-names.ll"
POSITIONS = {"file", "line", "offset", "length"}


def without_positions(found):
    return [{key: row[key] for key in row.keys() - POSITIONS} for row in found]


def test_the_fields():
    text = b"""define i1 @"a b"(i8, ptr %p) {
  %x = tail call fast float @g(ptr noundef %p, <2 x i8> <i8 1, ; one
      i8 2>), !a !1
    #dbg_value(float %x, !1, !DIExpression(), !2)
  fcmp olt float %x, %x
  ret void
}"""
    found = rows("instructions", "-", input=text)
    place = {"function": "a b", "block": "%1"}
    assert without_positions(found) == [
        place
        | {"result": "%x", "uses": 2, "opcode": "call", "flags": ["tail", "fast"]}
        | {"operands": ["@g", "%p", "<i8 1, i8 2>"]},
        place
        | {"result": "%2", "uses": 0, "opcode": "fcmp", "predicate": "olt"}
        | {"operands": ["%x", "%x"]},
        place | {"opcode": "ret", "operands": []},
    ]
    call = found[0]
    assert call["line"] == 2
    assert (
        text[call["offset"] :][: call["length"]] == text[text.index(b"%x") : text.index(b"!1") + 2]
    )


def test_a_half_typed_instruction_has_no_operands():
    found = rows("instructions", "-", input=b"define void @f() { %a = add i8 1,  ret void }")
    assert [(row["opcode"], row.get("operands")) for row in found] == [("add", None), ("ret", [])]


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.ll")), ids=lambda path: path.name)
def test_one_line_gives_the_same_rows(path):
    text = path.read_bytes()
    for comment in rows("dump", "--comments", path):
        if comment["kind"] == "line-comment":
            start, end = comment["offset"], comment["offset"] + comment["length"]
            text = text[:start] + b" " * comment["length"] + text[end:]
    found = rows("instructions", "-", input=text.replace(b"\n", b" "))
    assert without_positions(found) == without_positions(rows("instructions", path))
    assert len(found) == totals("--opcodes", path)["instructions"] > 0


def test_every_format_and_any_threads_give_every_row():
    Path("a.ll").write_bytes((SAMPLES / "cxx-debug-info.ll").read_bytes() * 30)
    found = rows("instructions", "-j1", "a.ll")
    assert rows("instructions", "-j3", "a.ll") == found
    assert len(lltok("instructions", "a.ll").stdout.splitlines()) == len(found)
    table = lltok("instructions", "--format", "csv", "a.ll").stdout.decode()
    assert [row["opcode"] for row in csv.DictReader(io.StringIO(table))] == [
        row["opcode"] for row in found
    ]


def test_a_loop_in_a_log():
    found = rows("instructions", CASES / "faults/loop-pass-dump.log")
    assert {row["function"] for row in found} == {"bell"}
    assert [row["block"] for row in found] == ["%entry", *["%loop"] * 5, "%done"]


def places(*arguments):
    return [(row["line"], row["role"]) for row in rows("refs", *arguments, UNWRITTEN)]


def test_references_to_locals():
    assert places("--in", "f", "%0") == [(3, "definition"), (7, "use")]
    assert places("--in", "f", "%1") == [(4, "definition"), (7, "use")]
    assert places("--in", "f", "%T") == [(3, "definition"), (4, "use")]
    assert places("--in", "f", "%line") == [(5, "use"), (6, "definition"), (7, "use"), (9, "use")]
    assert places("%0") == [(2, "definition"), (4, "use")]
    assert b"g: found no definition" in lltok("refs", "--in", "g", "%0", UNWRITTEN, status=1).stderr


def test_metadata_groups_and_comdats():
    assert places("!12") == [(4, "use"), (13, "definition")]
    assert places("#3") == [(3, "use"), (12, "definition")]
    assert lltok("extract", "-e", "!12", "-e", "#3", UNWRITTEN).stdout == (
        b"attributes #3 = { nounwind }\n!12 = !{}\n"
    )
    text = b"$c = comdat any\n@c = global i8 0, comdat\n@d = global i8 0, comdat($c)\n"
    assert [row["within"] for row in rows("refs", "$c", "-", input=text)] == ["c", "c", "d"]


def test_a_long_source_line_is_cut():
    text = (
        b"@a = global [999 x ptr] [" + b"ptr null, " * 499 + b"ptr @b" + b", ptr null" * 499 + b"]"
    )
    (line,) = lltok("refs", "b", "-", input=text).stdout.splitlines()
    assert b": ..." in line
    assert b"ptr @b, " in line
    assert line.endswith(b"...")
    assert len(line) < 300


def test_parameters_and_targets():
    text = b"""declare void @a()  declare void @b(...)
        declare void @c({ i8, i8 }, void (i8, i8)*, ...)
        @d = alias i8, getelementptr (i8, ptr @"e f", i8 1)  @g = ifunc void (), ptr @a"""
    found = rows("symbols", "-", input=text)
    assert [row.get("parameters", row.get("target")) for row in found] == [0, 0, 2, "e f", "a"]


def test_stats_for_each_file():
    paths = [*sorted(SAMPLES.glob("*.ll")), CASES / "faults/warning-before-dumps.log"]
    found = rows("stats", "--per-file", "--opcodes", *paths)
    for row, path in zip(found, paths, strict=True):
        assert row | {"files": 1} == totals("--opcodes", path) | {"file": str(path)}
    flags = ["stats", "--per-file", "--opcodes", *paths, "--format"]
    assert json.loads(lltok(*flags, "json").stdout) == found
    for form in ["text", "tsv"]:
        header, first, *_ = (
            line.split() for line in lltok(*flags, form).stdout.decode().splitlines()
        )
        assert dict(zip(header, first, strict=True))["functions"] == str(found[0]["functions"])


@pytest.mark.skipif(SANITIZED, reason="sanitizers take memory of their own")
@pytest.mark.parametrize(
    "line", ["  %{1} = load i32, ptr %{0}, align 4\n", "  %value{1} = add nsw i32 %value{0}, 1\n"]
)
def test_memory_is_at_most_six_times_the_largest_function(line):
    body = "".join(line.format(i, i + 1) for i in range(1_000_000))
    size = Path("a.ll").write_text(f"define void @f() {{\n{body}}}\n")
    measure = (
        "import resource as r, subprocess as s, sys;"
        "s.run(sys.argv[1:], stdout=s.DEVNULL, check=True);"
        "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [sys.executable, "-c", measure, PROGRAM, "refs", "-j1", "f", "a.ll"]
    assert int(subprocess.check_output(command)) * 1024 < 6 * size + (16 << 20)
