"""The functions, variables, aliases, ifuncs, types and comdats of a module."""

from dataclasses import dataclass

from lltok import _native
from lltok._text import Data, to_text, with_strings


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
    parameters: int | None = None
    target: str | None = None
    """The global that an alias or an ifunc names."""


def symbols(data: Data, *, edition: int = _native.NEWEST_EDITION) -> list[Symbol]:
    """The symbols of a module, in the order of its text."""
    found = []
    for row in _native.symbols(to_text(data), edition):
        fields = with_strings(row)
        is_utf8 = fields["name"].encode() == row["name"]
        found.append(Symbol(**fields, name_hex=None if is_utf8 else row["name"].hex()))
    return found
