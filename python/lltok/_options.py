"""Options that several functions and the Ray job share."""

import os
from collections.abc import Iterable, Mapping
from typing import Literal, TypeAlias

from lltok import _native

Mode: TypeAlias = Literal["full", "kinds"]
Unit: TypeAlias = Literal["module", "function"]
Names: TypeAlias = str | bytes | Iterable[str | bytes]
Pattern: TypeAlias = str | os.PathLike[str]

MODES = {"full": 0, "kinds": _native.LLTOK_ENCODE_KINDS}
UNITS = {"module": 0, "function": _native.LLTOK_ENCODE_FUNCTIONS}


def choose(option: str, choice: str, values: Mapping[str, int]) -> int:
    if choice not in values:
        raise ValueError(f"{option} must be {' or '.join(map(repr, values))}, not {choice!r}")
    return values[choice]


def native_names(names: Names) -> tuple[bytes, ...]:
    several = [names] if isinstance(names, str | bytes) else names
    return tuple(name if isinstance(name, bytes) else name.encode() for name in several)


def native_functions(globs: Names) -> tuple[bytes, ...]:
    """What looks like another sigil is part of the name, as in Swift's `$s4main3fooyyF`."""
    return tuple(b"@" + glob if glob[:1] in b"%$!#" else glob for glob in native_names(globs))


def native_patterns(
    patterns: Pattern | Iterable[Pattern], exact_types: bool = False, root_only: bool = False
) -> tuple[tuple[bytes, bytes, int], ...]:
    """The text, the label and the flags of each. A path is a file that holds a pattern."""
    several = [patterns] if isinstance(patterns, str | os.PathLike) else list(patterns)
    if not several:
        raise ValueError("expected at least one pattern")
    flags = _native.LLTOK_PATTERN_EXACT_TYPES if exact_types else 0
    flags |= _native.LLTOK_PATTERN_ROOT_ONLY if root_only else 0
    return tuple((*_text_and_label(pattern), flags) for pattern in several)


def _text_and_label(pattern: Pattern) -> tuple[bytes, bytes]:
    if isinstance(pattern, str):
        return pattern.encode(), pattern.encode()
    with open(os.fspath(pattern), "rb") as file:
        return file.read(), os.fsencode(pattern)
