import re
import subprocess

import pytest
from harness import CASES, ROOT, SAMPLES, lltok, rows, tool, write

ERRORS = CASES / "check/errors.ll"
VALID = CASES / "check/valid.ll"
CALLER = "define void @f() {\n  call void @g()\n  ret void\n}\n"


def sections(path):
    return dict(re.findall(r"^;--- (\S+)\n((?:(?!;--- ).*\n)*)", path.read_text(), re.MULTILINE))


def errors(text, status=1):
    return [
        (row["line"], row["rule"]) for row in rows("check", "-", input=text.encode(), status=status)
    ]


def causes(text):
    return [row["cause"] for row in rows("check", "-", input=text.encode(), status=1)]


@pytest.mark.parametrize(("name", "text"), sections(ERRORS).items(), ids=sections(ERRORS))
def test_each_mistake_gets_one_error(name, text):
    marked = [
        (number, rule)
        for number, line in enumerate(text.splitlines(), 1)
        for rule in line.partition(" ; ")[2].split()
    ]
    assert errors(text) == marked, name


def test_every_rule_has_a_case_and_is_documented():
    rules = set(
        re.findall(r'^RULE\(\w+, "(.*)"', (ROOT / "src/ir/rules.def").read_text(), re.MULTILINE)
    )
    assert set(" ".join(re.findall(r" ; (.*)", ERRORS.read_text())).split()) == rules
    assert rules <= set(re.findall(r"`([a-z-]+)`", (ROOT / "docs/check.md").read_text()))


@pytest.mark.parametrize("path", [ERRORS, VALID], ids=["errors", "valid"])
def test_llvm_agrees(path):
    for name, text in sections(path).items():
        done = subprocess.run(
            [tool("llvm-as-22"), "-o", "/dev/null"],
            input=text.encode(),
            capture_output=True,
            check=False,
        )
        assert (done.returncode == 0) == name.startswith("today"), name


def test_valid_modules_of_any_release_are_clean():
    done = lltok("check", VALID, SAMPLES, ROOT / "corpus/llvm-23")
    assert (done.stdout, done.stderr) == (b"", b"")


def test_a_message_shows_the_line_and_a_caret():
    write({"a.ll": b"define i8 @f(i64 %x) {\n\tret i8 %x\n}\n"})
    assert lltok("check", "a.ll", status=1).stdout.decode().splitlines() == [
        "a.ll:2:9: error: '%x' has type 'i64', but 'i8' is expected [type-mismatch]",
        "   ret i8 %x",
        "          ^",
    ]
    row = {"file": "a.ll", "offset": 31, "length": 2, "line": 2, "column": 9, "kind": "local-name"}
    row |= {"severity": "error", "cause": "'%x' has type 'i64', but 'i8' is expected"}
    assert rows("check", "a.ll", status=1) == [row | {"rule": "type-mismatch"}]


def test_a_misspelt_name_gets_the_nearest():
    text = """%struct.point = type { i8 }
    declare void @consume(%struct.piont)
    define void @f(i8 %count) {
      call void @consmue(i8 %cuont)
      %a = laod i8, ptr null
      br label %exti
    exit:
      ret void
    }"""
    assert [cause.partition("did you mean ")[2] for cause in causes(text)] == [
        "'%struct.point'?", "'@consume'?", "'%count'?", "'load'?", "'%exit'?",
    ]  # fmt: skip


def test_a_phi_is_offered_a_block_where_it_needs_one():
    text = "define void @f(i8 %nest) {\nnext:\n br label %b\nb:\n phi i8 [0, %nezt]\n ret void\n}"
    assert causes(text) == ["the function has no block '%nezt'; did you mean '%next'?"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("br label next", "unknown word 'next'; did you mean '%next'?"),
        ("return void", "unknown word 'return'; did you mean 'ret'?"),
        ("not i1 true", "unknown word 'not'; did you mean 'xor' with -1?"),
        ("fadd f32 1.0, 1.0", "unknown word 'f32'; did you mean 'float'?"),
        ("alloca int", "unknown word 'int'; did you mean 'i32'?"),
        ("pop i8", "unknown word 'pop'; expected an instruction"),
        ("lot i8", "unknown word 'lot'; expected an instruction"),
        ("fadd float 1.0, 1e3", "unknown word 'e3'; expected the end of the instruction"),
        ("icmp sltt i8 1, 1", "unknown word 'sltt'; did you mean 'slt'?"),
        (
            "icmp lt i8 1, 1",
            "unknown word 'lt'; expected a predicate of integers, such as 'eq' or 'slt'",
        ),
        (
            "add i8 1, \u22121",
            "stray '\\E2': only strings and comments can hold what is not ASCII",
        ),
        ("store i8 0, %p", "expected a type, found '%p'"),
        (
            "fneg float -0.1",
            "'float' cannot hold '-0.1' exactly; the nearest is 0xBFB99999A0000000",
        ),
    ],
)
def test_a_beginners_mistake_gets_a_fitting_cause(line, cause):
    assert causes(f"define void @f(ptr %p) {{\n {line}\n br label %next\nnext:\n ret void\n}}") == [
        cause
    ]


@pytest.mark.parametrize("saved", ["\ufeff{}", "{}"], ids=["bom", "plain"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_the_way_a_file_is_saved_changes_nothing(saved, line_end):
    text = ERRORS.read_text()
    assert errors(saved.format(text.replace("\n", line_end))) == errors(text)


@pytest.mark.parametrize(
    "start",
    [
        'source_filename = "{}"\n',
        "; ModuleID = '{}'\ntarget triple = \"x\"\n",
        ";--- {}.ll\n",
        "; 1: {}.ll\n",
    ],
    ids=["joined", "old-joined", "split-file", "headings"],
)
def test_each_module_of_a_text_has_its_own_names(start):
    first = start.format("a") + "declare void @g()\n" + CALLER
    assert errors(first + start.format("b") + CALLER) == [
        (first.count("\n") + start.count("\n") + 2, "undefined-name")
    ]


@pytest.mark.parametrize("line", [";--- helpers.ll", "; 2: callers", "; ModuleID = 'b'"])
def test_a_plain_comment_ends_no_module(line):
    assert errors(f"; 1: setup\ndeclare void @g()\n{line}\n{CALLER}", status=0) == []


def test_a_dump_is_blamed_only_for_what_it_has():
    banner = "*** IR Dump After SROAPass on f ***\n"
    broken = CALLER.replace("ret void", "ret i8 %gone")
    assert (
        errors(f"{banner}{CALLER}{banner}{broken}")
        == [(9, "return-type"), (9, "undefined-name")][::-1]
    )


@pytest.mark.parametrize(
    "text", [b"a.c:1:1: error: unknown type name 'x'\n", b"y\n" * 2_200_000], ids=["errors", "long"]
)
def test_output_without_any_ir_is_not_valid(text):
    assert b"has no IR in it" in lltok("check", "-", input=text, status=2).stderr


def test_depth_is_no_limit():
    depth = 200_000
    nested = "{" * depth + "i8" + "}" * depth
    aliases = "%t0 = type i8\n" + "".join(
        f"%t{i + 1} = type [1 x %t{i}]\n" for i in range(depth // 10)
    )
    text = f"@a = global {nested} 1\n{aliases}@b = global %t{depth // 10} 1\n"
    found = causes(text)
    assert [cause.endswith("...'") and len(cause) < 200 for cause in found] == [True, True]
