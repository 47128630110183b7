"""`lltok grep`: its flags, outputs and errors. test_patterns.py has the rules of matching."""

import random
from pathlib import Path

import pytest
from harness import SAMPLES, lltok, rows, tar_of, write

MODULE = b"""define i8 @first(i8 %x) {
  %masked = and i8 %x, 4
  %other = add i8 %x, 1
  %clear = icmp eq i8 %masked, 0
  ret i8 %x
}
define void @second(i8 %0, ptr %p) {
  and i8 %0, 4 ; LLVM numbers this.
  %3 = and i8 8, %2
  store i8 %3,
        ptr %p
  ret void
}
"""


@pytest.fixture(autouse=True)
def inputs():
    write({"a.ll": MODULE, "none.ll": b"define void @f() {\n  ret void\n}\n"})


def text(*arguments, **options):
    return lltok("grep", *arguments, **options).stdout.decode()


def test_text_shows_each_instruction_on_a_line():
    assert text("icmp eq (and X, C), 0", "a.ll") == (
        "a.ll:4: @first\n  2: %masked = and i8 %x, 4\n  4: %clear = icmp eq i8 %masked, 0\n"
    )
    assert text("store (and (and _, _), _), _", "a.ll") == (
        "a.ll:10: @second\n"
        "   8: %2 = and i8 %0, 4\n"
        "   9: %3 = and i8 8, %2\n"
        "  10: store i8 %3, ptr %p\n"
    )


def test_colours_only_on_request():
    assert "\x1b[1;34madd\x1b[0m" in text("--color", "always", "add", "a.ll")
    assert "\x1b" not in text("--color", "always", "--format", "tsv", "add", "a.ll")


def test_rows():
    line = b"%clear = icmp eq i8 %masked, 0"
    assert rows("grep", "icmp eq (and X, C), 0", "a.ll") == [
        {
            "file": "a.ll",
            "function": "first",
            "line": 4,
            "offset": MODULE.index(line),
            "length": len(line),
            "result": "%clear",
            "pattern": "icmp eq (and X, C), 0",
            "bindings": {"X": "%x", "C": "4"},
        }
    ]
    [store] = rows("grep", "store", "a.ll")
    assert "result" not in store
    assert store["bindings"] == {}
    header, row = text("--format", "tsv", "add X, C", "a.ll").splitlines()
    assert header == "file\tfunction\tline\toffset\tlength\tresult\tpattern\tbindings"
    assert row.endswith("\t%other\tadd X, C\tX=%x,C=1")


def test_positions_are_those_of_instructions():
    fields = ["file", "function", "line", "offset", "length", "result"]
    expected = [row for row in rows("instructions", SAMPLES) if row.get("opcode") == "load"]
    assert expected
    assert [[row[name] for name in fields] for row in rows("grep", "load", SAMPLES)] == [
        [row[name] for name in fields] for row in expected
    ]


def test_names_stay_text():
    write({"p.ll": b'define i8 @src(i8 %"a\\22\\FF") { %r = add i8 %"a\\22\\FF", 1 ret i8 %r }'})
    assert rows("grep", "-f", "p.ll", "a.ll")[0]["bindings"] == {'a"\ufffd': "%x"}


def test_several_patterns_come_in_the_order_of_the_text():
    write({"p.txt": b"add X, 1\n"})
    found = rows("grep", "-e", "icmp", "-f", "p.txt", "-e", "and X, 4", "a.ll")
    assert [(row["line"], row["pattern"]) for row in found] == [
        (2, "and X, 4"),
        (3, "p.txt"),
        (4, "icmp"),
        (8, "and X, 4"),
    ]
    assert text("-e", "mul", "-e", "add", "a.ll").startswith("a.ll:3: @first matches add\n")


def test_counts_files_and_limits():
    write({"b.tar": tar_of({"a.ll": MODULE})})
    assert text("--count", "and", "a.ll") == "3\n"
    assert text("-c", "and", "a.ll", "none.ll") == "a.ll:3\nnone.ll:0\n"
    assert text("-c", "and", "b.tar").endswith("a.ll:3\n")
    assert text("-c", "mul", "a.ll", status=1) == "0\n"
    assert text("-c", "-m2", "and", "a.ll", "a.ll") == "a.ll:2\na.ll:2\n"
    assert text("-l", "and", "none.ll", "a.ll") == "a.ll\n"
    assert text("-m0", "and", "a.ll", status=1) == ""
    assert [row["line"] for row in rows("grep", "-m2", "and", "a.ll", "a.ll")] == [2, 8, 2, 8]
    assert rows("grep", "-c", "and", "a.ll") == [{"file": "a.ll", "count": 3}]
    assert text("-l", "--format", "tsv", "and", "a.ll") == "file\na.ll\n"


def test_function():
    assert [row["line"] for row in rows("grep", "--function", "s*d", "and", "a.ll")] == [8, 9]
    assert text("--function", "third", "and", "a.ll", status=1) == ""


@pytest.mark.parametrize("flags", [[], ["-l"], ["-m1"], ["--source"], ["-j2"]])
def test_a_function_that_nothing_defines_is_named(flags):
    def said(*arguments, status):
        return lltok("grep", *flags, *arguments, "a.ll", status=status).stderr

    absent = b"lltok: nope: found no definition\n"
    assert said("--function", "nope", "and", status=1) == absent
    assert said("--function=f*", "--function=nope", "--function=s*d", "and", status=0) == absent
    assert said("--function", "second", "fdiv", status=1) == b""


def test_tally():
    assert rows("grep", "--tally", "C", "and X, C", "a.ll") == [
        {"value": "4", "count": 2},
        {"value": "8", "count": 1},
    ]
    chart = text("--tally", "C", "and X, C", "a.ll").splitlines()
    assert chart[:3] == ["3 matches", "", "Values of C (2 of 2)"]
    assert chart[3].split() == ["4", "2", "66.7%", "#" * 30]


@pytest.mark.parametrize(
    "flags", [[], ["-c"], ["-l"], ["-m", "7000"], ["-c", "-m", "7000"], ["--tally=C", "-m", "7000"]]
)
def test_threads_change_nothing(flags):
    rng = random.Random(1)
    function = "define i8 @f{}(i8 %x) {{\n  %r = {} i8 %x, {}\n  ret i8 %r\n}}\n;{}\n"
    large = "".join(
        function.format(i, rng.choice(["add", "sub"]), i % 9, "-" * 300) for i in range(20000)
    )
    write({"large.ll": large.encode()})
    arguments = [*flags, "add X, C", "large.ll", "none.ll", "a.ll", "large.ll"]
    alone = text("-j1", *arguments)
    assert text("-j4", *arguments) == alone
    if flags[:1] == ["-c"]:
        assert alone.startswith(f"large.ll:{flags[2] if flags[1:] else large.count('add')}\n")


def test_a_pass_log():
    write({"log.ll": b"; *** IR Dump After X on first ***\n" + MODULE + b"warning: don't \"\n"})
    assert [row["line"] for row in rows("grep", "add", "log.ll")] == [4]


def test_a_pattern_file_as_people_save_it():
    proof = "declare void @use(i8)\ndefine i8 @tgt(i8 %x) {\n %r = sub i8 %x, -1\n ret i8 %r\n}\n"
    proof += "define i8 @src(i8 %x) {\n %r = add i8 %x, 1\n ret i8 %r\n}\n"
    write({"proof.ll": b"\xef\xbb\xbf" + proof.replace("\n", "\r\n").encode()})
    assert text("-c", "-f", "proof.ll", "a.ll") == "1\n"
    assert text("-c", "-f", "-", "a.ll", input=b"\xef\xbb\xbf; Any mask.\r\nand X,\r\n C") == "3\n"


def test_a_wrong_pattern_gets_a_caret():
    assert lltok("grep", "and (lhsr X, C), 1", "a.ll", status=2).stderr.decode() == (
        "lltok: pattern:1:6: unknown opcode `lhsr`; the nearest is `lshr`\n"
        "  and (lhsr X, C), 1\n"
        "       ^~~~\n"
    )
    write({"p.ll": b"define i8 @src(i8 %x) {\n\t%r = add i8 %x, %y\n\tret i8 %r\n}\n"})
    assert lltok("grep", "-f", "p.ll", "a.ll", status=2).stderr.decode() == (
        "lltok: p.ll:2:18: this is neither a parameter nor a result\n"
        "  \\t%r = add i8 %x, %y\n"
        "                    ^~\n"
    )


def function_of(body):
    return f"define i8 @src(i8 %x) {{ {body} }}"


@pytest.mark.parametrize(
    ("pattern", "place", "cause"),
    [
        ("", "", "the pattern is empty"),
        ("gep P, 1", "gep", "the nearest is `getelementptr`"),
        ("Add X, 1", "Add", "the nearest is `add`"),
        ("umax X, Y", "umax", "call @llvm.umax"),
        ("add nws X, 1", "nws", "the nearest is `nsw`"),
        ("icmp eq X, nul", "nul", "the nearest is `null`"),
        ("icmp oeq X, 1", "oeq", "expected a predicate"),
        ("add value, 1", "value", "capital letter"),
        ("add %x, 1", "%x", "write a variable as `X`"),
        ("add X 1", "1", "expected `,`"),
        ("add X,", "", "expected an operand"),
        ("add (mul X, 2", "", "expected `,` or `)`"),
        ("add X, 1)", ")", "closes nothing"),
        ("add X, mul Y, 2", "mul", "goes in parentheses"),
        ("add X, ..., Y", ", Y", "nothing can follow"),
        ("select X, Y", "select", "has 3 operands, not 2"),
        ("zext X, Y", "zext", "has 1 operand, not 2"),
        ("zext X to", "", "expected a type"),
        ("load i32 P", "P", "expected `,` after the type"),
        ("fmul X, 2", "2", "needs a point"),
        ("add X, splat (i8 C)", "C", "must be written out"),
        ("add X, <0, 1>", "<", "a type before each element"),
        ("add X, <i8 0, ...>", "<", "as in IR"),
        ("load i8, ptr addrspace(N) P", "N", "a type must be written out"),
        ("getelementptr [4 x], _", "]", "a type must be written out"),
        ("atomicrmw add sub", "sub", "goes in parentheses"),
        ("load <4 x T>, P", "T", "a type must be written out"),
        ("store inttoptr (i64 X to ptr), _", "X", "a constant must be written out"),
        ("FADD X, 1.0", "FADD", "the nearest is `fadd`"),
        ("add X, <i8 1", "<", "not closed"),
        ("call|add X", "call", "cannot share"),
        ("X", "X", "expected an instruction"),
        ("%r = add i8 %x, 1", "%r", "in a function"),
        ("declare void @f()", "declare", "no function is defined"),
        ("zext (" * 64 + "sext X" + ")" * 64, "sext", "at most 64 instructions"),
        ("(" * 9000, "(", "at most 256 deep"),
        (function_of("%r = addd i8 %x, 1 ret i8 %r"), "addd", "the nearest is `add`"),
        (function_of("%r = add nws i8 %x, 1 ret i8 %r"), "nws", "the nearest is `nsw`"),
        (function_of("%r = add %x, 1 ret i8 %r"), "%r", "not a well-formed instruction"),
        (function_of("%x = add i8 1, 1 ret i8 %x"), "%x =", "defined twice"),
        (function_of("ret i8 %x"), "ret", "must return the result of an instruction"),
        (function_of("unreachable"), "define", "has no `ret`"),
    ],
    ids=lambda value: value[:30],
)
def test_wrong_patterns(pattern, place, cause):
    message = lltok("grep", "-e", pattern, "a.ll", status=2).stderr.decode().splitlines()[0]
    assert cause in message
    rest = pattern[int(message.split(":")[3]) - 1 :]
    assert rest.startswith(place) if place else rest == ""


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["add"], "no input"),
        (["-f", "missing.ll", "a.ll"], "missing.ll: No such file"),
        (["-f", ".", "a.ll"], ".: Is a directory"),
        (["-f", "-", "-"], "only once"),
        (["--tally", "Y", "add X, C", "a.ll"], "no such variable"),
        (["--tally", "X", "-c", "add X, C", "a.ll"], "cannot be combined"),
        (["-m", "many", "add", "a.ll"], "expected a number"),
        (["add", "a.ll", "missing.ll"], "missing.ll"),
    ],
)
def test_trouble(arguments, cause):
    assert cause in lltok("grep", *arguments, status=2).stderr.decode()


def write_ladder(last):
    """Each rung adds the two values of the one below, so paths double with each."""
    lines = ["define i8 @f(i8 %a0, i8 %b0, i8 %z) {"]
    for i in range(1, 70):
        lines += [f"%a{i} = add i8 %a{i - 1}, %b{i - 1}", f"%b{i} = add i8 %b{i - 1}, %a{i - 1}"]
    Path("ladder.ll").write_text("\n".join([*lines, last, "}"]))


def test_a_deep_pattern_takes_no_exponential_time():
    write_ladder("%r = mul i8 %a69, %z")
    assert text("-c", "add (" * 63 + "add _, 1" + "), _" * 63, "ladder.ll", status=1) == "0\n"
    assert text("-c", "mul (" + "add (" * 62 + "add X, Y" + "), _" * 63, "ladder.ll") == "1\n"


def test_a_search_that_would_take_exponential_time_is_announced():
    write_ladder("%r = sub i8 %a69, %z")
    pattern = "sub (" + "add (" * 60 + "add X, _" + "), _" * 60 + "), X"
    done = lltok("grep", "-c", pattern, "ladder.ll", status=2)
    assert b"ladder.ll: line 1: gave up on @f" in done.stderr


SOURCES = """define i8 @tgt(i8 %x) { %r = icmp eq i8 %x, 0 ret i8 %r }
define i8 @src_add(i8 %x, i8 %C) { %r = add i8 %x, %C ret i8 %r }
define i8 @src_four(i8 %y) { %r = and i8 %y, 4 ret i8 %r }
define i8 @src_eight(i8 %x) { %r = and i8 8, %x ret i8 %r }
define i8 @src_again(i8 %z) { %r = and i8 8, %z ret i8 %r }
"""


def test_each_source_of_a_proof_is_sought():
    write({"p.ll": SOURCES.encode()})
    assert [
        (r["line"], r["pattern"], r["bindings"]) for r in rows("grep", "-f", "p.ll", "a.ll")
    ] == [
        (2, "p.ll:@src_four", {"y": "%x"}),
        (3, "p.ll:@src_add", {"x": "%x", "C": "1"}),
        (8, "p.ll:@src_four", {"y": "%0"}),
        (9, "p.ll:@src_eight", {"x": "%2"}),
        (9, "p.ll:@src_again", {"z": "%2"}),
    ]
    assert text("-f", "p.ll", "a.ll").startswith("a.ll:2: @first matches p.ll:@src_four\n")
    assert rows("grep", "--tally", "C", "-f", "p.ll", "a.ll") == [
        {"value": "(none)", "count": 4},
        {"value": "1", "count": 1},
    ]


@pytest.mark.parametrize(
    "unused",
    [
        "call void @g(i8 %x)",
        'call void @llvm.assume(i1 true) [ "nonnull"(ptr @g) ]',
        "%dead = mul i8 %x, %x",
        "br i1 true, label %a, label %a a:",
        "fence seq_cst",
    ],
)
def test_what_the_root_does_not_use_is_refused_or_left_out_on_request(unused):
    last = f"define i8 @src_last(i8 %x) {{\n  {unused}\n  %r = add i8 %x, 1 ret i8 %r }}"
    write({"p.ll": (SOURCES + last).encode()})
    done = lltok("grep", "-f", "p.ll", "a.ll", status=2)
    assert done.stderr.startswith(b"lltok: p.ll:7:3: the root does not use this instruction")
    assert text("--root-only", "-c", "-f", "p.ll", "a.ll") == "6\n"


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (function_of('%r = call i8 @g() [ "a"() ] ret i8 %r'), "1:45: an operand bundle"),
        ("add X, 1\n" + function_of("%r = add i8 %x, 1 ret i8 %r"), "1:1: this is outside any"),
        ("phi " + "_, " * 64 + "_", "1:197: a pattern's `phi` can have at most 64 entries"),
        (function_of("ret i8 0\n") * 257, "257:3: a proof can have at most 256 sources"),
    ],
    ids=range(4),
)
def test_nothing_is_dropped_from_a_pattern(pattern, message):
    assert message in lltok("grep", pattern, "a.ll", status=2).stderr.decode()


def test_long_text_that_matches_share_is_shortened():
    vectors = ["<" + "i8 1, " * 999 + f"i8 {last}>" for last in (2, 3)]
    body = "".join(
        f"  %c{i} = add <1000 x i8> %v, {vector}\n" + f"  mul <1000 x i8> %c{i}, %v\n" * 2
        for i, vector in enumerate(vectors)
    )
    write({"a.ll": f"define void @f(<1000 x i8> %v) {{\n{body}}}".encode()})
    assert len(text("mul (add X, C), X", "a.ll")) < 1000
    tally = rows("grep", "--tally", "C", "mul (add X, C), X", "a.ll")
    assert [(len(row["value"]) < 100, row["count"]) for row in tally] == [(True, 2), (True, 2)]
    assert [row["bindings"]["C"] for row in rows("grep", "add X, C", "a.ll")] == vectors
    assert vectors[0] in text("add X, C", "a.ll")
