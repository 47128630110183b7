import dataclasses
import json
import os
import subprocess
import warnings

import pytest

import lltok


def dump(name, function, line):
    return (
        f"; *** IR Dump After {name} on {function} ***\n"
        f"define i8 @{function}(i8 %x) {{\n  %a = {line}\n  ret i8 %a\n}}\n"
    )


LOG = (
    dump("APass", "f", "mul i8 %x, 2")
    + dump("APass", "g", "add i8 %x, 2")
    + dump("BPass", "f", "mul i8 %x, 2")
    + dump("BPass", "f", "shl i8 %x, 1")
)


def test_runs_are_the_commands_rows():
    command = [os.environ["LLTOK"], "passes", "--format", "jsonl", "-"]
    lines = subprocess.run(command, input=LOG, capture_output=True, text=True, check=True).stdout
    rows = [json.loads(line) for line in lines.splitlines()]
    runs = lltok.passes(LOG)
    assert len(runs) == 4
    for run, row in zip(runs, rows, strict=True):
        assert row.items() <= (dataclasses.asdict(run) | {"pass": run.name, "file": "-"}).items()
    assert [run.text is not None for run in runs] == [True, True, False, True]


def test_functions_and_blame():
    assert [run.function for run in lltok.passes(LOG, functions="g*")] == ["g"]
    (run,) = lltok.passes(LOG, blame="shl X, C")
    assert (run.name, run.run, run.before, run.after) == ("BPass", 2, 0, 1)
    assert "shl" in run.text
    with pytest.raises(ValueError, match="one pattern"):
        lltok.passes(LOG, blame=["shl X, C", "ret"])


def test_a_log_may_start_with_a_long_module():
    start = "".join(f"declare void @d{n}()\n" for n in range(20_000))
    runs = lltok.passes(start + LOG)
    assert runs == [dataclasses.replace(run, line=run.line + 20_000) for run in lltok.passes(LOG)]


def test_a_text_that_is_no_log():
    with pytest.raises(ValueError, match="found no dump"):
        lltok.passes("declare void @f()\n")


def test_a_function_that_is_cut_short_gets_a_warning():
    with warnings.catch_warnings(record=True, action="always") as warned:
        lltok.passes(LOG[: LOG.rindex("}")])
    assert any("this function is cut short, and was left out" in str(w.message) for w in warned)
