"""Renaming in the language server."""

import re
import subprocess

import pytest
from harness import tool
from lsp_client import Client, RefusedError, lines_of


@pytest.fixture
def client():
    with Client() as client:
        yield client


RENAMED = """\
$f = comdat any
%0 = type { i8 }
%T = type { %0 }
@0 = global ptr @1
@1 = global ptr blockaddress(@f, %3)
@"a b" = global ptr blockaddress(@f, %last), comdat($f)
define i32 @f(i32, i32, ptr %T) #0 comdat {
  br label %3
  add i32 %0, %1
  %5 = load %T, ptr %T, !x !0
  mul i32 %4, 2
  br label %9
9:
  sub i32 %6, 1
  %11 = add i32 %10, 1
  br label %last
last:
  call void @llvm.trap()
  ret i32 %10
}
attributes #0 = { cold }
attributes #1 = { hot }
!0 = !{!1}
!1 = !{ptr @0}
"""


def without_names(text):
    """The module as LLVM reads it, with the names that rename may change taken out."""
    command = [tool("opt-22"), "-S", "-passes=strip,verify"]
    printed = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    assert printed.returncode == 0, printed.stderr + text
    names = {}
    numbered = re.sub(
        r'[@$](?:"[^"]*"|[-\w$.]+)',
        lambda name: f"<{names.setdefault(name[0], len(names))}>",
        printed.stdout,
    )
    return re.sub(r"comdat\(<\d+>\)", "comdat", numbered)


@pytest.mark.parametrize(
    ("part", "name", "result"),
    [
        ("%0, %1", "a", "(i32 %a, i32, "),
        ("%1\n", "%a b", 'add i32 %0, %"a b"'),
        ("%3\n", "body:", "br label %body\nbody:\n  add"),
        ("%4", '"7"', '  %"7" = add'),
        ("%5", "1st", '%"1st" = load'),
        ("9:", 'é"\\', '"\\C3\\A9\\22\\5C":'),
        ("%last)", "line", "blockaddress(@f, %line)"),
        ("%T, !x", "f", "load %T, ptr %f"),
        ("%T =", "last", "load %last, ptr %T"),
        ("%0 =", "S", "{ %S }"),
        ("@0", "first", "@0 = global ptr blockaddress"),
        ("@f", "g", "#0 comdat($f) {"),
        ("comdat {", "c", "#0 comdat($c) {"),
        ('@"a b"', "@ab", "@ab = "),
        ("!0", "!7", "!x !7"),
        ("#0", "5", "attributes #5"),
    ],
)
def test_rename_keeps_the_module(client, part, name, result):
    assert client.open(RENAMED) == []
    text = client.renamed(part, name)
    assert result in text
    assert client.open(text) == []
    assert without_names(text) == without_names(RENAMED)


def test_rename_keeps_the_comments_on_blocks_true(client):
    text = """define void @f(i1 %c) {
  br i1 %c, label %1, label %"a b"
; <label>:1:   ; preds = %0, %1
  br i1 %c, label %1, label %2
2:             ; preds = %1, %"a b", %12
  ; %1 is a loop
  br label %"a b"
"a b":         ; preds = %2, %0
  br label %2
}
"""
    client.open(text)
    assert client.renamed('%"a b"', "end") == text.replace('"a b"', "end")
    client.open(text)
    assert re.findall(";.*", client.renamed("%1,", "loop")) == [
        "; <label>:loop:   ; preds = %0, %loop",
        '; preds = %loop, %"a b", %12',
        "; %1 is a loop",
        "; preds = %1, %0",
    ]


def test_rename_keeps_the_line_ends(client):
    client.open(RENAMED.replace("\n", "\r\n"))
    assert all(line.endswith("\r\n") for line in lines_of(client.renamed("%3\r", "b"))[:-1])
    assert client.renamed("%5", "5") == client.text
    assert client.ask("prepareRename", '@"a b"')["placeholder"] == "a b"


@pytest.mark.parametrize(
    ("part", "name", "cause"),
    [
        ("%5", "last", "already has a %last"),
        ("%5", "6", "numbers follow"),
        ("%5", "x" * 1025, "1024 bytes"),
        ("%5", "", "empty"),
        ("%5", '"\\00"', "NUL"),
        ("@f", '"a\\20b"', "already has"),
        ("@f", "llvm.f", "LLVM's own"),
        ("!0", "01", "already has"),
        ("#0", "a", "another number"),
        ("@llvm", "a", "no name here"),
        ("load", "a", "no name here"),
    ],
)
def test_rename_refuses(client, part, name, cause):
    client.open(RENAMED)
    with pytest.raises(RefusedError, match=cause):
        client.renamed(part, name)


@pytest.mark.parametrize(
    "use",
    [
        'module asm "call old"',
        'define void @g() {\n  call void asm "jmp old", ""()\n  ret void\n}',
        'declare void @g() "probe-stack"="old"',
    ],
)
@pytest.mark.parametrize("name", ["@old", '@"\\01old"'])
def test_a_global_is_renamed_only_after_the_strings_that_name_it(client, use, name):
    text = f"define internal void {name}() {{\n  ret void\n}}\n"
    client.open(text + use)
    with pytest.raises(RefusedError, match="in a string"):
        client.renamed(name, "new")
    text += use.replace("old", "new")
    client.open(text)
    assert client.renamed(name, "new") == text.replace(name, "@new")
