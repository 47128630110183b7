"""IR as ids for a model, and back."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lltok import _native
from lltok._options import EncodeOptions, Mode, Unit
from lltok._text import Data, to_string, to_text


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """An encoded module or function."""

    name: str | None
    """A function's. A module has none."""
    ids: NDArray[np.uint16] = field(compare=False)  # The hash stands for them.
    hash: str
    """XXH3-128 of the ids, as 32 hex digits."""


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
    options = EncodeOptions(mode=mode, unit=unit, normalize=normalize, dedup=dedup).for_native()
    memory, rows = _native.encode(to_text(data), edition, options)
    ids = np.frombuffer(memoryview(memory), np.uint16)
    return [
        Document(name=None if name is None else to_string(name), ids=ids[start:end], hash=digest)
        for name, start, end, digest in rows
    ]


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
