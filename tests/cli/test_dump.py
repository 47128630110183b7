import os
import random
import re

import pytest
from harness import lltok, rows, write

EVERY_BYTE = b'"' + bytes(range(256)).replace(b'"', b"") + b'"'


def unescaped(field):
    named = {b"n": b"\n", b"t": b"\t", b"r": b"\r", b"\\": b"\\"}
    return re.sub(
        rb"\\(x..|.)", lambda m: named.get(m[1]) or bytes.fromhex(m[1][1:].decode()), field
    )


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        (
            "text",
            '-:\n  1:1       ret                 ret\n  2:2       global-name         @"\\t"\n',
        ),
        (
            "tsv",
            "file\toffset\tlength\tline\tcolumn\tkind\ttext\n"
            '-\t0\t3\t1\t1\tret\tret\n-\t9\t4\t2\t2\tglobal-name\t@"\\t"\n',
        ),
        (
            "jsonl",
            '{"file":"-","offset":0,"length":3,"line":1,"column":1,"kind":"ret","text":"ret"}\n'
            '{"file":"-","offset":9,"length":4,"line":2,"column":2,"kind":"global-name",'
            '"text":"@\\"\\t\\""}\n',
        ),
    ],
    ids=["text", "tsv", "jsonl"],
)
def test_formats(form, expected):
    assert (
        lltok("dump", "--format", form, "-", input=b'ret ; c\n @"\t"').stdout.decode() == expected
    )


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("lltok", "add i32 line: metadata-id summary-id plain-word line-comment"),
        ("llvm", "kw_add Type LabelStr MetadataID SummaryID Error Comment"),
        ("llir", "ADD INT_TYPE_TOK LINECOLON METADATA_ID_TOK INVALID_TOKEN INVALID_TOKEN COMMENT"),
    ],
)
def test_names(scheme, expected):
    found = rows("dump", "--comments", "--names", scheme, "-", input=b"add i32 line: !0 ^0 oops ;")
    assert [row["kind"] for row in found] == expected.split()


@pytest.mark.parametrize(("scheme", "column"), [("lltok", "name"), ("llvm",) * 2, ("llir",) * 2])
def test_no_name_is_cut_short(scheme, column):
    fixed = [kind for kind in rows("kinds") if "spelling" in kind]
    text = " ".join(kind["spelling"] for kind in fixed).encode()
    found = rows("dump", "--names", scheme, "-", input=text)
    assert [row["kind"] for row in found] == [kind[column] for kind in fixed]


def test_a_tsv_row_holds_any_bytes():
    name = b"a\t\n\\\xff.ll"
    write({os.fsdecode(name): EVERY_BYTE})
    _, row = lltok("dump", "--format", "tsv", ".").stdout.splitlines()
    fields = [unescaped(field) for field in row.split(b"\t")]
    assert fields == [b"./" + name, b"0", b"257", b"1", b"1", b"string-literal", EVERY_BYTE]


@pytest.mark.parametrize(
    "text", [EVERY_BYTE, b'"\xc0\x80"', b'"\xed\xa0\x80"', b'"\xf4\x90\x80\x80"', b'"\xe2\x82']
)
def test_json_keeps_bytes_that_are_not_utf_8(text):
    write({os.fsdecode(b"\xe9.ll"): text})
    (row,) = rows("dump", ".")
    assert (row["file"], bytes.fromhex(row["file_hex"])) == ("./\ufffd.ll", b"./\xe9.ll")
    assert bytes.fromhex(row["text_hex"]) == text


def test_json_keeps_utf_8_in_any_locale():
    text = '"é😀\0\x7f\x9b\u2028\\"'
    (row,) = rows("dump", "-", input=text.encode(), env=os.environ | {"LC_ALL": "C"})
    assert row["text"] == text
    assert "text_hex" not in row


@pytest.mark.parametrize("command", ["dump", "check"])
@pytest.mark.parametrize("form", ["text", "tsv", "jsonl"])
def test_no_control_reaches_a_terminal(command, form):
    write({"\x1b[2J.ll": '"\x9b\u202e\x1b" \a'.encode() + EVERY_BYTE})
    done = lltok(command, "--format", form, ".", "\x1b[H", status=2)
    shown = (done.stdout + done.stderr).decode()
    assert "[2J.ll" in shown
    assert not re.search("[\0-\b\v-\x1f\x7f-\x9f\u202e]", shown)


@pytest.mark.parametrize("name", ["a.ll", "long" * 50 + ".ll"])
def test_rows_agree_with_the_text_at_every_size_of_number_and_token(name):
    generator = random.Random(1)
    texts = [b"%" + b"x" * size for size in [*range(1, 40), 998, 999, 1000]]
    texts += [
        b'"' + b"a" * before + odd + b"b" * after + b'"'
        for before in range(18)
        for after in (0, 3, 17)
        for odd in (b"\\", b"\n", b"\x7f", b"\x1f", "é".encode())
    ]
    texts += [b","] * 600
    data, line, line_start, expected = bytearray(), 1, 0, []
    for text in generator.choices(texts, k=12_000):
        expected.append([len(data), len(text), line, len(data) - line_start + 1, text])
        added = text + generator.choices([b" ", b"\n", b"\r\n\n", b" " * 1100], [80, 9, 9, 1])[0]
        data += added
        if b"\n" in added:
            line, line_start = line + added.count(b"\n"), data.rindex(b"\n") + 1
    write({name: data})
    fields = ["offset", "length", "line", "column"]
    found = rows("dump", name)
    assert [[*map(row.get, fields), row["text"].encode()] for row in found] == expected
    table = [row.split(b"\t") for row in lltok("dump", "--format=tsv", name).stdout.splitlines()]
    assert [[*row[:5], unescaped(row[6])] for row in table[1:]] == [
        [name.encode(), *(b"%d" % number for number in row[:4]), row[4]] for row in expected
    ]
