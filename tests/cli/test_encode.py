"""encode and decode."""

import gzip
import hashlib
import json
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import xxhash
from harness import CASES, PROGRAM, ROOT, SAMPLES, lltok, piped, rows, tool, write

FILES = ["documents.jsonl", "ids.npy", "manifest.json", "offsets.npy"]
COMPILED = sorted(SAMPLES.glob("c*.ll"))
FUNCTIONS = ["--unit", "function", "--normalize"]
OPTIONS = [[], ["--mode", "kinds"], ["--normalize"], ["--unit", "function"], FUNCTIONS]


def encode(*arguments, folder="out", **options):
    lltok("encode", "--force", "-o", folder, *arguments, **options)
    return documents(folder)


def documents(folder="out"):
    ids, offsets = (np.load(f"{folder}/{name}.npy", mmap_mode="r") for name in ("ids", "offsets"))
    found = [json.loads(line) for line in Path(folder, "documents.jsonl").read_text().splitlines()]
    assert (ids.dtype, offsets.dtype) == (np.uint16, np.uint64)
    assert (len(offsets), offsets[0], offsets[-1]) == (len(found) + 1, 0, len(ids))
    for row, start, end in zip(found, offsets, offsets[1:], strict=False):
        assert row.get("ids", end - start) == end - start
        row["ids"] = ids[start:end].tobytes()
        assert row["hash"] == xxhash.xxh3_128_hexdigest(row["ids"])
    return found


def manifest(folder="out"):
    return json.loads(Path(folder, "manifest.json").read_text())


def contents(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def listing(folder="."):
    return sorted(path.name for path in Path(folder).iterdir())


def test_the_folder_explains_itself():
    write({"a.ll": b"ret i8 %a ; c\n", "empty.ll": b""})
    first, empty = encode("a.ll", "empty.ll")
    assert listing("out") == FILES
    assert (first["source"], first["name"], empty["ids"]) == ("a.ll", None, b"")
    facts = manifest()
    vocabulary = facts.pop("vocabulary")
    assert facts == {
        "format_version": 1,
        "lltok_version": lltok("--version").stdout.split()[1].decode(),
        "normal_form": 3,
        "bitcode_printers": [],
        "edition": 1,
        "options": {"mode": "full", "unit": "module", "normalize": False, "dedup": False},
        "documents": 2,
        "ids": 6,
        "duplicates": 0,
        "failed_inputs": 0,
    }
    entries = [vocabulary[number] for number in np.load("out/ids.npy")]
    assert entries == ["ret", "i8", "<local-name>", "<0x25>", "<0x61>", "<line-break>"]
    assert vocabulary[0] == "<pad>"
    assert len(set(vocabulary)) == len(vocabulary)


def test_kinds_mode_is_one_id_a_token():
    numbers = {row["name"]: row["number"] for row in rows("kinds")}
    encode("--mode", "kinds", COMPILED[0])
    expected = [numbers[row["kind"]] for row in rows("dump", COMPILED[0])]
    assert np.load("out/ids.npy").tolist() == expected
    assert lltok("decode", "out").stdout.startswith(b"source_filename = <string-literal>")


@pytest.mark.parametrize("path", [*COMPILED, CASES / "outline/hazards.ll"], ids=lambda p: p.name)
def test_llvm_reads_decoded_text_as_the_same_module(path):
    encode(path)
    texts = [path.read_bytes(), lltok("decode", "out").stdout]
    original, decoded = (piped("llvm-dis-22", piped("llvm-as-22", text)) for text in texts)
    assert decoded == original


@pytest.mark.parametrize("source", ["histogram.c", "shapes.cpp"])
def test_names_and_debug_information_leave_hashes_alone(source):
    def hashes(*flags):
        path = ROOT / "corpus/sources" / source
        text = subprocess.check_output([tool("clang-22"), "-S", "-emit-llvm", "-o-", *flags, path])
        return [(row["name"], row["hash"]) for row in encode(*FUNCTIONS, "-", input=text)]

    assert hashes("-O0") != hashes("-O2")
    for level in ("-O0", "-O2"):
        plain = hashes(level)
        assert hashes(level, "-g", "-fno-discard-value-names") == plain


@pytest.mark.parametrize("options", OPTIONS, ids=" ".join)
def test_dedup_keeps_the_first_at_any_number_of_threads(options):
    texts = [path.read_bytes() for path in COMPILED]
    large = b"".join(texts) * 12
    write({"in/1.ll": large, "in/2.ll": texts[0], "in/3.ll": large, "in/4.ll": texts[1]})
    everything = encode(*options, "-j1", "in")
    first = {}
    for row in everything:
        first.setdefault(row["hash"], row)
    assert 1 < len(first) < len(everything)
    for threads in ("-j1", "-j4"):
        assert encode(*options, "--dedup", threads, "in") == list(first.values())
        assert manifest()["duplicates"] == len(everything) - len(first)
    assert encode(*options, "-j4", "in") == everything


def test_a_module_without_functions_gives_an_empty_folder():
    assert encode(*FUNCTIONS, "-", input=b"@g = global i8 0") == []
    assert lltok("decode", "out").stdout == b""


def test_an_existing_folder_is_kept_without_force():
    encode(COMPILED[0])
    before = contents("out")
    assert b"--force" in lltok("encode", "-o", "out", COMPILED[1], status=2).stderr
    lltok("encode", "--force", "-o", "out", COMPILED[1], "missing.ll", status=2)
    assert contents("out") == before
    assert encode(COMPILED[1], folder="out/")[0]["source"] == str(COMPILED[1])
    assert listing() == ["out"]


def test_force_destroys_nothing_but_earlier_results():
    write({"out/a.ll": b"ret\n", "file": b"mine"})
    Path("link").symlink_to("out")
    for folder in ("out", "link", "."):
        assert len(encode("out", folder=folder)) == 1
    assert listing("out") == ["a.ll", *FILES]
    assert Path("link").is_symlink()
    lltok("encode", "--force", "-o", "file", "out", status=2)
    assert Path("file").read_bytes() == b"mine"


@pytest.mark.parametrize("options", [[], FUNCTIONS], ids=" ".join)
def test_a_damaged_input_costs_only_itself(options):
    huge = b"define void @f() {\n" + b"".join(b"  %%%d = fneg half 0.0\n" % n for n in range(10**5))
    write({"cut.ll.gz": gzip.compress(huge + b"}")[:-9000]})
    done = lltok("encode", *options, "-o", "out", COMPILED[0], "cut.ll.gz", COMPILED[1], status=2)
    assert b"cut.ll.gz" in done.stderr
    assert documents() == encode(*options, *COMPILED[:2], folder="sound")
    assert manifest()["failed_inputs"] == 1


def test_a_function_that_ends_just_before_a_fault_is_kept():
    write(
        {"cut.ll.gz": gzip.compress(b"define void @f() { ret void }\n") + gzip.compress(b"")[:12]}
    )
    lltok("encode", *FUNCTIONS, "-o", "out", "cut.ll.gz", status=2)
    assert [row["name"] for row in documents()] == ["f"]


def test_nothing_is_left_by_a_full_disk_or_bad_usage(monkeypatch):
    # A failed write ends the process at once, so a thread that has finished is never joined.
    monkeypatch.setenv("TSAN_OPTIONS", "report_thread_leaks=0")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    for path in COMPILED[:2]:
        assert b"out: " in lltok("encode", "-o", "out", path, status=2, preexec_fn=limit).stderr
    for arguments in ([], ["-o", "out", "--unit", "line"], ["-o", "no/such/out"]):
        lltok("encode", *arguments, COMPILED[0], status=2)
    lltok("encode", "-o", "out", "missing.ll", status=2)
    assert listing() == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_kill_leaves_no_folder(number):
    with subprocess.Popen([PROGRAM, "encode", "-o", "out", "-"], stdin=subprocess.PIPE) as process:
        process.stdin.write(COMPILED[1].read_bytes() * 100)
        process.stdin.flush()
        while not listing():
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait() == -number
    assert [name[:7] for name in listing()] == ([".lltok-"] if number == signal.SIGKILL else [])
    lltok("encode", "-o", "out", COMPILED[0])


def flip(at):
    return lambda data: data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def swap(old, new):
    return lambda data: data.replace(old, new, 1)


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("manifest.json", swap(b'"format_version": 1', b'"format_version": 3'), "newer"),
        ("manifest.json", swap(b'"edition": 1', b'"edition": 9'), "newer"),
        ("manifest.json", swap(b'"ret"', b'"rot"'), "vocabulary"),
        ("manifest.json", swap(b'"ids"', b'"odds"'), "damaged"),
        ("manifest.json", lambda data: data[:500], "damaged"),
        ("ids.npy", lambda data: data[:-2], "cut short"),
        ("ids.npy", lambda data: data + b"\0\0", "longer"),
        ("ids.npy", lambda data: data[:-2] + b"\xff\xff", "outside the vocabulary"),
        ("ids.npy", swap(b"<u2", b"<i2"), "header"),
        ("ids.npy", flip(1000), "hash"),
        ("offsets.npy", flip(143), "offsets"),
        ("offsets.npy", lambda data: b"", "header"),
        ("documents.jsonl", lambda data: data[: data.index(b"\n") + 1], "fewer lines"),
        ("documents.jsonl", lambda data: data * 2, "more lines"),
        ("documents.jsonl", flip(0), "line 1"),
        ("documents.jsonl", None, "No such file"),
    ],
)
def test_decode_refuses_damage(name, damage, cause):
    encode(*COMPILED)
    path = Path("out", name)
    if damage:
        path.write_bytes(damage(path.read_bytes()))
    else:
        path.unlink()
    done = lltok("decode", "out", status=2)
    assert done.stdout == b""
    assert done.stderr.startswith(f"lltok: out/{name}: ".encode())
    assert cause.encode() in done.stderr


def test_decode_reads_files_that_were_saved_again_and_never_writes_over_them():
    encode(*COMPILED)
    expected = lltok("decode", "out").stdout
    for name in ("ids.npy", "offsets.npy"):
        np.save(f"out/{name}", np.load(f"out/{name}"))
    for path in (Path("out/manifest.json"), Path("out/documents.jsonl")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    lltok("decode", "out", "-o", "out/ids.npy", status=2)
    assert lltok("decode", "out").stdout == expected


def test_a_folder_of_format_1_is_read():
    stored = ROOT / "tests/golden/encoded-1"
    assert lltok("decode", stored).stdout == stored.with_suffix(".ll").read_bytes()
    encode(*FUNCTIONS, "--dedup", ROOT / "tests/golden/old.ll")
    assert manifest().keys() >= manifest(stored).keys()
    assert manifest()["vocabulary"] == manifest(stored)["vocabulary"]
    vocabulary = "\n".join(manifest()["vocabulary"]).encode()
    assert (
        hashlib.sha256(vocabulary).hexdigest()
        == "d9179b5842503d77bd81b5022b86d68673261aba4a2f4bfce9e5d072699c8fc9"
    )
