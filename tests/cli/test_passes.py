import json
import random
import re
import subprocess
from pathlib import Path

import pytest
from harness import SAMPLES, lltok, rows, tool, write

SOURCE = b"""
int puts(const char *);
static int square(int x) { return x * x; }
static int greet(int a, int b) { return a + puts("hi"); }
int even(int);
int odd(int n) { return n ? even(n - 1) : 0; }
int even(int n) { return n ? odd(n - 1) : 1; }
int sum(int *a, int n, int k) {
    int s = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            s += square(a[j]) * (k * 3 + 1);
    return s;
}
int main(int c, char **v) {
    int z[8];
    for (int i = 0; i < 8; i++)
        z[i] = i * c;
    return greet(sum(z, 8, c), 2);
}
"""

FIRST = """define i32 @f(i32 %0, i32 %1) #0 {
  br label %3

3:
  %4 = phi i32 [ 0, %2 ], [ %6, %3 ]
  %5 = mul i32 %0, %1, !note !1
  %6 = add i32 %4, %5
  br i1 undef, label %3, label %7

7:
  ret i32 %6
}
"""
LOOP = """
; Preheader:
  br label %3

; Loop:
3:
  %4 = phi i32 [ 0, %2 ], [ %6, %3 ]
  %5 = mul i32 %0, %1, !note !7
  %6 = add i32 %4, %5
  br i1 undef, label %3, label %7

; Exit blocks
7:
  ret i32 %6
"""
HOISTED_LOOP = """
; Preheader:
  %3 = mul i32 %0, %1, !note !7
  br label %4

; Loop:
4:
  %5 = phi i32 [ 0, %2 ], [ %6, %4 ]
  %6 = add i32 %5, %3
  br i1 undef, label %4, label %7

; Exit blocks
7:
  ret i32 %6
"""
HOISTED = "define i32 @f(i32 %0, i32 %1) #0 {" + re.sub(r"\n; [A-Z].*", "", HOISTED_LOOP) + "}\n"
IN_LOOP = "loop %3 in function f"


def log(*dumps, moment="After"):
    return "".join(f"; *** IR Dump {moment} {title} ***\n{ir}" for title, ir in dumps).encode()


LOG = log(
    ("APass on f", FIRST),
    (f"BPass on {IN_LOOP}", LOOP),
    (f"LICMPass on {IN_LOOP}", HOISTED_LOOP),
    ("CPass on f", HOISTED),
    ("InstCombinePass on f", HOISTED.replace("add", "add nsw")),
)


def changes(*arguments, **options):
    found = rows("passes", *arguments, **options)
    return [(row["pass"], row["function"]) for row in found if row["changed"]]


def compile_to_log(name, *command):
    write({"a.c": SOURCE})
    with open(name, "wb") as file:
        subprocess.run([tool(command[0]), *command[1:]], stderr=file, check=True)
    return Path(name).read_text()


def clang(name, flag, *more):
    flags = ["-O2", "-S", "-emit-llvm", *more, "-mllvm", flag]
    return compile_to_log(name, "clang-22", *flags, "a.c")


def test_a_loop_pass_gets_its_own_change():
    assert [
        (row["pass"], row["line"], row["changed"], row["certain"], row["instructions"])
        for row in rows("passes", "-", input=LOG)
    ] == [
        ("APass", 1, False, False, 6),
        ("BPass", 14, False, True, 6),
        ("LICMPass", 29, True, True, 6),
        ("CPass", 44, False, False, 6),
        ("InstCombinePass", 57, True, True, 6),
    ]


@pytest.mark.parametrize(
    "text", [LOG, b"\xef\xbb\xbf" + LOG.replace(b"\n", b"\r\n"), LOG.replace(b"\n", b"\r\n", 9)]
)
def test_diffs(text):
    assert lltok("passes", "--diff", "-U0", "-", input=text).stdout.decode().splitlines() == [
        "-:1: APass first shows @f: 6 instructions",
        "-:29: LICMPass changed a loop of @f",
        "@@ -16,0 +32,1 @@ @f",
        "+  %3 = mul i32 %0, %1, !note !7",
        "@@ -22,1 +37,0 @@ @f",
        "-  %5 = mul i32 %0, %1, !note !7",
        "-:57: InstCombinePass changed @f: 6 -> 6 instructions",
        "@@ -51,1 +64,1 @@ @f",
        "-  %6 = add i32 %5, %3",
        "+  %6 = add nsw i32 %5, %3",
        "-: 2 of 5 runs made a change; the log leaves 2 in doubt",
    ]


def test_a_change_of_names_alone_has_a_diff_too():
    text = log(("APass on f", FIRST), ("NamerPass on f", FIRST.replace("%6", "%b")))
    assert b"\n+  %b = add i32" in lltok("passes", "--diff", "-", input=text).stdout


def test_numbers_that_another_function_moves_are_no_change():
    other, moved = FIRST.replace("@f", "@g"), FIRST.replace("!1", "!2").replace("#0", "#1")
    text = log(
        ("A on g", other),
        ("A on f", FIRST),
        ("B on g", other.replace("mul", "sub")),
        ("B on f", moved),
        ("C on f", moved.replace("!2", "!3")),
    )
    assert changes("-", input=text) == [("B", "g"), ("C", "f")]


def test_a_dump_before_a_pass_shows_the_work_of_the_one_before():
    text = log(("A on f", FIRST), ("B on f", HOISTED), ("C on f", HOISTED), moment="Before")
    assert [(r["pass"], r["changed"], r["certain"]) for r in rows("passes", "-", input=text)] == [
        ("A", True, True),
        ("B", False, True),
        ("C", False, False),
    ]


def test_modules_gain_and_lose_functions():
    start, other = "; ModuleID = 'a'\n@v = global i32 0\n", FIRST.replace("@f", "@g")
    text = log(
        ("A on [module]", start + FIRST),
        ("B on [module]", start + FIRST + other),
        ("C on [module]", start + other),
        ("D on [module]", start.replace("global", "constant") + other),
        ("E on [module]", start.replace("'a'", "'b'") + HOISTED),
    )
    output = b"; ModuleID = 'b'\n" + FIRST.encode()
    assert changes("-", input=text + output) == [("B", "g"), ("C", "f"), ("D", "[module]")]


@pytest.mark.parametrize("name", ["InstCombinePass", "instcombine", "inst-combine"])
def test_after_prints_the_function(name):
    output = lltok("passes", "--after", name, "--function", "@f", "-", input=LOG).stdout.decode()
    assert output == f"; -:57: @f after InstCombinePass\n{HOISTED.replace('add', 'add nsw')}\n"


def test_after_a_loop_pass_prints_what_the_log_has():
    assert FIRST.encode() in lltok("passes", "--after", "b", "-", input=LOG).stdout
    assert b"only this loop" in lltok("passes", "--after", "licm", "-", input=LOG).stdout


@pytest.mark.parametrize(
    ("flag", "message"), [("--function", "found no function"), ("--after", "found no run")]
)
def test_a_name_that_is_not_there(flag, message):
    assert message in lltok("passes", flag, "x", "-", input=LOG, status=1).stderr.decode()


def test_a_module_is_no_log():
    assert b"found no dump" in lltok("passes", SAMPLES / "c-optimized.ll", status=2).stderr


def test_a_function_that_is_cut_short_is_no_change():
    done = lltok("passes", "-", input=log(("A on f", FIRST), ("B on f", FIRST[:70])))
    assert b"line 15: this function is cut short" in done.stderr
    assert b"B changed" not in done.stdout


def test_a_loop_that_is_cut_before_its_blocks_harms_nothing():
    text = log(("A on f", FIRST), (f"B on {IN_LOOP}", "; Preheader:\n" + FIRST))
    assert changes("-", input=text) == []
    assert len(rows("instructions", "-", input=text)) == 12


def test_several_logs_give_the_same_on_any_number_of_threads():
    write({f"logs/{i}.log": LOG * (1 + i % 4 * 100) for i in range(40)})
    outputs = {lltok("passes", "--diff", f"-j{count}", "logs").stdout for count in (1, 4)}
    assert len(outputs) == 1
    assert outputs.pop().count(b"runs made a change") == 40


@pytest.mark.parametrize("flags", [[], ["-g", "-fno-discard-value-names"]])
def test_every_kind_of_log_names_what_print_changed_names(flags):
    text = clang("changed.log", "-print-changed", *flags)
    named = re.findall(
        r"^\*\*\* IR Dump After (\S+) on (?!.* omitted)(?:loop .* )?(\S+) ", text, re.M
    )
    passes = {name for name, _ in named} | set(re.findall(r"IR Pass (Loop\w+) invalidated", text))
    expected = changes("changed.log")
    assert {name for name, _ in expected} == passes
    assert [pair for pair in named if pair[1] == "sum"] == [
        pair for pair in expected if pair[1] == "sum" and pair in named
    ]
    # With debug information, dumps of whole modules are too slow to print.
    for more in [], ["-mllvm", "-print-before-all" if flags else "-print-module-scope"]:
        clang("after.log", "-print-after-all", *flags, *more)
        found = changes("after.log")
        if "-print-module-scope" in more:  # Only that shows what a pass does outside its functions.
            for emptied in "square", "greet":
                found.remove(("InlinerPass", emptied))
        assert found == expected
    for flag in "-print-before-all", "-print-changed=quiet":
        clang("other.log", flag, *flags)
        assert (
            changes("--function", "sum", "other.log")[-30:]
            == [pair for pair in expected if pair[1] == "sum"][-30:]
        )


def test_the_legacy_manager_and_machine_ir():
    clang("clang.log", "-print-changed")
    compile_to_log("llc.log", "llc-22", "-print-after-all", "a.ll")
    done = lltok("passes", "llc.log")
    assert re.fullmatch(rb"lltok: llc.log: note: skipped \d+ dumps of machine IR\n", done.stderr)
    assert ("Loop Strength Reduction (loop-reduce)", "sum") in changes("llc.log")
    assert not [name for name, _ in changes("llc.log") if "Verifier" in name]
    assert b"@sum after Loop" in lltok("passes", "--after", "loop-reduce", "llc.log").stdout
    compile_to_log("machine.log", "llc-22", "-print-changed", "a.ll")
    assert b"all its dumps are of machine IR" in lltok("passes", "machine.log", status=2).stderr


def test_a_loop_is_not_credited_to_the_function_before_its_own():
    clang("clang.log", "-print-changed")

    def functions_with_loops(passes):
        compile_to_log("llc.log", "llc-22", f"-print-after={passes}", "a.ll")
        done = lltok("passes", "--format", "jsonl", "llc.log")
        found = map(json.loads, done.stdout.splitlines())
        return {row["function"] for row in found if "loop" in row}, b"called `?`" in done.stderr

    assert functions_with_loops("loop-reduce") == ({"?"}, True)
    assert functions_with_loops("loop-reduce,codegenprepare") == ({"?"}, True)
    named, warns = functions_with_loops("loop-reduce,loop-simplify")
    assert "sum" in named
    assert "?" not in named
    assert not warns


def test_a_log_of_diffs_is_refused():
    tool("diff")
    clang("a.log", "-print-changed=diff")
    assert b"use plain -print-changed" in lltok("passes", "a.log", status=2).stderr


@pytest.mark.parametrize("start", ["", "; "])
def test_a_log_that_is_cut_after_a_banner_is_not_taken_for_diffs(start):
    whole = f"{start}*** IR Dump After A on f ***\n{FIRST}{start}*** IR Dump After B on f ***"
    for rest in "", "\n", "\n; Function Attrs: nounwind\n", "\n\n; Preheader:\n", "\ndefi":
        said = lltok("passes", "-", input=(whole + rest).encode()).stderr
        assert b"cut short" in said
        assert b"-print-changed" not in said


def test_damaged_logs_are_survived():
    chance = random.Random(3)
    lines = (LOG + log(("M on [module]", "; ModuleID = 'a'\n" + FIRST))).splitlines(keepends=True)
    for case in range(300):
        damaged = [
            line if chance.random() < 0.9 else chance.choice(lines)[: chance.randrange(70)]
            for line in lines
        ]
        text = b"".join(damaged).replace(b"After", b"Before", case % 4)
        write({f"logs/{case}.log": log(("A on f", FIRST)) + text})
    assert lltok("passes", "--diff", "logs").stdout.count(b"first shows @f") >= 300
