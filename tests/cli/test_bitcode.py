"""Bitcode is read wherever builds leave it, and goes to llvm-dis only if need be."""

import gzip
import json
import os
import shlex
import struct
import subprocess
from pathlib import Path

import pytest
from harness import CASES, SAMPLES, lltok, piped, rows, tar_of, tool, totals, write

STORED = CASES / "bitcode"
NO_TOOLS = {"env": os.environ | {"PATH": "."}}
OBJECTS = ["elf.o", "elf-32-big.o", "elf-lto.o", "mach-o.o", "mach-o-32.o", "coff.o", "wasm.o"]


def stored(name):
    return (STORED / name).read_bytes()


def script(name, body):
    write({name: f"#!/bin/sh\n{body}\n".encode()})
    os.chmod(name, 0o755)


def symbols(*arguments, **options):
    return [(row["file"], row["name"]) for row in rows("symbols", *arguments, **options)]


def messages(*arguments, status=2, **options):
    return lltok("symbols", *arguments, status=status, **options).stderr.decode().splitlines()


def library_of(members, thin=False):
    out = b"!<thin>\n" if thin else b"!<arch>\n"
    for name, data in members.items():
        out += f"{name + '/':48}{len(data):<10}`\n".encode()
        out += b"" if thin else data + b"\n" * (len(data) % 2)
    return out


def from_the_future(bitcode):
    """Gives the first block in the module a number that no release has."""
    start = 12 + 4 * struct.unpack_from("<I", bitcode, 8)[0] + 8
    bits = int.from_bytes(bitcode[start : start + 8], "little")
    version_record, block_mark = 3 + 3 * 6, 3
    assert bits >> version_record & 7 == 1
    bits |= 99 << version_record + block_mark
    return bitcode[:start] + bits.to_bytes(8, "little") + bitcode[start + 8 :]


# The text.


@pytest.mark.parametrize("release", range(10, 24))
def test_each_release_is_printed_in_its_own_syntax(release):
    done = lltok("print", STORED / f"llvm-{release}.bc", **NO_TOOLS)
    assert (done.stdout, done.stderr) == (stored(f"llvm-{release}.ll"), b"")


@pytest.mark.parametrize("name", ["c-optimized", "cxx-debug-info", "cxx-named-values"])
def test_a_compilers_module_is_printed_as_llvm_dis_does(name):
    bitcode = piped("llvm-as-22", (SAMPLES / f"{name}.ll").read_bytes())
    assert lltok("print", "-", input=bitcode).stdout == piped("llvm-dis-22", bitcode)


@pytest.mark.parametrize(
    "command",
    ["dump", "symbols", "instructions", "refs f", "refs g7", "extract g9000", "print --normalize"],
)
def test_a_large_module_gives_the_results_of_its_text(command):
    text = b"@a = alias void (), ptr @f\ndefine void @f() {\n  ret void\n}\n"
    for i in range(9001):
        text += b"define void @g%d() !n !{i32 %d} {\n  call void @a()\n  ret void\n}\n" % (i, i)
    bitcode = piped("llvm-as-22", text)
    expected = lltok(*command.split(), "-", input=piped("llvm-dis-22", bitcode)).stdout
    assert expected
    assert lltok(*command.split(), "-", input=bitcode).stdout == expected


# Where it is found.


@pytest.mark.parametrize("name", [*OBJECTS, "wrapped.bc", "summary.bc"])
def test_bitcode_is_found_in_any_container(name):
    data = stored(name)
    write({"f": data, "lib.rlib": library_of({"m.o": data}), "t.tar": tar_of({"m.bc": data})})
    write({"d/thin.a": library_of({"../f": data}, thin=True)})
    found = symbols(
        "f", "lib.rlib", "t.tar", "d/thin.a", "-", input=gzip.compress(data), **NO_TOOLS
    )
    names = ["f", "lib.rlib:m.o", "t.tar:m.bc", "d/thin.a:../f", "-"]
    assert found == [(name, "twice") for name in names]


@pytest.mark.parametrize("flags", ["-Wl,-r -nostdlib", "-shared -nostdlib"])
def test_a_linker_joins_the_modules(flags):
    write({"a.c": b"int a(void) { return 1; }", "b.c": b"int b(void) { return 2; }"})
    command = [tool("clang-22"), "-no-pie", "-fembed-bitcode", *flags.split(), "a.c", "b.c", "-oab"]
    subprocess.run(command, check=True, capture_output=True)
    found = [row for row in symbols("ab") if row[1] in ("a", "b")]
    assert found == [("ab:0", "a"), ("ab:1", "b")]


def test_each_module_of_a_file_is_an_input():
    write({"a.bc": stored("two-modules.bc")})
    assert symbols("a.bc") == [("a.bc:0", "one"), ("a.bc:1", "two")]
    assert symbols("--llvm-dis", tool("llvm-dis-22"), "a.bc") == symbols("a.bc")


def test_each_slice_of_a_universal_file_is_an_input():
    first, second = stored("mach-o.o"), stored("mach-o-32.o")
    slices = [(48, len(first)), (48 + len(first), len(second))]
    head = b"".join(struct.pack(">5I", 0, 0, *each, 0) for each in slices)
    data = struct.pack(">2I", 0xCAFEBABE, 2) + head + first + second
    assert symbols("-", input=data) == [("-:0", "twice"), ("-:1", "twice")]


def test_a_thin_archive_of_llvm_ar():
    write({"d/o/a-name-too-long-for-a-header.o": stored("elf.o"), "d/gone.o": stored("elf.o")})
    members = ["d/o/a-name-too-long-for-a-header.o", "d/gone.o"]
    subprocess.run([tool("llvm-ar-22"), "rcT", "d/thin.a", *members], check=True)
    os.remove("d/gone.o")
    assert symbols("d/thin.a", status=2) == [(f"d/thin.a:{members[0][2:]}", "twice")]
    assert messages("d/thin.a") == ["lltok: d/thin.a:gone.o: No such file or directory"]


def test_an_index_gets_a_note():
    write({"index.bc": stored("index.bc")})
    (line,) = messages("index.bc", status=0)
    assert line == "lltok: index.bc: warning: this is only a ThinLTO index, which holds no IR"


@pytest.mark.parametrize("name", ["native.o", "marker.o"])
def test_native_code_is_a_fault_only_if_it_is_named(name):
    write({"d/a.o": stored(name), "d/b.a": library_of({"a.o": stored(name)})})
    write({"d/c.o": stored("elf.o")})
    assert all("without bitcode" in line for line in messages("d/a.o") + messages("d/b.a"))
    lines = messages("--include", "*.[ao]", "d", status=0)
    assert [line.split(": ")[1:3] for line in lines] == [["d/a.o", "warning"], ["d/b.a", "warning"]]


def test_threads_change_nothing():
    members = {f"{n}.o": stored(f"llvm-{10 + n % 14}.bc") for n in range(200)}
    members |= {"50.o": stored("llvm-22.bc")[:2000], "90.o": stored("two-modules.bc")}
    members |= {"91.o": stored("llvm-22.ll") * 50, "120.o": stored("index.bc")}
    write({"lib.a": library_of(members)})
    one, many = (lltok("instructions", "-j", n, "lib.a", status=2) for n in "15")
    assert one.stderr.count(b"\n") == 2
    assert (one.stdout, one.stderr) == (many.stdout, many.stderr)


# Damage, and llvm-dis.


def test_damage_is_a_fault_with_its_offset_and_no_text():
    names = {f"{size}.bc": stored("llvm-22.bc")[:size] for size in [4, 40, 2000, 4700]}
    names["cut.o"] = stored("elf.o")[:2000]
    write(names)
    done = lltok("print", *names, status=2, **NO_TOOLS)
    assert done.stdout == b""
    for name, line in zip(names, done.stderr.decode().splitlines(), strict=True):
        assert line.startswith(f"lltok: {name}: truncated or corrupt: the ")
        assert 0 < int(line.split(", at offset ")[1]) <= len(names[name])


@pytest.mark.parametrize(
    ("name", "size"), [("llvm-22.bc", 3), ("wrapped.bc", 2), ("wrapped.bc", 3)]
)
def test_a_part_of_the_magic_number_is_a_fault_under_any_name(name, size):
    write({"a": stored(name)[:size]})
    assert messages("a", "-", input=stored(name)[:size]) == [
        f"lltok: {file}: truncated or corrupt: it has only a part of bitcode's magic number"
        for file in "a-"
    ]


@pytest.mark.parametrize("name", ["elf.o", "elf-32-big.o", "elf-lto.o"])
def test_a_compressed_section_is_a_fault_that_gives_the_cure(name):
    objcopy = tool("llvm-objcopy-22")
    subprocess.run([objcopy, "--compress-sections=.llvm*=zlib", STORED / name, "a.o"], check=True)
    (line,) = messages("a.o")
    assert messages("--llvm-dis", tool("llvm-dis-22"), "a.o") == [line]
    assert "the bitcode is compressed" in line
    subprocess.run([objcopy, *shlex.split(line.split("`")[1])[1:], "a.o"], check=True)
    assert symbols("a.o") == [("a.o", "twice")]


def test_what_is_unknown_goes_to_llvm_dis_with_a_note():
    write({"a.bc": from_the_future(stored("llvm-22.bc")), "b.bc": stored("wrapped.bc")})
    (line,) = messages("a.bc", **NO_TOOLS)
    assert line.startswith("lltok: a.bc: unknown block 99 at offset ")
    assert "from LLVM22." in line
    assert "no llvm-dis on PATH" in line

    script("llvm-dis-99", "echo 'declare void @new()'")
    assert symbols("a.bc", "b.bc", **NO_TOOLS) == [("a.bc", "new"), ("b.bc", "twice")]
    (line,) = messages("a.bc", "b.bc", status=0, **NO_TOOLS)
    assert line.startswith("lltok: a.bc: warning: unknown block 99 ")
    assert "printed by ./llvm-dis-99" in line


@pytest.mark.parametrize(("plain_version", "expected"), [(8, b"ten\n"), (11, b"plain\n")])
def test_the_newest_llvm_dis_on_path_is_used(plain_version, expected):
    script("one/llvm-dis-9", "echo nine")
    script("two/llvm-dis-10", "echo ten")
    script("two/llvm-dis", f'[ "$1" = - ] && echo plain || echo LLVM version {plain_version}.0.1')
    bitcode = from_the_future(stored("llvm-22.bc"))
    assert (
        lltok("print", "-", input=bitcode, env=os.environ | {"PATH": "one:two"}).stdout == expected
    )


def test_a_named_llvm_dis_prints_everything():
    name = "$(touch x); 'a.bc"
    write({name: stored("llvm-19.bc"), "b.o": stored("elf.o")})
    done = lltok("print", "--llvm-dis", tool("llvm-dis-22"), name)
    assert done.stdout == piped("llvm-dis-22", stored("llvm-19.bc")) != stored("llvm-19.ll")
    assert symbols("--llvm-dis", "llvm-dis-22", "b.o") == [("b.o", "twice")]
    assert not Path("x").exists()


def test_bitcode_larger_than_any_pipe():
    bitcode = piped(
        "llvm-as-22", b"".join(b"@g%d = global i32 %d\n" % (i, i) for i in range(30000))
    )
    assert totals("--llvm-dis", tool("llvm-dis-22"), "-", input=bitcode)["kinds"]["global"] == 30000


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("./absent", "./absent"),
        ("./dies", "./dies was killed by signal 9"),
        ("./fails", "./fails failed with status 3: first"),
        ("./silent", "./silent finds no module"),
    ],
)
def test_a_failing_llvm_dis_gives_no_text(program, cause):
    write({"a.bc": b"BC\xc0\xde" + bytes(1 << 20)})
    script("dies", "kill -9 $$")
    script("fails", "echo ret; echo first >&2; echo second >&2; exit 3")
    script("silent", "")
    done = lltok("print", "--llvm-dis", program, "a.bc", status=2)
    (line,) = done.stderr.decode().splitlines()
    assert line.startswith("lltok: a.bc: ")
    assert cause in line
    assert "second" not in line
    assert done.stdout == b""


# Training sets.

DIS_21, DIS_22 = ["--llvm-dis", "./21"], ["--llvm-dis", "./22"]
# A test set's inputs and flags, its manifest's record, and the flags of runs that may exclude it.
TEST_SETS = [
    (["a.ll"], [], [[], DIS_22]),
    (["a.bc"], ["lltok"], [[]]),
    (["a.bc", *DIS_22], ["llvm-dis 22"], [DIS_22]),
    (["a.bc", "--llvm-dis", "./llvm-dis-99"], ["llvm-dis"], []),
    (["a.bc", "new.bc"], ["lltok", "llvm-dis"], []),
    (["a.ll.gz"], None, [[], DIS_22]),
    (["a.bc"], None, []),
]


def make_test_set(arguments, record):
    """None makes the manifest one of lltok 1.x."""
    text, bitcode = stored("llvm-22.ll"), stored("llvm-22.bc")
    write({"a.ll": text, "a.ll.gz": gzip.compress(text), "a.bc": bitcode})
    write({"new.bc": from_the_future(bitcode)})
    for name, version in [("21", "21.1.0"), ("22", "22.1.8"), ("llvm-dis-99", "")]:
        script(name, f'[ "$1" = - ] && exec /bin/cat a.ll; echo LLVM version {version}')
    lltok("encode", "-o", "test", *arguments, **NO_TOOLS)
    facts = json.loads(Path("test/manifest.json").read_text())
    if record is None:
        del facts["bitcode_printers"]
        Path("test/manifest.json").write_text(json.dumps(facts))
    assert facts.get("bitcode_printers") == record


@pytest.mark.parametrize(("arguments", "record", "allowed"), TEST_SETS, ids=str)
def test_a_test_set_that_was_printed_otherwise_is_refused(arguments, record, allowed):
    make_test_set(arguments, record)
    for flags in [[], DIS_22] if [] in allowed else [[], DIS_21, DIS_22]:
        done = lltok(
            "encode", "--force", "-oout", "--exclude-like=test", *flags, "a.bc", status=None
        )
        if flags in allowed:
            assert json.loads(Path("out/manifest.json").read_text())["excluded"] == 1
        else:
            assert done.returncode == 2
            assert b"may have been printed otherwise" in done.stderr
