import csv
import io
import random

import pytest
from harness import ROOT, lltok, write

GOLDEN = ROOT / "tests/golden"
SIGNS = tuple("=+-@ \t\r\uff1d\uff0b\uff0d\uff20")


def check_against_tsv(*arguments, **options):
    """The cells of the CSV, which are those of the TSV but for the guards."""
    text, tsv = (
        lltok(*arguments, "--format", form, status=None, **options).stdout.decode()
        for form in ("csv", "tsv")
    )
    assert text.count("\r\n") == text.count("\n") == text.count("\r") > 1
    table = list(csv.reader(io.StringIO(text, newline=""), strict=True))
    assert not [cell for row in table for cell in row if cell.startswith(SIGNS)]
    assert [[cell.removeprefix("'") for cell in row] for row in table] == [
        line.split("\t") for line in tsv.split("\n")[:-1]
    ]
    return table


@pytest.mark.parametrize(
    "command",
    [
        "dump --comments faulty.ll hazards.ll formulas.ll",
        "check faulty.ll",
        "symbols hazards.ll formulas.ll",
        "symbols --top 2 hazards.ll",
        "refs table hazards.ll",
        "extract choose hazards.ll",
        "tags hazards.ll formulas.ll",
        "dag llc.log",
        "dag --failures llc.log",
        "kinds",
    ],
)
def test_each_command(command):
    check_against_tsv(*command.split(), cwd=GOLDEN)


def test_names_like_formulas_are_five_rows_of_text():
    header, *table = check_against_tsv("symbols", "formulas.ll", cwd=GOLDEN)
    assert [len(row) for row in table] == [len(header)] * 5


def test_the_bytes_of_a_row():
    assert lltok("dump", "--format", "csv", "-", input=b'@"a,\n" = -1').stdout == (
        b"file,offset,length,line,column,kind,text\r\n"
        b'"\'-",0,6,1,1,"global-name","\'@""a,\\n"""\r\n'
        b'"\'-",7,1,2,3,"\'=","\'="\r\n'
        b'"\'-",9,2,2,5,"integer-literal","\'-1"\r\n'
    )


def test_any_name():
    generator = random.Random(1)
    alphabet = [sign.encode() for sign in SIGNS] + [bytes([byte]) for byte in b"\"',\\\n\xffab"]
    names = {b"".join(generator.choices(alphabet, k=generator.randint(1, 20))) for _ in range(500)}
    spelled = ("".join(f"\\{byte:02X}" for byte in name) for name in sorted(names))
    write({"=a.ll": "".join(f'@"{name}" = global i8 0\n' for name in spelled).encode()})
    assert len(check_against_tsv("symbols", "=a.ll")) == len(names) + 1
    check_against_tsv("dump", "=a.ll")
