"""IR as ids for a model, and back."""

from dataclasses import dataclass, field
from functools import cache
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lltok import _native
from lltok._text import Data, to_string, to_text

Mode: TypeAlias = Literal["full", "kinds"]
Unit: TypeAlias = Literal["module", "function"]

MODES = {"full": 0, "kinds": _native.LLTOK_ENCODE_KINDS}
UNITS = {"module": 0, "function": _native.LLTOK_ENCODE_FUNCTIONS}


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """An encoded module or function."""

    name: str | None
    """A function's. A module has none."""
    ids: NDArray[np.uint16] = field(compare=False)  # The hash stands for them.
    hash: str
    """XXH3-128 of the ids, as 32 hex digits."""


def _choose(option: str, choice: str, flags: dict[str, int]) -> int:
    if choice not in flags:
        raise ValueError(f"{option} must be {' or '.join(map(repr, flags))}, not {choice!r}")
    return flags[choice]


def encode(
    data: Data,
    *,
    mode: Mode = "full",
    unit: Unit = "module",
    normalize: bool = False,
    dedup: bool = False,
    edition: int = 1,
) -> list[Document]:
    """The documents that `lltok encode` makes of one module with the same options."""
    flags = _choose("mode", mode, MODES) | _choose("unit", unit, UNITS)
    flags |= _native.LLTOK_ENCODE_NORMALIZE if normalize else 0
    memory, rows = _native.encode(to_text(data), edition, flags)
    ids = np.frombuffer(memoryview(memory), np.uint16)
    documents = []
    seen = set()
    for raw_name, start, end, digest in rows:
        if not (dedup and digest in seen):
            seen.add(digest)
            name = None if raw_name is None else to_string(raw_name)
            documents.append(Document(name=name, ids=ids[start:end], hash=digest))
    return documents


def decode(ids: ArrayLike, *, errors: str = "strict", edition: int = 1) -> str:
    """The IR that one document's ids stand for. `errors` is as for bytes.decode()."""
    array = np.asarray(ids)
    if array.ndim != 1 or (array.size and array.dtype.kind not in "iu"):
        raise TypeError("expected the ids of one document: a flat sequence of integers")
    limit = len(vocabulary(edition=edition))
    # This comes before the conversion, which would wrap around.
    outside = array[(array < 0) | (array >= limit)]
    if outside.size:
        raise ValueError(f"id {outside[0]} is outside the vocabulary, which is 0 to {limit - 1}")
    return _native.decode(array.astype(np.uint16).tobytes(), edition, errors)


_cached_vocabulary = cache(_native.vocabulary)


def vocabulary(*, edition: int = 1) -> tuple[str, ...]:
    """The name of each id: a token's text, or else a description in angle brackets."""
    return _cached_vocabulary(edition)
