import os
import re
from pathlib import Path

import pytest
from harness import SAMPLES, lltok, rows, write


def test_help_lists_the_commands_and_each_has_examples():
    overview = lltok("--help").stdout.decode()
    assert lltok(status=2).stderr.decode() == lltok("-h").stdout.decode() == overview
    commands = re.findall(r"^  (\w+) ", overview.split("\n\n")[1], re.MULTILINE)
    assert {"dump", "stats", "check", "kinds"} <= set(commands)
    for command in commands:
        text = lltok(command, "--help").stdout.decode()
        assert f"lltok {command} [FLAGS]" in text
        assert f"lltok {command}" in text.split("Examples:\n")[1]


def test_version_lists_kernels_that_all_agree():
    version, kernels = lltok("--version").stdout.decode().splitlines()
    assert re.fullmatch(r"lltok \d+\.\d+\.\d+", version)
    assert kernels.split()[-2:] == ["portable", "scalar"]
    for kernel in kernels.split()[1:]:
        assert lltok("dump", "--kernel", kernel, SAMPLES).stdout == lltok("dump", SAMPLES).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lex -", "lex: no such command"),
        ("dump", "no input"),
        ("dump --nope -", "--nope: unknown option; try `lltok dump --help`"),
        ("stats --comments -", "--comments: unknown option"),
        ("dump --!#:+ -", "--!#:+: unknown option"),
        ("dump - --format", "--format: missing argument"),
        ("dump --format json -", "--format json: expected text, tsv, csv or jsonl"),
        ("dump --names gcc -", "--names gcc: expected lltok, llvm or llir"),
        ("dump --kernel mmx -", "--kernel mmx: expected "),
        ("dump --edition 99 -", "--edition 99: "),
        ("dump -j0 -", "-j 0: expected a number from 1 to 1024"),
        ("dump -j -1 -", "-j -1: expected"),
        ("dump -j 2x -", "-j 2x: expected"),
        ("dump --max-token-size 3G -", "--max-token-size 3G: expected"),
        ("dump --max-token-size 99999999999999999999 -", "--max-token-size 9"),
        ("dump - a.gz -", "standard input can be read only once"),
        ("dump --files-from - -", "standard input can be read only once"),
        ("dump --output= -", "-o: the name is empty"),
        ("kinds a.ll", "a.ll: unexpected argument"),
        ("\x1b[2J", "\\x1b[2J: no such command"),
    ],
)
def test_bad_usage_gets_one_line(arguments, message):
    done = lltok(*arguments.split(), status=2)
    (line,) = done.stderr.decode().splitlines()
    assert line.startswith(f"lltok: {message}")
    assert done.stdout == b""
    assert os.listdir() == []


def test_flags_go_anywhere_and_a_dash_is_standard_output():
    write({"a.ll": b"; hi"})
    found = rows("dump", "-j2", "a.ll", "--comments", "--edition=1", "-o", "-")
    assert [row["text"] for row in found] == ["; hi"]


@pytest.mark.parametrize("name", ["!#:+", "a!#:+b", "!!#:+!_!"])
@pytest.mark.parametrize("flag", ["-o {}", "-o{}", "--output={}", "-o first --output {}"])
def test_a_value_is_taken_as_it_is(name, flag):
    write({f"in/{name}.ll": b"ret", "in/b.ll": b"br", f"{name}.ll": b"add"})
    lltok("dump", *flag.format(name).split(), "--include", f"{name}.ll", "in", f"{name}.ll")
    assert Path(name).read_bytes() == lltok("dump", f"in/{name}.ll", f"{name}.ll").stdout
    assert set(os.listdir()) == {name, f"{name}.ll", "in"}
