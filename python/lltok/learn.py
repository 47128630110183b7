"""Learns a vocabulary from LLVM IR, and writes it as a tokenizer of Hugging Face's."""

import argparse
import heapq
import json
import os
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

import lltok
from lltok import _native
from lltok._learned import SPECIAL_TOKENS, tokenizer_of
from lltok._program import (
    EXIT_TROUBLE,
    Program,
    add_encode_flags,
    add_input_flags,
    inputs_of,
    options_of,
    size,
)
from lltok._stored import sync

if TYPE_CHECKING:
    import pyarrow

__all__: list[str] = []

_PROGRAM = Program("lltok.learn")
_LEAST_SIZE = 256 + len(SPECIAL_TOKENS)
_MOST_SIZE = 1 << 16
_MOST_SAMPLE = 2 << 30
_IDS_PER_PART = 4096  # A long document is sampled in parts, so that it cannot fill the sample.


class _Sample:
    """Of all parts, those with the lowest of seeded random lots that fit in `most` bytes."""

    def __init__(self, most: int, edition: int) -> None:
        self._most = most
        self._edition = edition
        self._random = np.random.default_rng(0)
        self._heap: list[tuple[float, str]] = []  # Lots are negated, so the highest is on top.
        self._bound = 1.0
        self.size = 0

    def add(self, documents: "pyarrow.LargeListArray") -> None:
        parts = -(-documents.value_lengths().to_numpy() // _IDS_PER_PART)
        ends = np.cumsum(parts)
        lots = self._random.random(int(parts.sum()))
        for row in np.unique(np.searchsorted(ends, np.flatnonzero(lots < self._bound), "right")):
            own = lots[ends[row] - parts[row] : ends[row]]
            if own.min() < self._bound:
                ids = documents[int(row)].values.to_numpy()
                text = lltok.decode(ids, errors="replace", edition=self._edition)
                for lot, part in zip(own, _cut(text, len(own)), strict=True):
                    self._offer(float(lot), part)

    def _offer(self, lot: float, part: str) -> None:
        if lot < self._bound:
            heapq.heappush(self._heap, (-lot, part))
            self.size += len(part)
        while self.size > self._most and len(self._heap) > 1:
            highest, dropped = heapq.heappop(self._heap)
            self._bound = -highest
            self.size -= len(dropped)

    def texts(self) -> list[str]:
        return [part for _, part in sorted(self._heap)]


def _cut(text: str, count: int) -> Iterator[str]:
    """Into parts of about one size, at the ends of lines unless those are very long."""
    start = 0
    for part in range(1, count + 1):
        end = len(text) * part // count
        if part < count:
            end = text.rfind("\n", start, end) + 1 or end
        yield text[start:end]
        start = end


def _learn(texts: Iterable[str], count: int) -> list[bytes]:
    """BPE finds the entries. Longest match needs hardly more ids for them, and is far faster."""
    text = "".join(part.removesuffix("\n") + "\n" for part in texts)
    for token in SPECIAL_TOKENS.values():  # No plain entry may spell one.
        text = text.replace(token, "\n")
    return _native.learn_entries(text.encode(), count - len(SPECIAL_TOKENS))


def _save(entries: list[bytes], folder: Path) -> None:
    """Each file appears whole or not at all."""
    configuration = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        **SPECIAL_TOKENS,
        "clean_up_tokenization_spaces": False,
        "model_input_names": ["input_ids", "attention_mask"],
    }
    files = {
        "tokenizer_config.json": json.dumps(configuration, indent=2),
        "tokenizer.json": json.dumps(tokenizer_of(entries), indent=2, ensure_ascii=False),
    }
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".lltok-", dir=folder) as staging:
        for name, text in files.items():
            Path(staging, name).write_text(text + "\n", encoding="utf-8")
            sync(Path(staging, name))
        for name in files:
            os.replace(Path(staging, name), folder / name)


def _parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m lltok.learn", description=__doc__, allow_abbrev=False
    )
    add = parser.add_argument
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the folder to write")
    add("--force", action="store_true", help="replace the tokenizer in an existing folder")
    add("--size", type=size, default=16384, metavar="N", help="how many ids (default: 16384)")
    add("--sample", type=size, default="16M", metavar="SIZE", help="of text (default: 16M)")
    add_encode_flags(parser, dedup=False)
    add("--mode", choices=["full"], default="full", help=argparse.SUPPRESS)
    add_input_flags(parser)
    add("-j", "--jobs", type=int, metavar="N", help="threads (default: the usable CPUs)")
    add("-q", "--quiet", action="store_true", help="show no summary")
    given = parser.parse_intermixed_args()
    if not _LEAST_SIZE <= given.size <= _MOST_SIZE:
        parser.error(f"--size must be from {_LEAST_SIZE} to {_MOST_SIZE}")
    if not 1 <= given.sample <= _MOST_SAMPLE:
        parser.error("--sample must be from 1 to 2G")
    if not given.inputs and given.files_from is None:
        parser.error("no input: name files or folders, or - for standard input")
    return given


def _draw_sample(given: argparse.Namespace) -> tuple[_Sample, int]:
    """Also how many inputs failed. With splits, only the first is sampled."""
    import pyarrow.compute as pc

    from lltok._tables import read_table

    options = options_of(given)
    batches = read_table(
        replace(inputs_of(given), threads=given.jobs),
        "documents",
        columns=["source", "ids", *["split"] * bool(options.split)],
        gives_faults=True,
        raw=False,
        edition=given.edition,
        column=given.column,
        keep=given.keep,
        options=asdict(options),
    )
    sample, faults = _Sample(given.sample, given.edition), 0
    for batch in batches:
        if batch["error"].null_count < len(batch):
            _PROGRAM.complain(f"{batch['source'][0]}: {batch['error'][0]}")
            faults += 1
        elif options.split:
            sample.add(batch["ids"].filter(pc.equal(batch["split"], next(iter(options.split)))))
        else:
            sample.add(batch["ids"])
    return sample, faults


def _run(given: argparse.Namespace) -> int:
    folder = given.output
    if folder.exists() and not given.force:
        _PROGRAM.give_up(f"{folder}: it exists; give --force to replace it")
    os.listdir(folder if folder.exists() else folder.parent)  # A wrong path fails before the work.
    for name in filter(os.path.exists, [*given.inputs, given.files_from or ""]):
        if any(os.path.samefile(name, own) for own in folder.glob("tokenizer*.json")):
            _PROGRAM.give_up(f"{name}: this input is also the output")
    sample, faults = _draw_sample(given)
    # One bad file must not cost a whole corpus's work. But a result with gaps replaces no other.
    if faults and (folder.exists() or not sample.size):
        _PROGRAM.give_up(f"{folder}: not written, because of the trouble above")
    if not sample.size:
        _PROGRAM.give_up(f"{folder}: not written, because no document is left to learn from")
    plain = _learn(sample.texts(), given.size)
    _save(plain, folder)
    entries = len(SPECIAL_TOKENS) + len(plain)
    if entries < given.size:
        _PROGRAM.complain(f"{folder}: warning: there is only enough text for {entries} ids")
    elif sys.stderr.isatty() and not given.quiet:
        _PROGRAM.complain(f"{folder}: {entries} ids, from {sample.size:,} characters")
    if faults:
        _PROGRAM.complain(f"{folder}: written without what could not be read")
    return EXIT_TROUBLE if faults else 0


if __name__ == "__main__":
    flags = _parse_arguments()
    if not find_spec("pyarrow"):
        _PROGRAM.give_up("this needs pyarrow: pip install 'lltok[train]'")
    warnings.showwarning = lambda message, *_: _PROGRAM.complain(f"warning: {message}")
    try:
        sys.exit(_run(flags))
    except (OSError, ValueError) as trouble:
        _PROGRAM.give_up(str(trouble))
