"""Types, source positions and control flow. tests/corpora/facts.py compares them with LLVM's."""

import json
import random
import subprocess
from pathlib import Path

import pytest
from harness import CASES, SAMPLES, lltok, rows, tool

INLINED = CASES / "positions/inlined.ll"
SOURCE = ("source_file", "source_line", "source_column", "inlined_at")


def picked(found, *fields):
    return [tuple(row.get(field) for field in fields) for row in found]


def with_warning(text, command, *flags):
    done = lltok(command, *flags, "--format", "jsonl", "-", input=text.encode())
    assert done.stderr.count(b"cannot be known") == 1, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_types_and_source_positions_of_instructions():
    found = rows("instructions", "--types", "--source", INLINED)
    assert picked(found, "opcode", "type", "operand_types") == [
        ("load", "%pair", ["ptr"]),
        ("extractvalue", "<2 x i32>", ["%pair"]),
        ("icmp", "<2 x i1>", ["<2 x i32>", "<2 x i32>"]),
        ("cmpxchg", "{ i32, i1 }", ["ptr", "i32", "i32"]),
        ("call", "i32", ["ptr", "ptr", "i8"]),
        ("ret", "void", []),
    ]
    assert picked(found, *SOURCE) == [
        ("a.c", 11, 3, None),
        ("b.h", 2, 0, ["a.c:12:5"]),
        ("é.inc", 4000000000, 9, ["b.h:2:0", "a.c:12:5"]),
        (None, None, None, None),
        ("a.c", 13, 1, None),
        ("a.c", 0, 0, None),
    ]


def test_a_scope_need_not_have_a_file():
    text = INLINED.read_bytes().replace(b'"f", file: !1, line: 10', b'"f"')
    assert picked(rows("instructions", "--source", "-", input=text), *SOURCE)[:2] == [
        ("", 11, 3, None),
        ("b.h", 2, 0, [":12:5"]),
    ]


def test_symbols_matches_and_references_have_their_places():
    found = rows("symbols", "--types", "--source", INLINED)
    assert picked(found, "name", "type", *SOURCE[:2]) == [
        ("word", "i32", None, None),
        ("pair", "{ i8, <2 x i32> }", None, None),
        ("count", "i32", "a.c", 5),
        ("f", "void (ptr)", "a.c", 10),
        ("log", "i32 (ptr, ...)", None, None),
    ]
    assert picked(rows("grep", "--source", "extractvalue", INLINED), *SOURCE) == [
        ("b.h", 2, 0, ["a.c:12:5"])
    ]
    assert picked(rows("refs", "--source", "count", INLINED), "role", *SOURCE[:3]) == [
        ("definition", "a.c", 5, None),
        ("use", None, None, None),
        ("use", "a.c", 13, 1),
    ]
    assert b"@f at b.h:2:0, inlined at a.c:12:5\n" in (
        lltok("grep", "--source", "extractvalue", INLINED).stdout
    )


@pytest.mark.parametrize(
    "command",
    [
        ["instructions", "--types"],
        ["symbols", "--types"],
        ["grep", "load"],
        ["refs", "--glob", "*"],
        ["refs", "--glob", "!*"],
    ],
)
def test_the_flags_only_add_fields(command):
    files = [*SAMPLES.glob("*.ll"), *(CASES / "faults").glob("*.l[lo]*"), INLINED]
    files += [CASES / "faults/unwritten-names.ll", CASES / "bitcode/llvm-14.bc"]
    added = {*SOURCE, "type", "operand_types"}
    rich = rows(*command, "--source", *files)
    plain = rows(*[word for word in command if word != "--types"], *files)
    assert plain
    assert [{k: v for k, v in row.items() if k not in added} for row in rich] == plain


def test_a_file_as_windows_saves_it():
    Path("a.ll").write_bytes(INLINED.read_bytes())
    commands = [["instructions", "--types", "--source"], ["blocks"], ["calls", "--source"]]
    clean = [lltok(*command, "a.ll").stdout for command in commands]
    Path("a.ll").write_bytes(b"\xef\xbb\xbf" + INLINED.read_bytes().replace(b"\n", b"\r\n"))
    assert [lltok(*command, "a.ll").stdout for command in commands] == clean


@pytest.mark.parametrize(
    ("old", "new", "row", "lost"),
    [
        ("load %pair", "load %gone", 0, ["type"]),
        ("%v, 1,", "%v, 7,", 1, ["type"]),
        ("i8 1)", "i8 %p)", 4, ["operand_types"]),
        ("!dbg !20", "!dbg !99", 0, SOURCE[:3]),
        ("!dbg !20", "!dbg !1", 0, SOURCE[:3]),
        ("line: 11,", "line: 11, line: 12,", 0, SOURCE[:3]),
        ("line: 11,", "line: -11,", 0, SOURCE[:3]),
        ("column: 3, scope: !10", "column: 3, scope: !20", 0, SOURCE[:3]),
        ("column: 5, scope: !10", "column: 5, scope: !10, inlinedAt: !21", 2, ["inlined_at"]),
    ],
)
def test_what_an_error_hides_is_left_out(old, new, row, lost):
    whole = rows("instructions", "--types", "--source", INLINED)[row]
    assert old in INLINED.read_text()
    text = INLINED.read_text().replace(old, new)
    found = with_warning(text, "instructions", "--types", "--source")[row]
    assert set(whole) - set(found) == set(lost)


def test_a_type_that_doubles_at_each_step_is_left_out():
    text = "%t0 = type i8\n" + "".join(f"%t{i + 1} = type %t{i} (%t{i})*\n" for i in range(80))
    found = with_warning(text, "symbols", "--types")
    assert found[1]["type"] == "i8 (i8)*"
    assert "type" not in found[-1]


# Blocks.


def reached(edges, start, without=None):
    seen, stack = set(), [start]
    while stack:
        if (block := stack.pop()) not in seen and block != without:
            seen.add(block)
            stack += edges[block]
    return seen


def by_definition(edges):
    """Each block's row, worked out in the slowest and plainest way."""
    blocks = range(len(edges))
    live = reached(edges, 0)
    below = {block: live - reached(edges, 0, block) for block in live}
    sources = [[a for a in blocks for target in edges[a] if target == b] for b in blocks]
    loops = []
    for header in live:
        if latches := [block for block in sources[header] if block in below[header]]:
            bodies = [reached(sources, latch, header) for latch in latches]
            loops.append({header}.union(*bodies) & live)
    for block in blocks:
        above = [other for other in live - {block} if block in below[other]]
        yield (
            [f"%b{target}" for target in edges[block]],
            [f"%b{source}" for source in sources[block]],
            block in live,
            f"%b{min(above, key=lambda other: len(below[other]))}" if above else None,
            sum(block in loop for loop in loops),
        )


def function_of(name, edges):
    lines = [f"define void @{name}(ptr %p) {{"]
    for block, targets in enumerate(edges):
        labels = ", ".join(f"label %b{target}" for target in targets)
        lines += [f"b{block}:", f"  indirectbr ptr %p, [{labels}]"]
    return "\n".join([*lines, "}\n"])


def test_random_graphs_against_the_definitions():
    chance = random.Random(1)
    graphs = []
    for size in (chance.randint(2, 14) for _ in range(400)):
        graphs.append([chance.choices(range(1, size), k=chance.randint(0, 3)) for _ in range(size)])
    text = "".join(function_of(f"f{i}", edges) for i, edges in enumerate(graphs))
    found = rows("blocks", "-", input=text.encode())
    fields = ("successors", "predecessors", "reachable", "dominator", "loop_depth")
    assert picked(found, *fields) == [row for edges in graphs for row in by_definition(edges)]
    assert max(row["loop_depth"] for row in found) >= 3


def test_loops_nest_to_any_depth():
    depth = 20_000
    edges = [[block + 1] for block in range(depth + 1)]
    edges += [[depth - step, depth + step + 2] for step in range(depth)] + [[]]
    text = function_of("f", edges).encode()
    assert max(row["loop_depth"] for row in rows("blocks", "-", input=text)) == depth
    assert lltok("blocks", "--format", "dot", "-", input=text).stdout.count(b"_loop") == depth


@pytest.mark.parametrize(
    ("body", "successors"),
    [
        ("a: br label %b\nb: br label %gone\n}", [["%b"], None]),
        ("a: br label %b\nb: %x = add i8 1, 1\n}", [["%b"], None]),
        ("a: br label %b\nb: br i1 true, label %b\n}", [["%b"], None]),
        ("a: br label %b\nb: ret void\nb: ret void\n}", [None, [], []]),
        ("a: br label %b\nb: ret void\n", [["%b"], []]),
    ],
)
def test_a_broken_graph_has_no_dominators(body, successors):
    found = with_warning("define void @f() {\n" + body, "blocks")
    assert [row.get("successors") for row in found] == successors
    assert not any({"predecessors", "reachable", "dominator", "loop_depth"} & set(r) for r in found)


def test_a_misspelt_definition_gets_a_warning():
    assert with_warning("declare void @g()\ndefin void @f() {\n  ret void\n}\n", "blocks") == []


def test_a_function_that_is_not_there():
    assert b"found no definition" in lltok("blocks", "--function", "g", INLINED, status=1).stderr


def drawn(*arguments, **options):
    """The lines of text in each node and box, and the count of edges, as Graphviz lays them out."""
    source = lltok(*arguments, "--format", "dot", **options).stdout
    done = subprocess.run([tool("dot"), "-Tjson"], input=source, capture_output=True, check=True)
    assert not done.stderr
    graph = json.loads(done.stdout)
    texts = [[op["text"] for op in each["_ldraw_"] if "text" in op] for each in graph["objects"]]
    return texts, len(graph["edges"])


def test_edges_say_when_they_are_taken():
    text = b"""define void @f(i1 %x, i8 %n) personality ptr null {
    a: br i1 %x, label %b, label %e, !prof !{}, !dbg !{}
    b: switch i8 %n, label %e [ i8 7, label %c ]
    c: invoke void @g() to label %e unwind label %d
    d: %p = cleanuppad within none []
       cleanupret from %p unwind label %e
    e: ret void
    }"""
    lines = lltok("blocks", "--format", "dot", "-", input=text).stdout.decode().splitlines()
    labels = [line.partition('label="')[2].removesuffix('\\l"]') for line in lines if "->" in line]
    assert labels == ["true", "false", "default", "7", "", "unwind", "unwind"]
    assert any(line.endswith('br i1 %x, label %b, label %e\\l"]') for line in lines)


def test_pictures_show_text_as_it_is():
    name = r'"\22]; <b>&amp; \5CN {|}"'
    text = f"define void @{name}() {{\n  br label %{name}\n{name}:\n  call void @{name}()\n"
    text += f"  br label %{name}\n}}\n"
    title = r'@"\22]; <b>&amp; \5CN {|}"'
    assert drawn("blocks", "-", input=text.encode()) == (
        [
            [title],
            ["loop, depth 1"],
            ["%0:", f"  br label %{name}"],
            [f"%{name}:", f"  call void @{name}()", f"  br label %{name}"],
        ],
        2,
    )
    Path('a"\\.ll').write_text(text)
    assert drawn("calls", 'a"\\.ll') == ([[title, 'a"\\.ll']], 1)
    assert drawn("blocks", 'a"\\.ll')[1] == 2
