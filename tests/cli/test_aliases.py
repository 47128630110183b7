"""A call of an alias is a call of its target too."""

import gzip
import itertools
import os

import pytest
from harness import lltok, rows, tar_of, write

PARTS = [
    b"@near = alias void (), ptr @base\n",
    b'@"f\\61r" = weak alias\n  void (), void ()* bitcast (i8* @near to void ()*)\n',
    b"define void @user() {\n  call void @far()\n  store ptr @near, ptr @p\n  ret void\n}\n",
]
DIRECT = b"define void @direct() {\n  call void @base()\n  ret void\n}\n"


def filler(size):
    return b"define void @other() {\n  call void @g(ptr noalias null)\n  ret void\n}\n" * (
        size // 66
    )


def calls(*arguments, **options):
    return [(row["within"], row["name"]) for row in rows("refs", "--calls", *arguments, **options)]


@pytest.mark.parametrize("gap", [0, 1000, 300_000])
@pytest.mark.parametrize("jobs", ["1", "3"])
def test_in_any_order(gap, jobs):
    for parts in itertools.permutations(PARTS):
        write({"a.ll": filler(gap).join([*parts, DIRECT])})
        assert calls("-j", jobs, "base", "a.ll") == [("user", "base"), ("direct", "base")]


@pytest.mark.parametrize("count", [0, 8, 9, 40])
def test_no_call_of_an_alias_is_skipped(count):
    spellings = [(b"7", b"007"), (b"ab", b'"\\61b"'), (b'"a b"', b'"a b"')]
    spellings += [(b"n%dx" % n,) * 2 for n in range(count)]
    parts = [b"@%s = alias void (), ptr @base\n" % defined for defined, _ in spellings]
    for n, (_, called) in enumerate(spellings):
        parts.append(b"define void @u%d() {\n  call void @%s()\n  ret void\n}\n" % (n, called))
    write({"a.ll": filler(1000).join(parts)})
    assert calls("base", "a.ll") == [(f"u{n}", "base") for n in range(len(spellings))]
    assert len(rows("grep", "call @base()", "a.ll")) == len(spellings)


@pytest.mark.parametrize("gap", [0, 2_500_000])
def test_in_streams(gap):
    text = filler(gap).join(reversed(PARTS))
    write({"a.tar.gz": gzip.compress(tar_of({"a.ll": text, "b.ll": PARTS[2], "c.ll": text}), 1)})
    assert calls("base", "-", input=text) == [("user", "base")]
    assert [row["file"] for row in rows("refs", "--calls", "base", "a.tar.gz")] == [
        "a.tar.gz:a.ll",
        "a.tar.gz:c.ll",
    ]


def test_a_large_stream_that_fails_or_cannot_be_copied_is_told():
    text = filler(5_000_000)
    done = lltok("refs", "g", "-", input=text, env=os.environ | {"TMPDIR": "gone"}, status=2)
    assert b"cannot copy it to gone" in done.stderr
    lltok("refs", "base", "-", input=gzip.compress(DIRECT + text, 1)[:-20], status=2)


def test_the_call_graph_has_each_name_of_the_chain():
    text = b"".join(PARTS)
    expected = [("user", "far"), ("user", "near"), ("user", "base")]
    assert calls("--glob", "*", "-", input=text) == expected
    assert calls("--in", "user", "base", "-", input=text) == [("user", "base")]
    assert [row["role"] for row in rows("refs", "base", "-", input=text)] == ["use", "call"]


@pytest.mark.parametrize(
    "before",
    [
        b"@far = ifunc void (), ptr @base\n",
        b"/*\n@far = alias void (), ptr @base\n*/\n",
        b"@far = alias void (), ptr @base.1\n",
        b'source_filename = "a"\n@far = internal alias void (), ptr @base\nsource_filename = "b"\n',
        b"@far = alias void (), ptr @basement\n@basement = alias void (), ptr @far\n",
    ],
)
def test_what_is_no_call_of_the_target(before):
    assert calls("base", "-", input=before + PARTS[2], status=1) == []


@pytest.mark.parametrize("gap", [0, 1000, 300_000])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (b'target triple = "a"\n', b'target triple = "b"\n'),
        (b"", b"; ModuleID = 'b'\nsource_filename = \"b\"\n"),
        (b";--- a.ll\n", b";--- b.ll\n"),
        (b"; RUN: split-file %s %t\n@a = global i8 0\n", b";--- b.ll\n"),
        (b"; 0: a.ll\n", b"; 1: b.ll\n"),
    ],
)
def test_an_alias_ends_with_its_module(first, second, gap):
    alias, rest = b"@far = alias void (), ptr @base\n", filler(gap)
    for one, other in (alias, PARTS[2]), (PARTS[2], alias):
        write({"a.ll": first + rest + one + rest + second + rest + other + rest})
        assert calls("base", "a.ll", status=1) == []
        write({"a.ll": first + rest + DIRECT + second + rest + one + rest + other})
        assert calls("base", "a.ll") == [("direct", "base"), ("user", "base")]


@pytest.mark.parametrize("between", [b";--- a line\n", b"; 1: b.ll\n", b'source_filename = "a"\n'])
def test_what_ends_no_module(between):
    text = b"@far = alias void (), ptr @base\n" + between + PARTS[2]
    assert calls("base", "-", input=text) == [("user", "base")]


def test_the_dump_of_a_function_keeps_the_aliases_of_its_module():
    banner = b"; *** IR Dump After A on %s ***\n"
    log = banner % b"[module]" + b"@far = alias void (), ptr @base\n" + banner % b"user" + PARTS[2]
    assert calls("base", "-", input=log) == [("user", "base")]


def test_a_constructor_that_is_called_once_gets_one_line():
    text = b"""@_ZN1AC1Ev = alias void (), ptr @_ZN1AC2Ev
define void @user() {
  call void @_ZN1AC1Ev()
  call void @_ZN1AC1Ev()
  ret void
}"""
    output = lltok("refs", "--calls", "--demangle", "A::A()", "-", input=text).stdout
    assert [line.split(b":")[1] for line in output.splitlines()] == [b"3", b"4"]


def callers(pattern, *arguments, **options):
    return [row["function"] for row in rows("grep", pattern, *arguments, **options)]


@pytest.mark.parametrize("gap", [0, 300_000])
@pytest.mark.parametrize("flags", [["-j1"], ["-j3"], ["--source"]], ids=" ".join)
def test_a_pattern_finds_it_too(gap, flags):
    write({"a.ll": filler(gap).join([*reversed(PARTS), DIRECT])})
    assert callers("call @base()", *flags, "a.ll") == ["user", "direct"]
    assert callers("call|invoke @n??r(...)", *flags, "a.ll") == ["user"]
    assert callers("call @base(_)", *flags, "a.ll", status=1) == []
    assert callers("store @base, _", *flags, "a.ll", status=1) == []


def test_encode_keeps_what_matches_through_it():
    write({"a.ll": b"".join([*reversed(PARTS), filler(100), DIRECT])})
    lltok("encode", "--unit=function", "--matching", "call @base()", "-o", "out", "a.ll")
    assert [row["name"] for row in rows("decode", "out")] == ["user", "direct"]
