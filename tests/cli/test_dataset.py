"""What encode keeps, drops and splits, and how decode selects documents."""

import itertools
import json
import random
from collections import Counter

import pytest
from harness import lltok, rows, write
from test_encode import COMPILED, FUNCTIONS, documents, encode, listing, manifest

PLACE = ["instructions", "line", "offset", "length"]


def function(name, numbers, callee="@g"):
    body = "".join(f"  call void {callee}(i32 {number}, i64 {number})\n" for number in numbers)
    return f"define void @{name}() {{\n{body}  ret void\n}}\n"


def families(count, members=6, seed=0):
    """Each member of a family is an edit of the one before it. They come in no order."""
    chance = random.Random(seed)
    made = []
    for family in range(count):
        numbers = chance.sample(range(10**6), chance.choice([12, 40, 150]))
        for member in range(members):
            made.append(function(f"f{family}_{member}", numbers))
            numbers = [n if chance.random() > 0.04 else chance.randrange(10**6) for n in numbers]
    chance.shuffle(made)
    return "".join(made).encode()


def names(found):
    return [row["name"] for row in found]


@pytest.fixture
def similar_pairs():
    """The exact similarity of each pair in a.ll that is of one family, the earlier first."""
    write({"a.ll": families(120)})
    encode(*FUNCTIONS, "a.ll", folder="all")
    members = {}
    for row in rows("decode", "all"):
        tokens = row["text"].replace("(", " ( ").replace(")", " ) ").replace(",", " , ").split()
        grams = {tuple(tokens[i : i + 5]) for i in range(len(tokens) - 4)}
        members.setdefault(row["name"].split("_")[0], []).append((row["name"], grams))
    return {
        (first, second): len(a & b) / len(a | b)
        for family in members.values()
        for (first, a), (second, b) in itertools.combinations(family, 2)
    }


@pytest.mark.parametrize("threshold", [0.6, 0.85])
def test_near_dedup_agrees_with_exact_jaccard(similar_pairs, threshold):
    kept = set(names(encode(*FUNCTIONS, "--near-dedup", str(threshold), "a.ll")))
    best = dict.fromkeys(names(documents("all")), 0)
    for (_, later), similarity in similar_pairs.items():
        best[later] = max(best[later], similarity)
    near = {name for name in best if best[name] > threshold + 0.07}
    far = {name for name in best if best[name] < threshold - 0.1}
    assert min(len(near), len(far)) > 100
    assert len(near & kept) <= 0.02 * len(near)
    assert far <= kept
    facts = manifest()
    assert facts["duplicates"] + facts["near_duplicates"] == len(best) - len(kept)


def test_a_split_keeps_near_twins_together(similar_pairs):
    found = encode(*FUNCTIONS, "--split", "train=0.6,test=0.4", "a.ll")
    split = {row["name"]: row.pop("split") for row in found}
    assert found == documents("all")
    twins = [pair for pair, similarity in similar_pairs.items() if similarity >= 0.87]
    assert len(twins) > 200
    assert [(a, b) for a, b in twins if split[a] != split[b]] == []
    assert manifest()["splits"] == Counter(split.values())
    assert 0.3 < manifest()["splits"]["test"] / len(found) < 0.5
    assert names(rows("decode", "out", "--split", "test")) == [
        name for name in split if split[name] == "test"
    ]


def test_a_late_document_joins_two_families():
    texts = []
    for n in range(20):
        numbers = range(1000 * n + 1000, 1000 * n + 1200)
        texts += [(f"a{n}", numbers[:170]), (f"b{n}", numbers[30:]), (f"both{n}", numbers)]

    def splits(chosen):
        text = "".join(function(*each) for each in chosen).encode()
        found = encode(*FUNCTIONS, "--split", "x=0.5,y=0.5", "-", input=text)
        split = {row["name"]: row["split"] for row in found}
        return sum(split[f"a{n}"] != split[f"b{n}"] for n in range(20))

    assert splits(each for each in texts if "both" not in each[0]) >= 5
    assert splits(texts) <= 1


def test_a_test_set_that_is_empty_or_has_gaps_is_not_taken_in_silence():
    write({"none.ll": b"declare void @f()\n", "a.ll": function("f", [1]).encode()})
    command = ["encode", "-q", "--unit=function", "-o"]
    assert b"empty: warning: it holds no documents" in lltok(*command, "empty", "none.ll").stderr
    said = lltok(*command, "out", "--exclude-like=empty", "a.ll", status=2).stderr
    assert b"empty: it holds no documents, so nothing would be excluded" in said
    lltok(*command, "gaps", "a.ll", "missing.ll", status=2)
    assert (
        b"gaps: warning: it lacks" in lltok(*command, "out", "--exclude-like=gaps", "a.ll").stderr
    )


def test_exclude_like_drops_twins_of_a_test_set():
    numbers = range(1000, 1100)
    write(
        {
            "test.ll": function("t", numbers).encode(),
            "a.ll": (
                function("same", numbers)
                + function("near", numbers[2:])
                + function("half", numbers[50:])
                + function("renamed", numbers, "@h")
            ).encode(),
        }
    )
    encode(*FUNCTIONS, "test.ll", folder="test")
    assert names(encode(*FUNCTIONS, "--exclude-like", "test", "a.ll")) == ["half", "renamed"]
    assert manifest()["excluded"] == 2
    assert names(encode(*FUNCTIONS, "--exclude-like", "test", "--mask-names", "a.ll")) == ["half"]
    done = lltok("encode", "--unit=function", "--exclude-like", "test", "-o", "x", "a.ll", status=2)
    assert b"--normalize differs" in done.stderr


def with_normal_form(folder, form):
    """None makes the manifest one that records no versions, as those of 1.0 and 1.1."""
    facts = manifest(folder) | {"normal_form": form}
    if form is None:
        del facts["normal_form"], facts["lltok_version"]
    write({f"{folder}/manifest.json": json.dumps(facts).encode()})


OTHER_FORMS = [
    (["--normalize"], None, False),
    (["--normalize", "--mode=kinds"], None, False),
    (["--normalize"], 99, False),
    (["--standalone"], 99, False),
    (["--normalize", "--edition=2"], None, False),
    (["--standalone"], None, False),
    (["--normalize"], 2, False),
    (["--normalize"], 3, True),
    ([], None, True),
    ([], 99, True),
]


@pytest.mark.parametrize(("options", "form", "is_comparable"), OTHER_FORMS, ids=str)
def test_a_test_set_of_another_normal_form_is_never_let_through(options, form, is_comparable):
    options = ["--unit=function", *options, COMPILED[0]]
    assert encode(*options, folder="test")
    with_normal_form("test", form)
    if is_comparable:
        assert encode(*options, "--exclude-like=test") == []
    else:
        said = lltok("encode", *options, "--exclude-like=test", "-o", "out", status=2).stderr
        assert b"its normal form differs" in said
        assert b"encode the test set again" in said


@pytest.mark.parametrize("options", [FUNCTIONS, [*FUNCTIONS, "--edition=2"]], ids=" ".join)
def test_mask_names_hides_globals_and_types_but_not_intrinsics(options):
    bodies = {
        "first": "alloca %T\n call void @a()\n call void @b()",
        "renamed": 'alloca %"U V"\n call void @c()\n call void @0()',
        "twice": "alloca %T\n call void @a()\n call void @a()",
        "trap": "alloca %T\n call void @a()\n call void @llvm.trap()",
        "nothing": "alloca %T\n call void @a()\n call void @llvm.donothing()",
    }
    text = "".join(f"define void @{n}() {{\n %x = {b}\n ret void\n}}\n" for n, b in bodies.items())
    everything = encode(*options, "--dedup", "-", input=text.encode())
    assert names(everything) == list(bodies)
    del everything[1]
    assert encode(*options, "--dedup", "--mask-names", "-", input=text.encode()) == everything


@pytest.mark.parametrize("flags", [[], ["--normalize"], ["--edition=2"]], ids=" ".join)
@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("call void @NAME()", "sinf"),
        ("call void @NAME()", "remainderl"),
        ("call void @NAME()", '"free"'),
        ("call void @NAME()", "__divti3"),
        ('call void @NAME()\n call void asm "call g", ""()', "g"),
        ('call void asm sideeffect "call g", ""()\n call void @NAME()', "g"),
        ('call void @NAME() "probe-stack"="g"', "g"),
        ('call void @NAME()\n call void @llvm.reloc.none(metadata !"g")', "g"),
    ],
)
def test_mask_names_keeps_a_name_that_means_something(body, name, flags):
    text = "".join(
        f"define void @f{n}() {{\n {body.replace('NAME', callee)}\n call void @h()\n ret void\n}}\n"
        for n, callee in enumerate([name, "one", "other", name])
    )
    options = ["--unit=function", "--dedup", "--mask-names", *flags]
    assert names(encode(*options, "-", input=text.encode())) == ["f0", "f1"]


@pytest.mark.parametrize("unit", ["module", "function"])
def test_results_are_the_same_at_any_number_of_threads(unit):
    write({f"in/{n}.ll": families(40, seed=n % 3) + b"\n" * n for n in range(5)})
    options = ["--unit", unit, "--near-dedup", "0.8", "--mask-names", "--split", "a=0.5,b=0.5"]
    expected = encode(*options, "-j1", "in")
    assert manifest()["duplicates"] + manifest()["near_duplicates"] > 1
    assert encode(*options, "-j4", "in") == expected


def test_documents_that_are_all_alike_leave_one():
    text = "".join(function(f"f{n}", [*range(60), 1000 + n]) for n in range(2000))
    assert names(encode(*FUNCTIONS, "--near-dedup", "0.85", "-", input=text.encode())) == ["f0"]


@pytest.mark.parametrize("options", [[], ["--normalize"], ["--standalone"]], ids=" ".join)
def test_rows_say_where_each_function_is(options):
    write({"a.ll": b"".join(path.read_bytes() for path in COMPILED) * 8})
    expected = [
        [row[field] for field in ["name", *PLACE]]
        for row in rows("symbols", "a.ll")
        if row["kind"] == "function" and row["defined"]
    ]
    found = encode("--unit", "function", *options, "-j4", "a.ll")
    assert [[row[field] for field in ["name", *PLACE]] for row in found] == expected


@pytest.mark.parametrize("options", [[], ["--normalize"], ["--min-ids=1"]], ids=" ".join)
def test_a_row_covers_its_whole_module(options):
    text = b"".join(path.read_bytes() for path in COMPILED) * 12
    write({"a.ll": text})
    instructions = sum(row.get("instructions", 0) for row in rows("symbols", "a.ll"))
    for row in encode(*options, "-j4", "a.ll", "a.ll"):
        assert [row[field] for field in PLACE] == [instructions, 1, 0, len(text)]


@pytest.mark.parametrize("unit", ["module", "function"])
def test_filters(unit):
    everything = encode("--unit", unit, *COMPILED)
    lengths = sorted(len(row["ids"]) // 2 for row in everything)
    least, most = lengths[1], lengths[-2]
    found = encode("--unit", unit, f"--min-ids={least}", f"--max-ids={most}", *COMPILED)
    assert found == [row for row in everything if least <= len(row["ids"]) // 2 <= most]
    assert (manifest()["too_short"], manifest()["too_long"]) == (
        sum(length < least for length in lengths),
        sum(length > most for length in lengths),
    )

    pattern = "fmul X, X"
    matches = {(row["file"], row["function"]) for row in rows("grep", pattern, *COMPILED)}
    matches |= {(file, None) for file, _ in matches}
    expected = [row for row in everything if (row["source"], row["name"]) in matches]
    assert 0 < len(expected) < len(everything)
    assert encode("--unit", unit, "--matching", pattern, *COMPILED) == expected


def test_the_summary_says_what_was_dropped():
    text = (function("a", [1]) + function("b", [1]) + function("c", range(99))).encode()
    arguments = ["encode", *FUNCTIONS, "--dedup", "--force", "-o", "out", "-"]
    lines = lltok(*arguments, "--max-ids=50", input=text).stderr.decode().splitlines()
    assert [" ".join(line.split()) for line in lines if line] == [
        "lltok: out: documents: 1, ids: 31, duplicates dropped: 1",
        "Dropped, of 3 documents",
        "too long 1 33.3%",
        "duplicates 1 33.3%",
        "Ids in a document",
        "16 to 31 1 100.0% " + "#" * 30,
    ]
    assert lltok(*arguments, "--max-ids=50", "-q", input=text).stderr == b""
    assert lltok(*arguments, input=text).stderr == b""


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--near-dedup 85", "similarity"),
        ("--near-dedup nan", "similarity"),
        ("--split train=0.9", "add up to 0.9"),
        ("--split a=0.5,a=0.5", "twice"),
        ("--split a=1,", "expected names"),
        ('--split "=1', "expected names"),
        ("--min-ids 9 --max-ids 8", "above"),
        ("--mask-names", "needs --dedup"),
        ("--matching addd", "add"),
        ("--exclude-like missing", "missing: No such file"),
    ],
)
def test_wrong_options_are_refused(flags, cause):
    done = lltok("encode", *flags.split(), "-o", "out", COMPILED[0], status=2)
    assert cause in done.stderr.decode()
    assert listing() == []


def test_decode_gives_rows_and_selects():
    found = encode(*FUNCTIONS, *COMPILED)
    decoded = rows("decode", "out")
    assert [list(row) for row in decoded] == [["source", "name", "text"]] * len(found)
    assert [(r["source"], r["name"]) for r in decoded] == [(r["source"], r["name"]) for r in found]
    assert "".join(row["text"] for row in decoded).encode() == lltok("decode", "out").stdout
    assert rows("decode", "out", "--documents", "4,0-1") == [decoded[i] for i in (0, 1, 4)]
    chosen = [row for row in decoded if "area" in row["name"] and "debug" in row["source"]]
    assert chosen == rows("decode", "out", "--name", "*area*", "--source", "*debug*") != []
    said = lltok("decode", "out", "--name", "*area*", "--name", "nope").stderr
    assert said == b"lltok: nope: found no document with such a name\n"
    assert b"no document" in lltok("decode", "out", "--split", "test", status=1).stderr
    for wrong in ("", "1-", "2-1", "1,,2", "-1"):
        lltok("decode", "out", f"--documents={wrong}", status=2)


def test_decode_separates_modules():
    write({"a\n.ll": b'@a = global i8 c"\xff"', "b.ll": b"ret void"})
    encode("a\n.ll", "b.ll")
    first, second = rows("decode", "out")
    assert bytes.fromhex(first["text_hex"]) == b'@a = global i8 c"\xff"\n'
    assert second == {"source": "b.ll", "name": None, "text": "ret void\n"}
    lines = lltok("decode", "--headings", "out").stdout.splitlines()
    assert (lines[0], lines[2:]) == (b"; 0: a\\n.ll", [b"", b"; 1: b.ll", b"ret void"])
