"""The functions, variables, aliases, ifuncs, types and comdats of a module."""

from dataclasses import dataclass

from lltok import _native
from lltok._text import Data, to_string, to_text


@dataclass(frozen=True, slots=True, kw_only=True)
class Symbol:
    """A row of `lltok symbols --format jsonl`. What the row leaves out is None or False."""

    kind: str
    name: str
    defined: bool
    linkage: str | None
    line: int
    offset: int
    length: int
    blocks: int | None
    instructions: int | None
    numbered: bool
    """Tells `@0` from `@"0"`."""
    name_hex: str | None
    """The bytes of a name that is not UTF-8."""


def symbols(data: Data, *, edition: int = 1) -> list[Symbol]:
    """The symbols of a module, in the order of its text."""
    found = []
    for row in _native.symbols(to_text(data), edition):
        kind, raw_name, defined, linkage, line, offset, length, blocks, instructions, numbered = row
        name = to_string(raw_name)
        found.append(
            Symbol(
                kind=kind,
                name=name,
                defined=defined,
                linkage=linkage,
                line=line,
                offset=offset,
                length=length,
                blocks=blocks if kind == "function" else None,
                instructions=instructions if kind == "function" else None,
                numbered=numbered,
                name_hex=None if name.encode() == raw_name else raw_name.hex(),
            )
        )
    return found
