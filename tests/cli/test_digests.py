"""Edition 1's ids are frozen. Release 1.0 made these digests, so they are never updated."""

import pytest
from digests import WAYS, digest
from harness import PROGRAM, ROOT

INPUTS = [ROOT / name for name in (ROOT / "tests/golden/edition-1-inputs.txt").read_text().split()]
DIGESTS = dict(
    row.split("\t")[1:]
    for row in (ROOT / "tests/golden/edition-1-digests.tsv").read_text().splitlines()
)


@pytest.mark.parametrize("flags", WAYS, ids=" ".join)
def test_edition_1_gives_the_ids_of_release_1_0(flags):
    assert digest(PROGRAM, flags, INPUTS) == DIGESTS[" ".join(flags)]
