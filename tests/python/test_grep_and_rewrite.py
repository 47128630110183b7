"""grep(), strip() and extract() give what their commands give."""

from dataclasses import asdict
from pathlib import Path

import harness
import pytest
import reference
from reference import SAMPLES

import lltok

DEBUG = harness.SAMPLES / "cxx-debug-info.ll"
AREA = next(s.name for s in lltok.symbols(DEBUG.read_bytes()) if s.defined and "area" in s.name)


def printed(*arguments):
    return harness.lltok(*arguments).stdout.decode()


def test_grep():
    Path("p.ll").write_text("define i8 @src(i8 %x, i8 %y) {\n %r = add i8 %x, %y\n ret i8 %r\n}")
    found = [
        {"file": str(path)} | {k: v for k, v in asdict(match).items() if v is not None}
        for path in SAMPLES
        for match in lltok.grep(["store V, P", Path("p.ll")], path.read_bytes())
    ]
    assert found == reference.rows("grep", "-e", "store V, P", "-f", "p.ll", *SAMPLES)
    assert {row["pattern"] for row in found} == {"store V, P", "p.ll"}


def test_grep_in_some_functions():
    assert {m.function for m in lltok.grep("ret", DEBUG.read_bytes(), functions=AREA)} == {AREA}


def test_a_wrong_pattern_shows_its_place():
    with pytest.raises(ValueError, match=r"pattern:1:9: .*\n  add X, \(mull Y, Z\)\n {10}\^$"):
        lltok.grep("add X, (mull Y, Z)", "")


@pytest.mark.parametrize("what", ["debug", "comments,names", "metadata", "attributes"])
def test_strip(what):
    for path in SAMPLES:
        assert lltok.strip(path.read_bytes(), what) == printed("print", "--strip", what, path)


def test_normalize():
    assert lltok.strip(DEBUG.read_text(), (), normalize=True) == printed(
        "print", "--normalize", DEBUG
    )


@pytest.mark.parametrize(
    ("names", "options", "flags"),
    [
        ([AREA], {}, []),
        (["!12", "#0", AREA], {}, []),
        (["*area*"], {"glob": True, "normalize": True}, ["--glob", "--normalize"]),
        ([AREA], {"standalone": True, "strip": ["debug"]}, ["--standalone", "--strip", "debug"]),
        ([AREA], {"recursive": True}, ["--recursive"]),
    ],
)
def test_extract(names, options, flags):
    expected = printed("extract", *flags, *(f"--name={name}" for name in names), DEBUG)
    assert lltok.extract(names, DEBUG.read_bytes(), **options) == expected


def test_what_is_missing_is_told():
    text = "define void @f() {\n call void @g()\n ret void\n}\n"
    with pytest.raises(KeyError, match="g: found no definition"):
        lltok.extract(["f", "g"], text)
    with pytest.raises(KeyError, match="found no definition"):
        lltok.extract(["g*", "h*"], text, glob=True)
    with pytest.warns(UserWarning, match=r"g\*: found no definition"):
        assert lltok.extract(["f*", "g*"], text, glob=True) == lltok.extract("f", text)
    with pytest.warns(UserWarning, match="definition of @g"):
        lltok.extract("f", text, standalone=True)
    with pytest.warns(UserWarning, match="this is a log"):
        lltok.strip("; *** IR Dump After SROAPass on f ***\n" + text)
    with pytest.raises(ValueError, match="'debug'"):
        lltok.strip(text, "debgu")


@pytest.mark.parametrize("function", [lltok.tokenize, lltok.symbols, lltok.encode, lltok.strip])
@pytest.mark.filterwarnings("ignore:.*may not be LLVM IR")
def test_a_path_is_not_taken_for_text_in_silence(function):
    with pytest.raises(TypeError, match=r"lltok\.read"):
        function(DEBUG)
    with pytest.warns(UserWarning, match="not as the name of a file") as caught:
        function(str(DEBUG))
    assert caught[0].filename == __file__


def test_a_call_of_an_alias_matches_its_target(tmp_path):
    text = "define void @f() {\n  call void @a()\n  ret void\n}\n@a = alias void (), ptr @base\n"
    (tmp_path / "a.ll").write_text(text)
    assert [match.line for match in lltok.grep("call @base()", text)] == [2]
    assert len(lltok.encode(text, unit="function", matching="call @base()")) == 1
    table = lltok.read(tmp_path, "matches", patterns="call @base()").read_all()
    assert table["line"].to_pylist() == [2]


def test_a_match_that_a_sign_loses_is_told(tmp_path):
    text = "define i8 @f(i8 %x) {\n  %a = xor i8 %x, -1\n  ret i8 %a\n}\n"
    (tmp_path / "a.ll").write_text(text)
    with pytest.warns(UserWarning, match="line 2 has the bits of 255"):
        assert lltok.grep("xor X, 255", text) == []
    with pytest.warns(UserWarning, match="line 2 has the bits of 255"):
        assert len(lltok.read(tmp_path, "matches", patterns="xor X, 255").read_all()) == 0


def test_root_only():
    proof = "define i8 @src(i8 %x) {\n  call void @g()\n  %a = add i8 %x, 1\n  ret i8 %a\n}\n"
    with pytest.raises(ValueError, match="root"):
        lltok.grep(proof, proof)
    assert [match.line for match in lltok.grep(proof, proof, root_only=True)] == [3]


def test_complete():
    module = lltok.complete("define void @f() #0 {\n  call void @g(i8 1), !dbg !7\n  ret void\n}\n")
    assert "declare void @g(i8)" in module
    assert lltok.check(module) == []
    with pytest.raises(ValueError, match=r"line 2, column 15: .* define %T"):
        lltok.complete("define void @f() {\n  %a = alloca %T\n  ret void\n}\n")
    with pytest.raises(ValueError, match=r"no valid module; at its line 2, column 10: .* '%x'"):
        lltok.complete("define i8 @f() {\n  ret i8 %x\n}\n")
    assert lltok.complete("\ufeff" + module) == module
