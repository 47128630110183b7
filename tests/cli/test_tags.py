import os
import random
import subprocess
from pathlib import Path

import pytest
from harness import lltok, rows, tool, write

MODULE = b"@a = global i8 0\n"
FORMATS = ["text", "tsv", "csv", "jsonl"]


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize(
    "old",
    [
        MODULE,
        b"\n" + MODULE,
        b";\tversion\t1\n",
        b"define\tvoid\t@f() {\n",
        b"BC\xc0\xde\0",
        b"\0",
        b'{"name":"a package"}\n',
    ],
)
def test_only_a_tags_file_is_replaced(old, form):
    write({"a.ll": old, "b.ll": MODULE})
    os.symlink("a.ll", "link")
    for output in ("a.ll", "link"):
        done = lltok("tags", "--format", form, "-o", output, "b.ll", status=2)
        assert done.stderr.startswith(f"lltok: {output}: not a tags file".encode())
    assert Path("a.ll").read_bytes() == old
    assert sorted(os.listdir()) == ["a.ll", "b.ll", "link"]


@pytest.mark.parametrize(
    "old",
    [
        b"",
        b"main\ta.c\t/^int main() {$/\n",
        b'main\ta.c\t12;"\tf\n',
        b"main\ta.c\t12\r\n",
        b"\xef\xbb\xbf!_TAG_FILE_FORMAT\t2\t//\r\n",
        b"\f\na.c,20\n",
    ],
)
def test_the_tags_of_other_tools_are_replaced(old):
    write({"tags": old, "a.ll": MODULE})
    lltok("tags", "-o", "tags", "a.ll")
    assert Path("tags").read_bytes() == lltok("tags", "a.ll").stdout


def test_each_format_of_our_own_is_replaced():
    write({"a.ll": MODULE})
    for form in [*FORMATS, "text"]:
        lltok("tags", "--format", form, "-o", "tags", "a.ll")
        assert Path("tags").read_bytes() == lltok("tags", "--format", form, "a.ll").stdout


@pytest.mark.parametrize("output", ["tags", "elsewhere/tags"])
@pytest.mark.parametrize("start", [".", "elsewhere"])
def test_vim_opens_the_file_whatever_its_name(output, start):
    generator = random.Random(1)
    signs = [*"$*?[]{}~'\\\" ,!#%&;()|<>^+ab\u00e9", "$NAME"]
    paths = ["$NAME.ll", "${NAME}.ll", "b.ll", "[b].ll", "{b,c}.ll", "?.ll", "*b.ll", "~/b.ll"]
    paths += ["a\\b'.ll", "ab'.ll", "it's.ll", "a~.ll", "~root"]
    paths += [
        "in/{}/{}.ll".format(*("".join(generator.choices(signs, k=size)) for size in (2, 3)))
        for _ in range(100)
    ]
    write({path: f"@f{number} = global i8 0".encode() for number, path in enumerate(paths)})
    write({"elsewhere/b.ll": b""})
    lltok("tags", "-o", output, *paths)
    script = [f"set encoding=utf-8 noswapfile tags={Path(output).resolve()}"]
    for number in range(len(paths)):
        script += [f"tag f{number}", "call writefile([expand('%:p')], 'opened', 'a')"]
    write({f"{start}/script": "\n".join([*script, "qa!"]).encode()})
    subprocess.run(
        [tool("vim"), "-u", "NONE", "-i", "NONE", "-Nnes", "-S", "script"],
        cwd=start,
        env=os.environ | {"NAME": "b"},
        stdin=subprocess.DEVNULL,
        check=True,
    )
    opened = Path(start, "opened").read_text().splitlines()
    assert opened == [str(Path(path).resolve()) for path in paths]


def test_rows_have_the_plain_path():
    write({"$a[1].ll": MODULE})
    assert [row["file"] for row in rows("tags", "$a[1].ll")] == ["$a[1].ll"]
