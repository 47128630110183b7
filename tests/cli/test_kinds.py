import hashlib

from harness import lltok, rows


def test_edition_1_keeps_its_numbers():
    table = "".join(f"{row['number']} {row['name']}\n" for row in rows("kinds", "--edition", "1"))
    assert (
        hashlib.sha256(table.encode()).hexdigest()
        == "502829749312de22ab8f044c54d5c9bbf1a1892cfd1ad0fbf539dc0f75bccf9c"
    )


def test_a_row_has_all_that_is_known_of_a_kind():
    kinds = {row["name"]: row for row in rows("kinds")}
    assert kinds["invoke"] == {
        "number": 66,
        "name": "invoke",
        "spelling": "invoke",
        "base": "reserved-word",
        "traits": ["keyword", "instruction", "terminator"],
        "opcode": "Invoke",
        "llvm": "kw_invoke",
        "llir": "INVOKE",
    }
    assert "spelling" not in kinds["local-id"]
    assert kinds["x86_mmx"]["traits"][-1] == "other-release"


def test_every_format_has_every_kind():
    count = len(rows("kinds"))
    assert len(lltok("kinds").stdout.splitlines()) == count + 1
    table = lltok("kinds", "--format", "tsv").stdout.splitlines()
    assert [row.count(b"\t") for row in table] == [7] * (count + 1)
