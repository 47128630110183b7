"""The options that select documents, in each way to encode; and lltok.load."""

import json
import pickle
import shutil
from pathlib import Path

import harness
import numpy as np
import pytest
from test_bitcode import TEST_SETS, make_test_set
from test_dataset import OTHER_FORMS, families, function, with_normal_form
from test_grep import write_ladder
from test_ray import job, manifest

import lltok

pytest.importorskip("datasets")
pq = pytest.importorskip("pyarrow.parquet")

GOLDEN = harness.ROOT / "tests/golden"
FUNCTIONS = {"unit": "function", "normalize": True}
SPLIT = {"train": 0.6, "valid": 0.2, "test": 0.2}
EVERYTHING = FUNCTIONS | {
    "tokenizer": str(GOLDEN / "tokenizer"),
    "valid_only": True,
    "matching": "call @g(_, _)",
    "min_ids": 200,
    "max_ids": 9000,
    "exclude_like": "held",
    "near_dedup": 0.9,
    "mask_names": True,
    "split": SPLIT,
}
OPTIONS = [
    EVERYTHING,
    FUNCTIONS | {"split": SPLIT},
    FUNCTIONS | {"split": SPLIT, "valid_only": True},
    FUNCTIONS | {"dedup": True, "mask_names": True, "max_ids": 900},
    {"unit": "function", "standalone": True, "edition": 2, "near_dedup": 0.7},
    {"tokenizer": str(GOLDEN / "tokenizer"), "split": SPLIT},
    {},
]


def flags(options):
    for name, value in options.items():
        if isinstance(value, dict):
            value = ",".join(f"{split}={share}" for split, share in value.items())
        yield f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")


def encoded(options, *inputs, folder="out"):
    """The command's rows, with the ids in place of their number."""
    harness.lltok("encode", "--force", *flags(options), "-o", folder, *inputs)
    ids, offsets = np.load(f"{folder}/ids.npy"), np.load(f"{folder}/offsets.npy")
    rows = map(json.loads, Path(folder, "documents.jsonl").read_bytes().splitlines())
    return [row | {"ids": ids[offsets[n] : offsets[n + 1]].tolist()} for n, row in enumerate(rows)]


def module_of(texts):
    """Of functions that lack their `define`."""
    callees = [b"declare void @%b(i32, i64)\n" % name for name in (b"g", b"g1", b"other")]
    return b"".join([*(b"define " + text for text in texts), *callees])


@pytest.fixture(autouse=True)
def _corpus(_in_empty_folder):
    """Families have members in several files, and one is so large that chains are cut short."""
    texts = families(30).split(b"define ")[1:]
    texts += [function(f"m{n}", [*range(12), n // 3, n]).encode()[7:] for n in range(150)]
    texts += [function(f"n{n}", range(n), f"@g{n % 2 or ''}").encode()[7:] for n in range(9)]
    texts += [function("renamed", range(6), "@other").encode()[7:]]
    texts += [text.replace(b"(", b".again(", 1) for text in texts[5:25]]
    for n in range(3):
        harness.write({f"in/{n}.ll": module_of(texts[n::3])})
    harness.write({"in/3.ll": module_of([*texts[:2], b"i8 @wrong() { ret void }"])})
    builds = [function(f"f{n}_0", range(50 * n, 50 * n + 40)).encode()[7:] for n in range(30)]
    harness.write({"in/4.ll": module_of(builds)})
    harness.write({"held.ll": b"".join(b"define " + text for text in texts[:4])})
    encoded(FUNCTIONS | {"tokenizer": GOLDEN / "tokenizer"}, "held.ll", folder="held")


@pytest.mark.parametrize("options", OPTIONS, ids=" ".join)
def test_encode_and_the_table_agree_with_the_command(options):
    assert lltok.read("in", "documents", threads=2, **options).read_all().to_pylist() == encoded(
        options, "in"
    )
    expected = encoded(options, "in/1.ll")
    found = lltok.encode(Path("in/1.ll").read_bytes(), **options)
    fields = ["name", "hash", "instructions", "line", "offset", "length", "split"]
    assert [[d.ids.tolist(), *(getattr(d, field) for field in fields)] for d in found] == [
        [row["ids"], *map(row.get, fields)] for row in expected
    ]


def test_the_table_gives_chosen_columns_and_faults_with_splits():
    options = FUNCTIONS | {"split": SPLIT}
    table = lltok.read(["in", "no.ll"], "documents", columns=["split"], faults="rows", **options)
    rows = table.read_all().to_pylist()
    assert [row["split"] for row in rows if not row["error"]] == [
        row["split"] for row in encoded(options, "in")
    ]
    assert [row["split"] for row in rows if row["error"]] == [None]
    with pytest.raises(ValueError, match="'split'"):
        lltok.read("in", "documents", columns=["split"])


def test_ray_agrees_with_the_command():
    options = EVERYTHING

    def place(row):
        return row["source"], row["offset"]

    expected = encoded(options, "in")
    job(*flags(options), "-o", "shards", "in")
    assert sorted(pq.read_table("shards").to_pylist(), key=place) == expected
    ours, theirs = manifest("shards"), json.loads(Path("out/manifest.json").read_text())
    assert ours.pop("faults") == []
    del theirs["ids"], theirs["failed_inputs"]
    assert ours == theirs
    reasons = ["invalid", "unmatched", "too_short", "excluded", "duplicates", "near_duplicates"]
    assert all(ours[reason] > 0 for reason in reasons)

    loaded = lltok.load("shards", split="test")
    assert sorted(loaded["hash"]) == sorted(r["hash"] for r in expected if r["split"] == "test")
    check_packing(lltok.load("shards", split="test", length=64), loaded["input_ids"], 64)
    assert (
        lltok.encode(Path("in/0.ll").read_bytes(), **options | {"exclude_like": ["shards", "held"]})
        == []
    )

    shard = next(p for p in Path("shards").glob("shard-*") if pq.read_metadata(p).num_rows)
    group = pq.read_metadata(shard).row_group(0)
    ids = next(c for c in group.to_dict()["columns"] if c["path_in_schema"].startswith("ids"))
    data = bytearray(shard.read_bytes())
    data[ids["data_page_offset"] - 1] ^= 1  # The end of the dictionary page.
    Path(shutil.copytree("shards", "damaged"), shard.name).write_bytes(data)
    cause = f"damaged/{shard.name}: damaged: .*checksum"
    with pytest.raises(ValueError, match=cause):
        lltok.load("damaged")
    with pytest.raises(ValueError, match=cause):
        lltok.encode("", **options | {"exclude_like": "damaged"})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"near_dedup": 85}, "similarity"),
        ({"near_dedup": True}, "similarity"),
        ({"split": {"a": 0.5}}, "add up to 0.5"),
        ({"split": {"a b": 1}}, "expected letters"),
        ({"min_ids": 9, "max_ids": 8}, "above"),
        ({"max_ids": 0}, "from 1"),
        ({"mask_names": True}, "needs dedup"),
        ({"standalone": True}, "needs the unit"),
        ({"matching": "addd"}, "pattern:1:1"),
        ({"exclude_like": "held"}, "cannot be compared"),
        ({"exclude_like": "in"}, "no manifest"),
        ({"tokenizer": "in"}, "tokenizer.json"),
    ],
)
def test_wrong_options_are_refused(options, cause):
    with pytest.raises((ValueError, FileNotFoundError), match=cause):
        lltok.encode("", **options)


@pytest.mark.parametrize(("given", "form", "is_comparable"), OTHER_FORMS, ids=str)
def test_a_test_set_of_another_normal_form_is_never_let_through(given, form, is_comparable):
    harness.lltok("encode", "--unit=function", *given, "-o", "test", "held.ll")
    facts = json.loads(Path("test/manifest.json").read_text())
    options = facts["options"] | {"edition": facts["edition"], "exclude_like": "test"}
    with_normal_form("test", form)
    if is_comparable:
        assert lltok.encode(Path("held.ll").read_bytes(), **options) == []
    else:
        with pytest.raises(ValueError, match=r"normal form differs.*encode the test set again"):
            lltok.encode("", **options)


@pytest.mark.parametrize("name", ["encoded-1", "ray-1", "encoded-2", "ray-2"])
def test_what_was_stored_in_normal_form_1_is_refused_as_a_test_set(name):
    with pytest.raises(ValueError, match="normal form differs"):
        lltok.encode("", **FUNCTIONS, exclude_like=GOLDEN / name)


@pytest.mark.parametrize(("arguments", "record", "allowed"), TEST_SETS, ids=str)
def test_a_test_set_that_was_printed_otherwise_is_refused(arguments, record, allowed):
    make_test_set(arguments, record)
    for flags in [], ["--llvm-dis", "./22"]:
        options = {"exclude_like": "test", "llvm_dis": flags[1] if flags else None}
        if flags in allowed:
            assert len(lltok.read("a.bc", "documents", **options).read_all()) == 0
        else:
            with pytest.raises(ValueError, match="printed otherwise"):
                lltok.read("a.bc", "documents", **options)
    if [] not in allowed:
        with pytest.raises(ValueError, match="printed otherwise"):
            lltok.encode("", exclude_like="test")


def test_a_test_set_that_changes_is_read_again():
    text = Path("in/0.ll").read_bytes()
    assert lltok.encode(text, **FUNCTIONS, exclude_like="held") != []
    encoded(FUNCTIONS, "in/0.ll", folder="held")
    assert lltok.encode(text, **FUNCTIONS, exclude_like="held") == []


def is_mapped(address, path):
    lines = Path("/proc/self/maps").read_text().splitlines()
    ranges = [line.split()[0].split("-") for line in lines if line.endswith(str(path.resolve()))]
    return any(int(start, 16) <= address < int(end, 16) for start, end in ranges)


def test_load_gives_a_data_set_without_a_copy():
    expected = encoded(EVERYTHING, "in")
    for row in expected:
        row["input_ids"] = row.pop("ids")
    dataset = lltok.load("out")
    assert list(dataset) == expected
    values = dataset.data["input_ids"].chunk(0).values
    assert is_mapped(values.buffers()[1].address, Path("out/ids.npy"))
    assert list(lltok.load("out", split="valid")) == [r for r in expected if r["split"] == "valid"]
    text = harness.rows("decode", "out", "--documents=0")[0]["text"]
    assert lltok.decode(dataset[0]["input_ids"], tokenizer="out") == text
    with pytest.raises(ValueError, match="no split 'dev', only train, valid, test"):
        lltok.load("out", split="dev")


def check_packing(packed, documents, length):
    stream = [id for ids in documents for id in [*ids, packed.separator]]
    assert len(packed) == len(stream) // length > 0
    assert [id for item in packed for id in item["input_ids"]] == stream[: len(packed) * length]
    assert packed[-1]["labels"].tolist() == packed[len(packed) - 1]["input_ids"].tolist()


@pytest.mark.parametrize("length", [7, 1000])
def test_load_packs_sequences(length):
    rows = encoded(EVERYTHING, "in")
    packed = pickle.loads(pickle.dumps(lltok.load("out", split="test", length=length)))
    assert packed.separator == 2
    check_packing(packed, [row["ids"] for row in rows if row["split"] == "test"], length)


@pytest.mark.parametrize("name", ["encoded-1", "ray-1", "encoded-2", "ray-2"])
def test_load_opens_what_was_stored(name):
    documents = lltok.load(GOLDEN / name)["input_ids"]
    texts = {lltok.decode(ids, tokenizer=GOLDEN / name) for ids in documents}
    assert texts >= {row["text"] for row in harness.rows("decode", GOLDEN / "encoded-1")}
    check_packing(lltok.load(GOLDEN / name, length=5), documents, 5)


def test_load_opens_empty_folders_and_those_saved_again():
    encoded(FUNCTIONS | {"min_ids": 10**6, "split": SPLIT}, "in")
    assert len(lltok.load("out", split="test")) == len(lltok.load("out", length=8)) == 0
    shutil.copytree("held", "saved")
    for path in (Path("saved/manifest.json"), Path("saved/documents.jsonl")):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert list(lltok.load("saved")) == list(lltok.load("held"))


@pytest.mark.parametrize(
    ("name", "damage", "cause"),
    [
        ("manifest.json", lambda data: data.replace(b'version": 2', b'version": 3'), "newer"),
        ("manifest.json", lambda data: data.replace(b"ir_end", b"ir_fin"), "lacks the hash"),
        ("ids.npy", lambda data: data[:-2], "damaged"),
        ("offsets.npy", lambda data: data[:-1] + b"\1", "do not rise"),
        ("documents.jsonl", lambda data: data * 2, "8 documents, and not 4"),
        ("documents.jsonl", lambda data: data[:-9], "damaged"),
    ],
)
def test_load_refuses_damage(name, damage, cause):
    path = Path("held", name)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        lltok.load("held")


def test_a_test_set_that_is_empty_or_has_gaps_is_not_taken_in_silence():
    text = "define void @f() { ret void }"
    Path("none.ll").write_text("declare void @f()")
    Path("one.ll").write_text(text)
    harness.lltok("encode", "--unit=function", "-o", "empty", "none.ll")
    with pytest.raises(ValueError, match="holds no documents"):
        lltok.encode(text, unit="function", exclude_like="empty")
    harness.lltok("encode", "--unit=function", "-o", "gaps", "one.ll", "missing.ll", status=2)
    with pytest.warns(UserWarning, match="lacks inputs"):
        assert lltok.encode(text, unit="function", exclude_like="gaps") == []


def test_a_pattern_that_fits_in_too_many_ways_is_an_error():
    write_ladder("%r = sub i8 %a69, %z")
    pattern = "sub (" + "add (" * 60 + "add X, _" + "), _" * 60 + "), X"
    with pytest.raises(ValueError, match=r"^the pattern fits a function in too many ways"):
        lltok.encode(Path("ladder.ll").read_text(), matching=pattern)
    with pytest.raises(
        ValueError, match=r"^ladder\.ll: the pattern fits a function in too many ways"
    ):
        lltok.read("ladder.ll", "documents", matching=pattern).read_all()
