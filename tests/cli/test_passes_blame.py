"""The questions that `passes` answers beyond what changed: which pass, how to replay it, and where
two logs part."""

import re
from pathlib import Path

import pytest
from harness import lltok, piped, rows, write
from test_passes import FIRST, HOISTED, HOISTED_LOOP, IN_LOOP, LOOP, clang, log


def function(*lines, name="f"):
    body = "".join(f"  {line}\n" for line in lines)
    return f"define i8 @{name}(i8 %x) {{\n{body}}}\n"


NONE = function("ret i8 %x")
ADD = function("%a = add i8 %x, %x", "ret i8 %a")
MUL = function("%a = mul i8 %x, 2", "ret i8 %a")
SHL = function("%a = shl i8 %x, 1", "ret i8 %a")


def runs(*dumps):
    return log(*((f"{name}Pass on f", ir) for name, ir in dumps))


def blamed(pattern, text):
    found = rows("passes", "--blame", pattern, "-", input=text)
    return [(r["pass"], r["run"], r.get("before"), r["after"], r["certain"]) for r in found]


def test_blame_lists_the_runs_that_change_the_number_of_matches():
    text = runs(("A", ADD), ("B", ADD), ("B", MUL), ("C", MUL.replace("%a", "%b")), ("B", SHL))
    assert blamed("mul X, C", text) == [("BPass", 2, 0, 1, True), ("BPass", 3, 1, 0, True)]
    assert blamed("add X, X", text)[0] == ("APass", 1, None, 1, False)
    shown = lltok("passes", "--blame", "shl X, 1", "--diff", "-", input=text).stdout.decode()
    assert shown.startswith("-:21: BPass:3 changed @f: 0 -> 1 match\n")
    assert "+  %a = shl i8 %x, 1\n" in shown


def test_blame_follows_the_aliases_of_the_latest_module():
    def module(target):
        return f"; ModuleID = 'm'\n@a = alias i8 (i8), ptr @{target}\n" + NONE

    call = function("%a = call i8 @a(i8 %x)", "ret i8 %a")
    for target, wanted in ("g", [("BPass", 1, 0, 1, True)]), ("h", []):
        text = log(("APass on [module]", module(target)), ("BPass on f", call))
        done = lltok("passes", "--blame", "call @g(X)", "-", input=text, status=int(not wanted))
        assert bool(done.stdout) == bool(wanted)
        assert not wanted or blamed("call @g(X)", text) == wanted


def test_blame_takes_conditions():
    text = runs(("A", ADD), ("B", MUL), ("C", MUL.replace("2", "3")))
    flags = "--where", "C > 2", "--where", "C < 9", "-"
    found = rows("passes", "--blame", "mul X, C", *flags, input=text)
    assert [row["pass"] for row in found] == ["CPass"]
    assert b"--where:1:1: " in lltok("passes", "--blame", "ret", *flags, status=2).stderr
    assert b"--where needs --blame" in lltok("passes", *flags, status=2).stderr


def test_blame_says_when_it_finds_nothing():
    done = lltok("passes", "--blame", "urem X, Y", "-", input=runs(("A", ADD)), status=1)
    assert b"found no run" in done.stderr
    assert done.stderr.endswith(b"it matches nowhere\n")
    start = b"*** IR Dump At Start ***\ndefine i8 @f(i8 %x) {\n  ret i8 %x\n}\n"
    log = start + b"*** IR Dump After A on f omitted because no change ***\n"
    done = lltok("passes", "--blame", "ret X", "-", input=log, status=1)
    assert done.stderr.endswith(b"it matches from the start\n")


def test_blame_among_loop_passes():
    first, last = ("APass on f", FIRST), ("DPass on f", HOISTED.replace("mul", "shl"))
    changed = (f"CPass on {IN_LOOP}", HOISTED_LOOP.replace("mul", "shl"))
    seen = log(first, (f"BPass on {IN_LOOP}", LOOP), changed, last)
    assert blamed("shl X, Y", seen) == [("CPass", 1, 0, 1, True)]
    assert blamed("shl X, Y", log(first, changed, last)) == [("DPass", 1, 0, 1, False)]


def test_a_loop_alone_does_not_settle_a_condition_on_the_flow():
    first, last = ("APass on f", FIRST), ("DPass on f", HOISTED.replace("mul", "shl"))
    changed = (f"CPass on {IN_LOOP}", HOISTED_LOOP.replace("mul", "shl"))
    seen = log(first, (f"BPass on {IN_LOOP}", LOOP), changed, last)
    assert blamed("shl X, Y where loop_depth(root) < 9", seen) == [("DPass", 1, 0, 1, False)]


@pytest.mark.parametrize("moment", ["Before", "After"])
def test_a_change_in_a_caller_goes_to_the_pass_on_its_callee(moment):
    modules = [
        f"; ModuleID = 'a'\n{f}{function('ret i8 0', name='g')}" for f in (ADD, ADD, MUL, MUL)
    ]
    passes = ["APass on [module]", "BPass on (g)", "CPass on (g)", "DPass on (f)"]
    text = "".join(
        f"; *** IR Dump {moment} {p} ***\n{m}" for p, m in zip(passes, modules, strict=True)
    )
    culprit = "BPass" if moment == "Before" else "CPass"
    assert blamed("mul X, C", text.encode()) == [(culprit, 1, 0, 1, True)]


@pytest.mark.parametrize(
    ("flag", "value", "texts"),
    [
        ("--before", "b", [NONE, MUL]),
        ("--before", "b:2", [MUL]),
        ("--after", "BPass:1", [ADD]),
        ("--before", "a", [""]),
    ],
)
def test_the_function_around_a_run(flag, value, texts):
    text = runs(("A", NONE), ("B", ADD), ("C", MUL), ("B", SHL))
    found = rows("passes", flag, value, "-", input=text)
    assert [row.get("text", "") for row in found] == [each.rstrip() for each in texts]


@pytest.mark.parametrize(
    ("flags", "status", "message"),
    [
        ("--before a:2", 1, "found no run"),
        ("--before a:0", 2, "PASS:N"),
        ("--before :1", 2, "name of a pass"),
        ("--before a --after a", 2, "cannot be combined"),
        ("--standalone", 2, "needs --before or --after"),
        ("--before a --standalone", 2, "add -print-before-all"),
        ("--compare", 2, "needs two logs"),
    ],
)
def test_what_cannot_be_answered(flags, status, message):
    done = lltok("passes", *flags.split(), "-", input=runs(("A", NONE)), status=status)
    assert message in done.stderr.decode()


def body(text, name):
    flags = "--normalize", "--strip", "metadata,attributes"
    return lltok("extract", *flags, name, "-", input=text).stdout


@pytest.mark.parametrize("scope", [["-mllvm", "-print-module-scope"], []], ids=["module", "bare"])
def test_the_run_line_reproduces_the_next_dump(scope):
    clang("a.log", "-print-changed", *scope)
    for name in "sroa:1", "instcombine:1", "reassociate:1":
        asked = "passes", "--function", "sum", "a.log"
        (before,) = rows(*asked, "--before", name, "--standalone")
        (after,) = rows(*asked, "--after", name)
        pipeline = re.match(r"; RUN: opt -passes='(.*)' -S %s\n", before["text"])[1]
        replayed = piped(f"opt-22 -S -passes={pipeline}", before["text"].encode())
        assert body(replayed, "sum") == body(after["text"].encode(), "sum")
        assert body(replayed, "sum") != body(before["text"].encode(), "sum")
        assert ("-print-module-scope" in before["text"]) == (not scope)
        module = lltok(*asked, "--after", name, "--standalone").stdout
        assert body(piped("opt-22 -S", module), "sum") == body(replayed, "sum")


def test_keeping_modules_changes_no_row():
    clang("a.log", "-print-after-all", "-mllvm", "-print-module-scope")
    plain, kept = (rows("passes", "--after", "sroa", *f, "a.log") for f in ([], ["--standalone"]))
    for row in plain + kept:
        del row["text"]
        row.pop("run", None)
    assert plain == kept != []


def parted(old, new):
    write({"old.log": old, "new.log": new})
    found = rows("passes", "--compare", "old.log", "new.log", status=None)
    return [(r["function"], r["pass"], r["run"], "old_line" in r, "line" in r) for r in found]


def test_compare_names_only_the_first_run_that_differs():
    old = runs(("A", ADD), ("B", ADD), ("B", MUL), ("C", MUL))
    assert parted(old, old) == []
    new = runs(("A", ADD), ("B", ADD), ("B", SHL), ("C", NONE))
    assert parted(old, new) == [("f", "BPass", 2, True, True)]
    shown = lltok("passes", "--compare", "old.log", "new.log", status=1).stdout.decode()
    assert shown.startswith("new.log:11: @f first differs after BPass:2, against old.log:11\n")
    assert "-  %a = mul i8 %x, 2\n+  %a = shl i8 %x, 1\n" in shown


def test_compare_is_blind_to_names():
    old = runs(("A", ADD), ("B", MUL))
    assert parted(old, old.replace(b"%a", b"%b")) == []


@pytest.mark.parametrize("rest", [[], [("C", MUL)]], ids=["last", "inner"])
def test_compare_of_pipelines_with_other_passes(rest):
    short = runs(("A", ADD), *((name, ADD) for name, _ in rest))
    long = runs(("A", ADD), ("Idle", ADD), ("B", MUL), *rest)
    assert parted(short, long) == [("f", "BPass", 1, False, True)]
    assert parted(long, short) == [("f", "BPass", 1, True, False)]


def test_compare_of_a_function_that_one_log_lacks():
    one = runs(("A", ADD))
    two = one + log(("APass on g", function("ret i8 0", name="g")))
    assert parted(one, two) == [("g", "APass", 1, False, True)]
    assert parted(two, one) == [("g", "APass", 1, True, False)]


def test_compare_finds_the_pass_that_a_flag_turns_off():
    clang("old.log", "-print-after-all")
    clang("new.log", "-print-after-all", "-fno-unroll-loops")
    found = parted(Path("old.log").read_bytes(), Path("new.log").read_bytes())
    assert ("main", "LoopFullUnrollPass", 1, True, True) in found
    assert not {"odd", "even", "greet", "square"} & {row[0] for row in found}
