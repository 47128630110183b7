"""`print`, stand-alone `extract`, and the normal form that `encode` shares with them."""

import gzip
import json
import os
import pty
import re
import subprocess
from pathlib import Path

import pytest
from harness import CASES, PROGRAM, SAMPLES, lltok, piped, rows, tar_of, tool, write

OWN = CASES / "rewrite"
NEEDS, LOOPS = OWN / "needs.ll", OWN / "loops.ll"
DEBUG, NAMED = SAMPLES / "cxx-debug-info.ll", SAMPLES / "cxx-named-values.ll"
MODULES = [NEEDS, LOOPS, DEBUG, NAMED, SAMPLES / "c-optimized.ll"]
STRIPS = ["debug", "comments", "metadata", "attributes", "names"]
MARK = b"\xef\xbb\xbf"
LOG = b"""a.c:1:5: warning: it's "odd; really
; *** IR Dump After OnePass on f ***
define void @f(i8 %a) !dbg !1 { ; a comment
  ret void, !dbg !2
}
# *** IR Dump After Machine Pass ***:
  RET64 ; machine IR
; *** IR Dump After LICMPass on loop %l in function f ***
l:
  br label %l, !dbg !2
the end"""


def printed(*flags, text=None):
    if text is None:
        return lltok("print", *flags).stdout.decode()
    return lltok("print", *flags, "-", input=text.encode()).stdout.decode()


def extracted(*arguments):
    return lltok("extract", *arguments).stdout.decode()


def reprinted(text, *flags):
    """LLVM's own text of a module, which it must accept without a warning."""
    command = [tool("opt-22"), "-S", *flags]
    done = subprocess.run(command, input=text, text=True, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, ""), text
    return done.stdout


def hashes(*arguments):
    lltok("encode", "--force", "-o", "ids", *arguments)
    return [json.loads(row)["hash"] for row in Path("ids/documents.jsonl").read_text().splitlines()]


def without_colours(text):
    return re.sub(rb"\x1b\[[0-9;]*m", b"", text)


def on_a_terminal(*arguments, **environment):
    leader, follower = pty.openpty()
    kept = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
    lltok(*arguments, stdout=follower, env=kept | {"TERM": "xterm"} | environment)
    os.close(follower)
    shown = os.read(leader, 4096)
    os.close(leader)
    return shown.replace(b"\r\n", b"\n")


# Printing.


@pytest.mark.parametrize(
    "data",
    [
        b"",
        LOG,
        MARK + NEEDS.read_bytes().replace(b"\n", b"\r\n"),
        (CASES / "faults/ansi-coloured.ll").read_bytes(),
        (CASES / "faults/stray-quote.ll").read_bytes(),
        DEBUG.read_bytes() * 20,
    ],
    ids=["empty", "log", "windows", "coloured", "damaged", "long"],
)
def test_without_a_flag_the_output_is_the_input(data):
    assert lltok("print", "-", input=data).stdout == data
    assert [row["text"] for row in rows("print", "-", input=data)] == [data.decode()]
    coloured = lltok("print", "--color", "always", "-", input=data).stdout
    assert without_colours(coloured) == without_colours(data).replace(MARK, rb"\xef\xbb\xbf")


def test_rows():
    write({"a.ll": b"define void @f() { ret void } ; f\ndeclare void @g()\n"})
    assert rows("print", "--strip", "comments", "a.ll") == [
        {"file": "a.ll", "name": None, "text": "define void @f() { ret void }\ndeclare void @g()\n"}
    ]
    assert rows("print", "--unit", "function", "a.ll") == [
        {"file": "a.ll", "name": "f", "text": "define void @f() { ret void }"}
    ]
    assert printed("--unit", "function", "--format", "tsv", "a.ll") == (
        "file\tname\ttext\na.ll\tf\tdefine void @f() { ret void }\n"
    )


@pytest.mark.parametrize("command", [["print"], ["extract", "a"]])
def test_a_terminal_gets_colours_and_no_other_codes(command):
    write({"a.ll": b'@a = constant [2 x i8] c"\x1bc"\n'})
    plain = b'@a = constant [2 x i8] c"\\x1bc"\n'
    shown = on_a_terminal(*command, "a.ll")
    assert b"\x1b[33m@a\x1b[0m" in shown
    assert without_colours(shown) == plain
    assert on_a_terminal(*command, "a.ll", NO_COLOR="1") == plain
    assert on_a_terminal(*command, "--color", "never", "a.ll") == plain
    assert on_a_terminal(*command, "--color", "always", "a.ll", NO_COLOR="1") == shown


def test_demangled_names_are_comments():
    if b"--demangle" in lltok("print", "--demangle", NEEDS, status=None).stderr:
        pytest.skip("this build has no demangler")
    text = '@_ZL1a = global [2 x ptr] [ptr @_Z1fi, ptr @_Z1fi], section "\n@_Z1gv"\r\n@b = @_Z1gv'
    assert printed("--demangle", text=text) == (text.replace("\r", " ; a ; f(int)\r") + " ; g()")
    assert reprinted(printed("--demangle", NAMED)) == reprinted(NAMED.read_text())
    assert "{ ; shapes::total_area(double)\n" in extracted(
        "--demangle", "shapes::total_area", NAMED
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["print", "--strip", "debug,colour"], b"--strip colour: expected debug, comments,"),
        (["print", "--standalone"], b"--standalone needs --unit function"),
        (["encode", "-o", "ids", "--standalone"], b"--standalone needs --unit function"),
        (["print", "--color", "red"], b"expected auto, always or never"),
    ],
)
def test_wrong_flags(arguments, message):
    assert message in lltok(*arguments, NEEDS, status=2).stderr


def test_an_input_that_is_cut_short_gives_no_row():
    write({"a.ll.gz": gzip.compress(DEBUG.read_bytes())[:-100]})
    assert rows("print", "--strip", "debug", "a.ll.gz", status=2) == []
    assert rows("print", "--unit", "function", "--standalone", "a.ll.gz", status=2) == []


# Stripping.


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.name)
def test_llvm_accepts_each_strip(path):
    for flags in [*(["--strip", what] for what in [*STRIPS, ",".join(STRIPS)]), ["--normalize"]]:
        reprinted(printed(*flags, path))
    assert reprinted(printed("--strip", "debug", path)) == reprinted(
        path.read_text(), "-strip-debug"
    )


@pytest.mark.parametrize("what", [*STRIPS, ",".join(STRIPS)])
def test_line_ends_and_a_byte_order_mark_stay(what):
    text = "\ufeff" + DEBUG.read_text().replace("\n", "\r\n")
    expected = "\ufeff" + printed("--strip", what, DEBUG).replace("\n", "\r\n")
    assert printed("--strip", what, text=text) == expected


def test_debug_information_goes_and_loop_hints_stay():
    assert printed("--strip", "debug", LOOPS).split("plain:")[1].splitlines()[1:] == [
        "  br i1 %again, label %plain, label %hinted",
        "",
        "hinted:                                           ; preds = %hinted, %plain",
        "  %slot = alloca i8",
        "  br i1 %again, label %hinted, label %done, !llvm.loop !8",
        "",
        "done:                                             ; preds = %hinted",
        "  ret void",
        "}",
        "",
        "!llvm.module.flags = !{!2}",
        "",
        '!2 = !{i32 2, !"Debug Info Version", i32 3}',
        "!8 = distinct !{!8, !9, !10}",
        '!9 = !{!"llvm.loop.mustprogress"}',
        '!10 = !{!"llvm.loop.unroll.followup_all", !9}',
    ]
    assert printed("--strip", "debug", "--unit", "function", LOOPS).count("!llvm.loop") == 1


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("tail-call-debug", "define i8 @pond(i8 %depth) {\n  ret i8 %depth\n}\n!llvm.module"),
        ("debug-records", "define void @pond(ptr initializes((0, 2)) %p) {\n  store i16 7"),
        (
            "keep-other-attachments",
            "define i8 @pond(ptr %p) {\n  %v = load i8, ptr %p, !range !7, !noundef !8\n",
        ),
    ],
)
def test_what_other_debug_filters_got_wrong(name, start):
    assert printed("--strip", "debug", CASES / f"reported/{name}.ll").startswith(start)


@pytest.mark.parametrize(
    ("what", "text", "expected"),
    [
        ("comments", '; a\n@a = c";" ; b\n\n  ; c\n@b = c"/*"', '@a = c";"\n\n@b = c"/*"'),
        ("comments", "@a = global/* a\n*/i8 /*b*/ 0\n/* c */\n", "@a = global i8 0\n"),
        (
            "metadata",
            "declare !a !0 void @f()\ndefine void @g() { call void @h(metadata !1), !a !{} }\n"
            "\n!n = !{!0}\n\n!0 = !{} ; gone\n!1 = !{!2}\n!2 = !{}\n!3 = !{}\n",
            "declare void @f()\ndefine void @g() { call void @h(metadata !1) }\n"
            "\n!1 = !{!2}\n!2 = !{}\n",
        ),
        (
            "debug",
            "@a = global i8 0, !dbg !0 !0 = !{} @b = global i8 0",
            "@a = global i8 0 @b = global i8 0",
        ),
        (
            "attributes,names",
            "; Function Attrs: cold\n"
            "define noundef zeroext i1 @f(ptr align 4 %a, ptr byval(i8) align 4)"
            ' #0 "a"="b" section "s" align 2 {\n'
            '  %r = call range(i8 0, 2)i8 asm "x", "=r"(ptr nonnull %a) cold [ "b"() ]\n'
            "  store i8 0, ptr %a, align 4\n}\n\nattributes #0 = { cold }\n",
            'define zeroext i1 @f(ptr %0, ptr byval(i8) align 4) "a"="b" section "s" align 2 {\n'
            '  %3 = call i8 asm "x", "=r"(ptr %0) [ "b"() ]\n'
            "  store i8 0, ptr %0, align 4\n}\n",
        ),
        (
            "names",
            'define %a @f(%a %a, i8) {\nstart:\n  br label %"b c"\n'
            '"b c": ; preds = %start, %"b c"\n'
            '  add i8 %0, 1\n  %x = add i8 %1, 1, !n !{!"%x"}\n}\ndeclare void @g(i8 %x)',
            "define %a @f(%a %0, i8) {\n  br label %3\n3: ; preds = %2, %3\n"
            '  add i8 %1, 1\n  %5 = add i8 %4, 1, !n !{!"%x"}\n}\ndeclare void @g(i8)',
        ),
    ],
)
def test_what_a_strip_leaves(what, text, expected):
    assert printed("--strip", what, text=text) == expected


@pytest.mark.parametrize("opener", ["!dbg !{ ", "!a !{ ", "range( ", "{ "])
def test_brackets_that_never_close_are_left_alone(opener):
    text = "define void @f() " + opener * 200_000
    assert printed("--strip", "metadata,attributes", text=text) == text


def test_what_the_verifier_asks_for_stays():
    call = (
        "call void @llvm.memset.element.unordered.atomic.p0.i8(ptr align 4 %p, i8 0, i8 4, i32 4)"
    )
    assert call in printed("--strip", "attributes", text=f"define void @f(ptr %p) {{ {call} }}")
    for flag in ["--strip=debug", "--normalize"]:
        still_used = printed(flag, text=LOOPS.read_text() + "!keep = !{!3}\n")
        assert "!llvm.dbg.cu = " in reprinted(still_used)


@pytest.mark.parametrize("copies", [1, 2000])
def test_a_log_keeps_the_lines_that_are_not_ir(copies):
    log = b"\n".join([LOG] * copies)
    expected = re.sub(rb",? !dbg !\d| ; a comment", b"", log)
    assert lltok("print", "--strip", "debug,comments", "-", input=log).stdout == expected


def test_a_loop_that_starts_with_a_debug_record():
    start = "; *** IR Dump After LICMPass on loop %l in function f ***\n; Preheader:\n  "
    rest = "br label %l\n# *** IR Dump After Machine Pass ***:\n"
    log = f"{start}#dbg_value(i8 0, !1, !2, !3)\n  {rest}"
    assert printed("--strip", "debug", text=log) == start + rest


@pytest.mark.parametrize(
    "flags", [["--strip", "debug"], ["--normalize"], ["--unit", "function", "--standalone"]]
)
def test_joined_modules_are_kept_apart(flags):
    paths = [DEBUG, NEEDS, NAMED]
    joined = printed(*flags, text="".join(path.read_text() for path in paths))
    assert joined.split() == printed(*flags, *paths).split()


# The normal form.


def test_the_normal_form():
    text = """source_filename = "a.c"
%T.9 = type { %T.3 } %T.3 = type {}
@.str.7 = private constant i8 0 @v.2 = global i8 0 @v = internal global i8 0 @4 = global i8 0
define void @f(i8, ptr %p) #7 { start: load %T.9, ptr @.str.7, !tbaa !8, !dbg !1
  switch i8 %0, label %b [
    i8 1, label %2 ]  call void @g(ptr @v.2, ptr @v, ptr @4) ret void b: ret void }
!8 = !{!9} !1 = !{} !9 = !{} attributes #6 = { hot } attributes #7 = { cold }"""
    assert printed("--normalize", text=text).splitlines() == [
        "%T = type { %T.1 }",
        "%T.1 = type { }",
        "@.str = private constant i8 0",
        "@v.2 = global i8 0",
        "@v = internal global i8 0",
        "@0 = global i8 0",
        "define void @f(i8 %0, ptr %1) #0 {",
        "  %3 = load %T, ptr @.str, !tbaa !0",
        "  switch i8 %0, label %5 [i8 1, label %4]",
        "4:",
        "  call void @g(ptr @v.2, ptr @v, ptr @0)",
        "  ret void",
        "5:",
        "  ret void",
        "}",
        "attributes #0 = { cold }",
        "!0 = !{ !1 }",
        "!1 = !{ }",
    ]


def test_a_private_global_never_takes_the_name_of_another():
    text = """define void @f() { call void @g.5(ptr @g, ptr @g.1, ptr @llvm.x.2) }
define internal void @g.5() { ret void } declare void @g() declare void @g.1()"""
    normal = printed("--normalize", "--unit", "function", text=text)
    assert "call void @g.2(ptr @g, ptr @g.1, ptr @llvm.x.2)" in normal


@pytest.mark.parametrize("path", MODULES, ids=lambda path: path.name)
def test_the_normal_form_is_blind_to_layout_names_and_debug_information(path):
    normal = printed("--normalize", path)
    bare = printed("--strip", "comments,names,debug", path)
    assert printed("--normalize", text=bare.replace("\n", " ")) == normal
    assert printed("--normalize", text="\ufeff" + bare.replace("\n", "\r\n")) == normal
    assert printed("--normalize", text=normal) == normal


@pytest.mark.parametrize(
    "unit", [[], ["--unit", "function"], ["--unit", "function", "--standalone"]]
)
@pytest.mark.parametrize("edition", ["1", "2"])
def test_encode_has_the_text_that_print_has(unit, edition):
    texts = [row["text"] for row in rows("print", "--normalize", *unit, *MODULES)]
    paths = [f"{number}.ll" for number in range(len(texts))]
    write({path: text.encode() for path, text in zip(paths, texts, strict=True)})
    assert hashes("--edition", edition, *paths) == hashes(
        "--edition", edition, "--normalize", *unit, *MODULES
    )
    assert lltok("decode", "ids").stdout.decode() == "".join(texts)


@pytest.mark.parametrize(
    ("flags", "pattern", "count"),
    [
        ([], "block-used-*", 1),
        ([], "same-function-*", 1),
        ([], "puts-*", 1),
        ([], "metadata-operands-*", 1),
        (["--standalone"], "same-function-*", 1),
        (["--standalone"], "puts-*", 2),
        (["--standalone"], "metadata-operands-*", 2),
    ],
)
def test_which_functions_are_duplicates(flags, pattern, count):
    flags = ["--unit", "function", "--normalize", *flags]
    paths = sorted(OWN.glob(pattern))
    assert len(hashes(*flags, "--dedup", *paths)) == count
    options = json.loads(Path("ids/manifest.json").read_text())["options"]
    assert options.get("standalone") == ("--standalone" in flags or None)
    if pattern == "block-used-*":
        piped("llvm-as-22", lltok("decode", "ids").stdout)
    elif "--standalone" in flags:
        for row in rows("print", *flags, *paths):
            reprinted(row["text"])


# Stand-alone definitions.


@pytest.mark.parametrize("flag", ["--standalone", "--recursive"])
@pytest.mark.parametrize("more", [[], ["--normalize"]])
def test_llvm_accepts_each_function(flag, more):
    found = rows("print", "--unit", "function", flag, *more, NEEDS, LOOPS, DEBUG)
    assert len(found) > 8
    for row in found:
        reprinted(row["text"])


def test_a_function_gets_what_it_needs_and_no_more():
    assert extracted("--standalone", "shared", NEEDS).replace("\n\n", "\n").splitlines() == [
        'source_filename = "needs.c"',
        'target triple = "x86_64-unknown-linux-gnu"',
        'module asm "nop"',
        "%inner = type { i8 }",
        "%outer.7 = type { %inner, ptr }",
        "$shared = comdat any",
        "@1 = private constant i8 1",
        "@table = internal constant [2 x ptr] [ptr @leaf, ptr @1]",
        'declare noundef i32 @leaf(i32 signext) #0 section "hot"',
        *extracted("shared", NEEDS).replace("linkonce_odr", "weak_odr").splitlines(),
        "attributes #0 = { nounwind }",
        'attributes #1 = { noinline "key"="value" }',
        "!llvm.module.flags = !{!0}",
        '!0 = !{i32 1, !"wchar_size", i32 4}',
        "!2 = !{}",
    ]
    with_debug_information = extracted("--standalone", "spin", LOOPS)
    assert "!llvm.dbg.cu = !{!0}" in with_debug_information
    assert "unrelated" not in with_debug_information


@pytest.mark.parametrize(
    ("arguments", "defined"),
    [
        (["--standalone", "top"], ["top"]),
        (["--recursive", "top"], ["leaf", "shared", "top"]),
        (["--standalone", "-e", "top", "-e", "shared"], ["shared", "top"]),
        (["--standalone", "reads_targets"], ["reads_targets", "jumps"]),
        (["--standalone", "other_leaf"], ["leaf"]),
        (["--recursive", "through_aliases"], ["leaf", "through_aliases", "pick"]),
        (["--standalone", "table"], []),
        (["--standalone", "%outer.7"], []),
    ],
)
def test_which_bodies_a_module_has(arguments, defined):
    module = reprinted(extracted(*arguments, NEEDS))
    assert re.findall(r"^define .*?@(\w+)", module, re.MULTILINE) == defined


def test_pipes_and_archive_members():
    data = DEBUG.read_bytes()
    write({"a.tar.gz": gzip.compress(tar_of({"a.ll": data, "b.ll": data}))})
    arguments = ["extract", "--standalone", "--glob", "*total_area*"]
    expected = lltok(*arguments, DEBUG).stdout
    assert lltok(*arguments, "-", input=data).stdout == expected
    assert lltok(*arguments, "a.tar.gz").stdout == expected * 2


def test_what_the_input_lacks_is_told():
    done = lltok("extract", "--standalone", "f", "-", input=b"define void @f() { call void @g() }")
    assert b"f does not stand alone, for want of a definition of @g" in done.stderr


def test_a_warning_follows_its_function():
    text = b"define void @f() { call void @h() }\ndefine void @g() { ret void }\n"
    command = [PROGRAM, "print", "--unit", "function", "--standalone", "-"]
    both = subprocess.run(
        command, input=text, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=True
    ).stdout
    assert both.index(b"@f()") < both.index(b"does not stand alone") < both.index(b"@g()")


def test_more_output_than_is_held_keeps_its_order():
    table = b'@t = constant [1 x i8] c"' + b"x" * 200_000 + b'"\n'
    functions = b"".join(b"define ptr @f%d() { ret ptr @t }\n" % n for n in range(100))
    write({"a.ll": table + functions, "b.ll": functions[:33]})
    flags = ["--unit", "function", "--standalone", "-j2"]
    names = re.findall(rb"@f(\d+)\(", lltok("print", *flags, "a.ll", "b.ll", "a.ll").stdout)
    assert [int(name) for name in names] == [*range(100), 0, *range(100)]
