import json
import re
from collections import Counter

from harness import SAMPLES, lltok, tokens, totals, write


def test_json_counts_errors_but_not_unknown_words():
    write({"a.ll": b"ret ret oops ? ; c\n", "b.ll": b"", "c.ll": b'"open'})
    assert json.loads(lltok("stats", "--format", "json", ".").stdout) == {
        "files": 3,
        "bytes": 24,
        "tokens": 5,
        "errors": 2,
        "kinds": {"ret": 2, "plain-word": 1, "error-stray-byte": 1, "error-unclosed-string": 1},
    }


def test_counts_are_those_of_dump():
    found = totals(SAMPLES)
    assert found["kinds"] == Counter(kind for _, kind, _ in tokens(SAMPLES))
    assert found["bytes"] == sum(path.stat().st_size for path in SAMPLES.glob("*.ll"))


def test_text_has_totals_throughput_and_a_chart():
    lines = lltok("stats", "-", input=b"ret ret add " * 1000).stdout.decode().splitlines()
    assert re.fullmatch(r"time +[\d.]+ s, \d+ MB/s, [\d.]+ million tokens/s", lines.pop(4))
    assert [" ".join(line.split()) for line in lines] == [
        "files 1",
        "bytes 12,000",
        "tokens 3,000",
        "errors 0",
        "",
        "commonest kinds (2 of 2)",
        "ret 2,000 66.7% " + "#" * 30,
        "add 1,000 33.3% " + "#" * 15,
    ]


def test_the_chart_is_limited_to_the_commonest():
    text = lltok("stats", SAMPLES).stdout.decode()
    assert f"(20 of {len(totals(SAMPLES)['kinds'])})" in text
    assert text.count("% #") == 20


def test_an_empty_input_has_no_chart():
    lines = lltok("stats", "-", input=b"").stdout.decode().splitlines()
    assert [line.split()[0] for line in lines] == ["files", "bytes", "tokens", "errors", "time"]


def test_totals_cover_what_could_be_read():
    assert totals("absent", "-", input=b"ret", status=2)["files"] == 1
    assert lltok("stats", "absent", status=2).stdout == b""
