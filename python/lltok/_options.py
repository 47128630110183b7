"""Options that several functions and the Ray job share."""

import argparse
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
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


@dataclass(frozen=True, kw_only=True)
class EncodeOptions:
    """Those of `lltok encode`, but for the edition. tables/documents.h has their native side."""

    mode: Mode = "full"
    unit: Unit = "module"
    normalize: bool = False
    dedup: bool = False

    def for_native(self) -> tuple[int, bool]:
        flags = choose("mode", self.mode, MODES) | choose("unit", self.unit, UNITS)
        return flags | (_native.LLTOK_ENCODE_NORMALIZE if self.normalize else 0), self.dedup

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser, *, dedup: bool) -> None:
        add = parser.add_argument
        add("--mode", choices=MODES, default="full", help="full (default) keeps the text")
        add("--unit", choices=UNITS, default="module", help="what a document is (default: module)")
        add("--normalize", action="store_true", help="renumber local names, drop debug information")
        add(
            "--dedup",
            action=argparse.BooleanOptionalAction,
            default=dedup,
            help="keep the first of equal documents" + " (default)" * dedup,
        )

    @classmethod
    def from_flags(cls, given: argparse.Namespace) -> "EncodeOptions":
        return cls(**{each.name: getattr(given, each.name) for each in fields(cls)})


def native_names(names: Names) -> tuple[bytes, ...]:
    several = [names] if isinstance(names, str | bytes) else names
    return tuple(name if isinstance(name, bytes) else name.encode() for name in several)


def native_patterns(patterns: Pattern | Iterable[Pattern]) -> tuple[tuple[bytes, bytes], ...]:
    """The text and the label of each. A path is a file that holds a pattern."""
    several = [patterns] if isinstance(patterns, str | os.PathLike) else list(patterns)
    if not several:
        raise ValueError("expected at least one pattern")
    return tuple(map(_text_and_label, several))


def _text_and_label(pattern: Pattern) -> tuple[bytes, bytes]:
    if isinstance(pattern, str):
        return pattern.encode(), pattern.encode()
    with open(os.fspath(pattern), "rb") as file:
        return file.read(), os.fsencode(pattern)
