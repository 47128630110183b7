"""symbols, refs, extract, tags and stats --opcodes."""

import gzip
import os
import subprocess
from pathlib import Path

import pytest
from harness import CASES, SAMPLES, lltok, piped, rows, tar_of, tool, totals, write

HAZARDS = CASES / "outline/hazards.ll"
MODULE = b"""\
%node = type { ptr }
$foo = comdat any
@0 = private constant [5 x i8] c"@foo\\00" ; @foo
@other = alias void (), ptr @"f\\6Fo"
define linkonce_odr void @foo() comdat {
  %node = alloca %node
  call void @foo()
  br label %end
end:
  call void @bar(ptr @foo)
  ret void
}
declare void @bar(ptr)
"""


@pytest.fixture(autouse=True)
def _module():
    write({"a.ll": MODULE})


def names(*arguments, field="name", **options):
    return [row[field] for row in rows("symbols", *arguments, **options)]


def test_the_fields_of_each_kind():
    found = rows("symbols", "a.ll")
    assert [(row["kind"], row["name"], row["defined"], row.get("linkage")) for row in found] == [
        ("type", "node", True, None),
        ("comdat", "foo", True, None),
        ("variable", "0", True, "private"),
        ("alias", "other", True, "external"),
        ("function", "foo", True, "linkonce_odr"),
        ("function", "bar", False, "external"),
    ]
    start, end = MODULE.index(b"define"), MODULE.index(b"\ndeclare")
    assert found[4] == {
        "file": "a.ll",
        "kind": "function",
        "name": "foo",
        "defined": True,
        "linkage": "linkonce_odr",
        "line": 5,
        "offset": start,
        "length": end - start,
        "blocks": 2,
        "instructions": 5,
        "parameters": 0,
    }
    assert [row.get("target") for row in found] == [None, None, None, "foo", None, None]
    assert [row["name"] for row in found if row.get("numbered")] == ["0"]
    table = lltok("symbols", "--format", "tsv", "a.ll").stdout.splitlines()
    assert [line.count(b"\t") for line in table] == [12] * 7


def test_filters():
    assert names("--kind", "function", "a.ll") == ["foo", "bar"]
    assert names("--kind", "type,alias", "--kind", "comdat", "a.ll") == ["node", "foo", "other"]
    assert names("--declared", "a.ll") == ["bar"]
    assert names("--defined", "--kind", "function", "a.ll") == ["foo"]
    for flags in (["--kind", "cat"], ["--defined", "--declared"], ["--top=1", "--kind=type"]):
        assert lltok("symbols", *flags, "a.ll", status=2).stderr.count(b"\n") == 1


@pytest.mark.parametrize("count", [1, 7, 1000])
def test_top_gives_the_largest_and_keeps_ties_in_order(count):
    sizes = [1 + i * 7 % 11 for i in range(200)]
    text = "".join(f"define void @f{i}() {{ {'ret void ' * n} }}\n" for i, n in enumerate(sizes))
    largest = sorted(range(200), key=lambda i: -sizes[i])[:count]
    assert names(f"--top={count}", "-", input=text.encode()) == [f"f{i}" for i in largest]


@pytest.mark.parametrize("name", ["foo", "@foo", '@"f\\6Fo"'])
def test_references_to_one_name(name):
    source = [line.strip() for line in MODULE.decode().splitlines()]
    assert lltok("refs", name, "a.ll").stdout.decode().splitlines() == [
        f"a.ll:4:29: use in @other: {source[3]}",
        f"a.ll:5:26: definition of @foo: {source[4]}",
        f"a.ll:7:13: call in @foo: {source[6]}",
        f"a.ll:10:22: use in @foo: {source[9]}",
    ]


def test_calls_types_and_numbers():
    assert rows("refs", "--calls", "bar", "a.ll") == [
        {
            "file": "a.ll",
            "line": 10,
            "column": 13,
            "offset": MODULE.index(b"@bar"),
            "role": "call",
            "within": "foo",
            "within_kind": "function",
            "name": "bar",
        }
    ]
    places = [(row["line"], row["column"]) for row in rows("refs", "%node", "a.ll")]
    assert places == [(1, 1), (6, 18)]
    assert [row["role"] for row in rows("refs", "@0", HAZARDS)] == ["definition", "use"]
    assert [row["role"] for row in rows("refs", '@"0"', HAZARDS)] == ["declaration"]
    assert len(rows("refs", "braces everywhere", HAZARDS)) == 1


@pytest.mark.parametrize(
    "arguments",
    [["refs", "node"], ["refs", "%end"], ["refs", "--calls", "other"], ["extract", "bar"]],
)
def test_finding_nothing_is_exit_1(arguments):
    done = lltok(*arguments, "a.ll", status=1)
    assert done.stdout == b""
    assert arguments[-1].encode() in done.stderr
    lltok(*arguments, "a.ll", "missing.ll", status=2)


def test_extract():
    function = MODULE[MODULE.index(b"define") : MODULE.index(b"declare")]
    assert lltok("extract", "foo", "a.ll", "a.ll").stdout == 2 * function
    assert lltok("extract", "%node", "a.ll").stdout == b"%node = type { ptr }\n"
    assert lltok("extract", "$foo", "a.ll").stdout == b"$foo = comdat any\n"
    assert lltok("extract", '$"f\\6Fo"', "a.ll").stdout == b"$foo = comdat any\n"
    lltok("extract", "@$foo", "a.ll", status=1)
    assert rows("extract", "@0", "a.ll")[0]["text"].endswith('c"@foo\\00"')


def test_extract_a_function_of_many_chunks():
    function = b"define void @big() {\n" + b"  store i8 0, ptr null ; \xff\n" * 100000 + b"}\n"
    write({"big.ll": MODULE * 1000 + function + MODULE * 1000})
    for threads in ("-j1", "-j3"):
        assert lltok("extract", threads, "big", "big.ll").stdout == function


def test_opcodes():
    found = totals("--opcodes", "a.ll")
    assert (found["functions"], found["instructions"]) == (1, 5)
    assert found["opcodes"] == {"call": 2, "alloca": 1, "br": 1, "ret": 1}
    assert "opcodes" not in totals("a.ll")
    assert b"commonest opcodes" in lltok("stats", "--opcodes", "a.ll").stdout


ODD_NAMES = ["\\01first", "!bang", " space", "tab\\09", "line\\0A", "back\\\\n", "é", "\\FF", "Z"]


def write_odd_tags(output):
    text = "".join(f'@"{name}" = global i8 0\n' for name in ODD_NAMES)
    write({"dir/odd names.ll": text.encode(), "dir/`x`\t.ll": b"@quoted = global i8 0"})
    Path(output).parent.mkdir(exist_ok=True)
    lltok("tags", "-o", output, "dir", "a.ll")
    return Path(output).read_bytes()


def test_tags_are_sorted_and_stay_text():
    lines = write_odd_tags("tags").splitlines()
    assert lines == sorted(lines)
    assert b'foo\ta.ll\t5;"\tf' in lines
    assert [line.count(b"\t") for line in lines[3:]] == [3] * (len(ODD_NAMES) + 5)
    assert "`" not in b"".join(lines).decode()


def test_readtags_finds_each_tag():
    for line in write_odd_tags("tags").splitlines()[3:]:
        name, _, address, _ = line.split(b"\t")
        found = subprocess.check_output([tool("readtags"), "-t", "tags", "-", name])
        assert found.split(b"\t")[2].strip() == address.removesuffix(b';"')


@pytest.mark.parametrize("output", ["tags", "elsewhere/tags"])
def test_vim_jumps_to_a_tag(output):
    write_odd_tags(output)
    for name, expected in (("foo", "a.ll:5"), ("Z", "odd names.ll:9"), ("é", "odd names.ll:7")):
        report = "call writefile([expand('%:t') . ':' . line('.')], 'where')"
        script = [f"set tags={output}", f"tag {name}", report, "qa!"]
        flags = [word for line in script for word in ("-c", line)]
        command = [tool("vim"), "-u", "NONE", "-i", "NONE", "-Nnes", *flags]
        subprocess.run(command, stdin=subprocess.DEVNULL, check=True)
        assert Path("where").read_text().strip() == expected


def test_names_never_reach_the_output_as_control_bytes():
    write({"odd.ll": b'define void @"\\1B[2J\\07\\FF"() { call void @x() }'})
    for arguments in (["symbols"], ["refs", "x"], ["tags"]):
        for form in ("text", "tsv", "jsonl"):
            output = lltok(*arguments, "--format", form, "odd.ll").stdout.decode()
            assert "[2J" in output
            assert not {"\x1b", "\a"} & set(output)
    assert rows("symbols", "odd.ll")[0]["name_hex"] == "1b5b324a07ff"
    assert rows("refs", "x", "odd.ll")[0]["within_hex"] == "1b5b324a07ff"


COMMANDS = [["symbols"], ["symbols", "--top=5"], ["refs", "count"], ["extract", "count"], ["tags"]]


@pytest.mark.parametrize("command", [*COMMANDS, ["stats", "--opcodes"]], ids=" ".join)
def test_any_number_of_threads(command):
    trap = b'@s = constant [1 x i8] c"\n' + b"define void @count() {\n" * 20000 + b'"\n'
    write({"large.ll": (HAZARDS.read_bytes() * 150 + trap) * 2})
    outputs = [rows(*command, f"-j{n}", "large.ll", SAMPLES) for n in (1, 2, 5)]
    assert outputs[0]
    assert outputs == outputs[:1] * 3


def test_other_forms_of_one_module():
    def outline(path):
        found = rows("symbols", path)
        return [(row["name"], row.get("instructions"), row["line"]) for row in found]

    saved = b"\xef\xbb\xbf" + MODULE.replace(b"\n", b"\r\n").rstrip()
    write({"SAVED.LL": saved, "a.ll.gz": gzip.compress(MODULE), "a.tar": tar_of({"a.ll": MODULE})})
    for path in ("SAVED.LL", "a.ll.gz", "a.tar"):
        assert outline(path) == outline("a.ll")
    write({"a.bc": piped("llvm-as-22", MODULE)})
    assert sorted(names("a.bc")) == sorted(names("a.ll"))


def test_a_real_pass_log():
    command = [tool("opt-22"), "-passes=function(loop(indvars)),globaldce", "-print-after-all"]
    sample = SAMPLES / "cxx-debug-info.ll"
    done = subprocess.run([*command, "-o", os.devnull, sample], capture_output=True, check=True)
    lines = done.stderr.splitlines()
    starts = [n for n, line in enumerate(lines, 1) if line.startswith(b"define ")]
    found = rows("symbols", "--kind=function", "--defined", "-", input=done.stderr)
    assert [row["line"] for row in found] == starts
    assert len(starts) > 4
    assert all(done.stderr[row["offset"] + row["length"] - 2 :][:2] == b"\n}" for row in found)
