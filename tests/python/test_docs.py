"""Runs the ```python blocks of each page as one doctest, in a folder that has only samples/."""

import doctest
import re
import shutil

import harness
import pytest

BLOCK = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in sorted([*harness.ROOT.glob("*.md"), *harness.ROOT.glob("docs/**/*.md")])
    if BLOCK.search(page.read_text())
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page):
    shutil.copytree(harness.SAMPLES, "samples")
    text = page.read_text()
    examples = ""
    for block in BLOCK.finditer(text):
        assert block[1].startswith(">>> "), "an example that is not a doctest would go untested"
        # Blank lines keep the line numbers of the page.
        examples += "\n" * (text.count("\n", 0, block.start(1)) - examples.count("\n")) + block[1]
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS).run(test).failed == 0
