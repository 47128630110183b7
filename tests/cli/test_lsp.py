"""What the language server answers about a text."""

import json
import os
from pathlib import Path

import pytest
from harness import CASES, SAMPLES, lltok, write
from lsp_client import Client

UNWRITTEN = """\
%T = type { i32 }
%0 = type { i8 }
define i32 @f(i32, ptr %T) #3 {
  %2 = load %0, ptr %T, !x !12
  br label %line
line:
  %p = phi i32 [ %0, %1 ], [ %p, %line ]
  call void @"é😀"(i32 %p)
  br label %line
}
declare void @"é😀"(i32)
attributes #3 = { nounwind }
!12 = !{}
"""
UTF8 = {"general": {"positionEncodings": ["utf-8", "utf-16"]}}


@pytest.fixture
def client():
    with Client() as client:
        yield client


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("capabilities", [{}, UTF8])
def test_definitions_and_references(capabilities, line_end):
    with Client(capabilities) as client:
        assert client.open("\ufeff" + UNWRITTEN.replace("\n", line_end)) == []
        expected = {
            "%0, ptr": (2, "%0"),
            "%0, %1": (3, ""),
            "%1 ]": (4, ""),
            "%T, !x": (3, "%T"),
            "%line ]": (6, "line:"),
            "%p)": (7, "%p"),
            '@"é': (11, '@"é😀"'),
            "#3": (12, "#3"),
            "!12": (13, "!12"),
        }
        for part, place in expected.items():
            assert client.shown(client.ask("definition", part)) == [place], part
        assert client.ask("definition", "load") is None
        uses = client.ask("references", "%p)", context={"includeDeclaration": False})
        assert client.shown(uses) == [(7, "%p"), (8, "%p")]
        both = client.ask("references", "!12", context={"includeDeclaration": True})
        assert client.shown(both) == [(4, "!12"), (13, "!12")]
        assert [each["kind"] for each in client.ask("documentHighlight", "line:")] == [2, 3, 2, 2]
        assert client.shown(client.replace("%p)", "%q)")) == [(8, "%q")]
        assert client.replace("%q", "%0") == []


def test_diagnostics_say_what_is_wrong(client):
    text = "@name = global ptr @nmae\n@b = global i8 0.5\n@b = globl i8 0\n"
    found = client.open(text)
    write({"a.ll": text.encode()})
    rows = lltok("check", "--format", "jsonl", "a.ll", status=1).stdout.splitlines()
    assert len(found) >= 3
    assert [(each["severity"], each["code"], each["message"]) for each in found] == [
        (1, row["rule"], row["cause"]) for row in map(json.loads, rows)
    ]
    assert found[0]["message"].endswith("did you mean '@name'?")
    client.notify("textDocument/didClose", {"textDocument": {"uri": client.uri}})
    assert client.receive()["params"] == {"uri": client.uri, "diagnostics": []}


def test_many_diagnostics_are_cut_short_with_a_note(client):
    found = client.open("@a = global i8 0\n" * 5000)
    assert (len(found), found[-1]["message"]) == (1001, "only the first 1000 problems are shown")


def test_a_stray_quote_harms_only_its_function(client):
    found = client.open((CASES / "faults/stray-quote.ll").read_text())
    assert client.shown(found) == [(2, '@"second()')]
    names = [symbol["name"] for symbol in client.ask("documentSymbol")]
    assert names == ["@first", "@second", "@text", "@third"]


def test_samples_and_logs_have_no_diagnostics(client):
    logs = [CASES / "faults/warning-before-dumps.log", CASES / "faults/loop-pass-dump.log"]
    for path in [*SAMPLES.glob("c*.ll"), *logs]:
        assert client.open(path.read_text()) == [], path


DEBUG = """\
define void @_Z1fi(i32 noundef, i8 %"```") #0 !dbg !2 {
  add i32 %0, 1
  store i32 %2, ptr null, !dbg !6
  ret void, !dbg !7
}
attributes #0 = { cold }
!1 = !DIFile(filename: "a.c", directory: "/src")
!2 = distinct !DISubprogram(name: "f", file: !1, line: 1)
!3 = distinct !DISubprogram(name: "g", scope: !4, file: !4, line: 9)
!4 = !DIFile(filename: "/usr/g.h", directory: "/src")
!5 = distinct !DILexicalBlock(scope: !3, file: !4, line: 10)
!6 = !DILocation(line: 11, column: 5, scope: !5, inlinedAt: !8)
!7 = !DILocation(line: 1, scope: !7, inlinedAt: !7)
!8 = !DILocation(line: 2, column: 3, scope: !2)
"""


def test_hover(client):
    client.open(DEBUG)

    def hover(part):
        return client.ask("hover", part)["contents"]["value"]

    assert hover("%0, 1") == "parameter 1 of 2\ntype: i32\n\ni32 noundef %0"
    assert hover("%2") == "type: i32\n\n%2 = add i32 %0, 1"
    assert "type: ptr to void (i32, i8)\n" in hover("@_Z")
    assert hover("#0") == "attributes #0 = { cold }"
    assert hover("@_Z").endswith(DEBUG.split("\n")[0] + "\nattributes #0 = { cold }")
    chain = "/usr/g.h:11:5 in g\ninlined at /src/a.c:2:3 in f\n\n!6 = "
    assert hover("!dbg !6").startswith(chain)
    assert hover("!6").startswith(chain)
    assert "\n...\n" in hover("!7")
    assert client.ask("hover", "store") is None


def test_hover_in_markdown_keeps_the_text_text():
    with Client({"textDocument": {"hover": {"contentFormat": ["markdown"]}}}) as client:
        client.open(DEBUG)
        value = client.ask("hover", '%"`')["contents"]["value"]
        assert value.endswith('````llvm\ni8 %"```"\n````')


def test_names_are_demangled(client):
    client.open(DEBUG)
    value = client.ask("hover", "@_Z")["contents"]["value"]
    if value.startswith("type"):
        pytest.skip("this build has no demangler")
    assert value.startswith("f(int)\n")
    assert [each["name"] for each in client.request("workspace/symbol", {"query": "F(int"})] == [
        "@_Z1fi"
    ]


TYPING = """\
%pair = type { i8, i8 }
@total = global i64 0
@"to do" = global i8 0
define i32 @f(i32 %first, ptr) {
  %pointer = getelementptr i8, ptr %0, i64 1
  br label %join
join:
  HERE
}
"""


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("%x = add i32 %f", {"%first": "i32"}),
        ("%x = load %p", {"%pointer": "ptr", "%pair": None}),
        ("store i8 0, ptr %", {"%first": "i32", "%0": "ptr", "%pointer": "ptr", "%pair": None}),
        ("br label %", {"%1": None, "%join": None}),
        ("%x = phi i8 [ 0, %j", {"%join": None}),
        ("call void @to", {"@total": "i64", '@"to do"': "i8"}),
        ('call void @"to', {"@total": "i64", '@"to do"': "i8"}),
        ("%j", {}),
        ("%x = phi i8 [ %j", {}),
        ("%x = add i32 %first, %j", {}),
        ("store ptr blockaddress(@f, %j", {"%join": None}),
        ("%x = sd", {"sdiv": None}),
        ("unr", {"unreachable": None}),
        ("tail cal", {"call": None, "callbr": None}),
        ("%x = add nu", {}),
        ("ret i32 0 ; %f", {}),
    ],
)
def test_completion(client, line, expected):
    client.open(TYPING.replace("HERE", line))
    found = client.ask("completion", "\n}\n")
    assert {each["label"]: each.get("detail") for each in found["items"]} == expected
    typed = client.shown([each["textEdit"] for each in found["items"]])
    assert set(typed) <= {(8, line.split()[-1])}


@pytest.mark.parametrize("closer", ["", '"'])
@pytest.mark.parametrize(
    ("start", "typed", "name"),
    [
        ("alloca ", '%"', '%"class.std::pair<int, T>"'),
        ("alloca ", '%"class.std::pair<int, ', '%"class.std::pair<int, T>"'),
        ("call i8 ", '@"\\01-[A', '@"\\01-[A m:]"'),
        ("add i8 0, ", '%"a; é', '%"a; é😀"'),
    ],
)
def test_completion_of_a_name_in_quotes(client, start, typed, name, closer):
    before = (
        '%"class.std::pair<int, T>" = type {}\ndeclare i8 @"\\01-[A m:]"()\n'
        f'define void @f(i8 %"a; é😀") {{\n  %x = {start}{typed}'
    )
    client.open(f"{before}{closer}\n  ret void\n}}\n")
    found = client.ask("completion", position=client.position(len(before)))["items"]
    (edit,) = (each["textEdit"] for each in found if each["label"] == name)
    assert client.shown([edit]) == [(4, typed + closer)]


def test_references_to_a_block_include_its_use_list_order(client):
    body = "  br i1 true, label %a, label %a\na:\n  ret void\n"
    client.open(f"define void @f() {{\n{body}}}\nuselistorder_bb @f, %a, {{ 1, 0 }}\n")
    found = client.ask("references", "a:", context={"includeDeclaration": False})
    assert client.shown(found) == [(2, "%a"), (2, "%a"), (6, "%a")]


def test_a_long_list_of_completions_says_that_it_is_incomplete(client):
    client.open("".join(f"@g{n} = global i8 0\n" for n in range(600)) + "@p = global ptr @ ;")
    found = client.ask("completion", " ;")
    assert (len(found["items"]), found["isIncomplete"]) == (500, True)


def test_each_section_has_its_own_names(client):
    section = "@0 = global i8 0\n@1 = global ptr @0, !x !0\n!0 = !{i8 N}\n"
    first, second = (section.replace("N", n) for n in "12")
    assert client.open(f";--- a.ll\n@a = global i8 0\n{first};--- b.ll\n{second}") == []
    assert client.ask("hover", "!0\n!0 = !{i8 2")["contents"]["value"] == "!0 = !{i8 2}"
    renamed = client.renamed("@0, !x !0\n!0 = !{i8 2", "a")
    assert first in renamed
    assert renamed.endswith("@a = global i8 0\n@0 = global ptr @a, !x !0\n!0 = !{i8 2}\n")


def test_symbols_and_folds():
    able = {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}
    with Client({"textDocument": able}) as client:
        client.open(UNWRITTEN)
        symbols = client.ask("documentSymbol")
        assert [(each["name"], each["kind"]) for each in symbols] == [
            ("%T", 5),
            ("%0", 5),
            ("@f", 12),
            ('@"é😀"', 12),
            ("#3", 7),
        ]
        assert [each["name"] for each in symbols[2]["children"]] == ["line:"]
        folds = [(each["startLine"], each["endLine"]) for each in client.ask("foldingRange")]
        assert folds == [(2, 8), (3, 4), (5, 8)]
    with Client({"textDocument": {"foldingRange": {"rangeLimit": 1}}}) as client:
        client.open(UNWRITTEN)
        assert client.ask("foldingRange") == [{"startLine": 2, "endLine": 8}]


def coloured(client, data):
    types = client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    line = start = 0
    for at in range(0, len(data), 5):
        lines, step, length, kind, modifiers = data[at : at + 5]
        line, start = line + lines, step if lines else start + step
        ends = (client.index({"line": line, "character": start + more}) for more in (0, length))
        yield client.text[slice(*ends)], types[kind] + "*" * (modifiers & 1)


def test_semantic_tokens(client):
    client.open(UNWRITTEN + '/* a\r\n@b */ @s = global ptr @f, section "c\nd" ; é\n')
    everything = list(coloured(client, client.ask("semanticTokens/full")["data"]))
    assert everything[-11:] == [
        ("!12", "macro*"),
        ("/* a", "comment"),
        ("@b */", "comment"),
        ("@s", "variable*"),
        ("global", "keyword"),
        ("ptr", "type"),
        ("@f", "function"),
        ("section", "keyword"),
        ('"c', "string"),
        ('d"', "string"),
        ("; é", "comment"),
    ]
    assert {("%0", "struct"), ("%0", "parameter"), ("%1", "label"), ("line:", "label*")} < {
        *everything
    }
    for part, expected in [
        ('é😀"(i32 %p', [('@"é😀"', "function"), ("i32", "type"), ("%p", "variable")]),
        ("b */", [("@b */", "comment")]),
    ]:
        data = client.ask("semanticTokens/range", range=client.range(part))["data"]
        assert list(coloured(client, data)) == expected


def test_call_hierarchy(client):
    client.open(
        "declare void @a()\n@p = global ptr @a\n"
        "define void @b() {\n  call void @a()\n  call void @b()\n  call void @a()\n  ret void\n}\n"
    )

    def calls(part, direction, side):
        [item] = client.ask("prepareCallHierarchy", part)
        found = client.request(f"callHierarchy/{direction}Calls", {"item": item})
        return [(each[side]["name"], client.shown(each["fromRanges"])) for each in found]

    both = [(4, "@a"), (6, "@a")]
    assert calls("@a\n", "incoming", "from") == [("@b", both)]
    assert calls("@b", "outgoing", "to") == [("@a", both), ("@b", [(5, "@b")])]
    assert client.ask("prepareCallHierarchy", "@p") is None


def test_workspace():
    body = b"void @g() {\n  ret void\n}\n"
    write(
        {
            "w/b é.LL": b"\xef\xbb\xbfdefine " + body,
            "w/c.ll": b"define internal " + body,
            "w/d.txt": b"define " + body,
            "x/e.ll": b"define weak " + body,
        }
    )
    os.mkfifo("w/pipe.ll")
    b, c, e, w, x = (
        Path(name).resolve().as_uri() for name in ["w/b é.LL", "w/c.ll", "x/e.ll", *"wx"]
    )
    with Client(rootUri=w) as client:

        def definitions(part):
            found = client.ask("definition", part)
            return [(each["uri"], *each["range"]["start"].values()) for each in found]

        client.open("declare void @g()\n@p = global ptr @g\n")
        assert definitions("@g\n") == [(client.uri, 0, 13)]
        assert definitions("@g(") == [(b, 0, 12)]
        found = client.request("workspace/symbol", {"query": "g"})
        assert [each["location"]["uri"] for each in found] == [b, c, client.uri]
        write({"w/b é.LL": b"\n\ndefine " + body})
        assert definitions("@g(") == [(b, 2, 12)]
        event = {"added": [{"uri": x, "name": "x"}], "removed": [{"uri": w, "name": "w"}]}
        client.notify("workspace/didChangeWorkspaceFolders", {"event": event})
        assert definitions("@g(") == [(e, 0, 17)]
        client.open("; not saved yet\n", e)
        client.open("declare void @g()\n")
        assert definitions("@g(") == [(client.uri, 0, 13)]


def test_calls_go_through_aliases():
    def names(method, part, side):
        [item] = client.ask("prepareCallHierarchy", part)
        calls = client.request(f"callHierarchy/{method}", {"item": item})
        return [(call[side]["name"], len(call["fromRanges"])) for call in calls]

    with Client() as client:
        client.open(
            "define void @user() { call void @far() call void @base() call void @x() ret void }\n"
            "@far = alias void (), ptr @near\n@near = alias void (), ptr @base\n"
            "@x = alias void (), ptr @y\n@y = alias void (), ptr @x\n"
            "define void @base() { ret void }\n"
        )
        assert names("incomingCalls", "@base", "from") == [("@user", 2)]
        assert names("incomingCalls", "@y", "from") == [("@user", 1)]
        assert names("outgoingCalls", "@user", "to") == [
            ("@far", 1),
            ("@near", 1),
            ("@base", 2),
            ("@x", 1),
            ("@y", 1),
        ]
