"""`functions` means the same wherever it is taken."""

import warnings

import pytest

import lltok

NAMES = ["$s4main3fooyyF", "-[A m:]", "%f", "plain"]
TEXT = "".join(f'define i8 @"{name}"() {{\n  ret i8 0\n}}\n' for name in NAMES)


def column(table, name="function", **options):
    return lambda globs: (
        lltok.read(TEXT, table, functions=globs, **options).read_all()[name].to_pylist()
    )


USES = {
    "grep": lambda globs: [match.function for match in lltok.grep("ret", TEXT, functions=globs)],
    "passes": lambda globs: [
        run.function
        for run in lltok.passes(f"; *** IR Dump After A on [module] ***\n{TEXT}", functions=globs)
    ],
    "diff": lambda globs: [
        each.name for each in lltok.diff(TEXT, TEXT.replace("i8 0", "i8 1"), functions=globs)
    ],
    "instructions": column("instructions"),
    "operands": column("operands"),
    "blocks": column("blocks"),
    "matches": column("matches", patterns="ret"),
    "references": column("references", "name"),
}


@pytest.mark.parametrize("use", USES)
def test_a_name_selects_its_function_alone(use):
    with warnings.catch_warnings(action="error"):
        for name in NAMES:
            assert USES[use](name) == USES[use]([f"@{name}", name]) == [name]


@pytest.mark.parametrize("use", USES)
def test_a_glob_that_matches_nothing_gets_a_warning(use):
    with pytest.warns(UserWarning, match="^nope: found no ") as caught:
        assert USES[use](["p*", "nope", "plain"]) == ["plain"]
    assert len(caught) == 1


def test_a_function_without_a_match_is_not_absent():
    with warnings.catch_warnings(action="error"):
        assert column("matches", patterns="fdiv")("plain") == []


@pytest.mark.parametrize(
    ("options", "absent", "what"),
    [
        ({"names": ["plain", "@plain", NAMES[0], "nope"]}, ["nope"], "reference"),
        (
            {"names": ["%plain", "$plain", "!3", "#0"]},
            ["%plain", "$plain", "!3", "#0"],
            "reference",
        ),
        ({"names": ["p*", "$s*", "%*"], "glob": True}, ["%*"], "reference"),
        ({"names": "plain", "calls": True}, ["plain"], "direct call"),
        ({"calls": True}, [], ""),
    ],
)
def test_a_name_without_a_reference_gets_a_warning(options, absent, what):
    with warnings.catch_warnings(record=True, action="always") as caught:
        lltok.read(TEXT, "references", **options).read_all()
    assert [str(each.message) for each in caught] == [f"{name}: found no {what}" for name in absent]


def test_references_finds_a_global_that_starts_as_a_comdat():
    found = lltok.read(TEXT, "references", names=NAMES[0]).read_all()
    assert found["name"].to_pylist() == NAMES[:1]
