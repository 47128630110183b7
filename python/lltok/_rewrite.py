"""A module without what is not wanted, or some of its definitions."""

import codecs
import warnings
from collections.abc import Iterable

from lltok import _native
from lltok._check import check
from lltok._options import Names, choose, native_names
from lltok._text import Data, to_string, to_text

_NO_MODULE = "this is a log of several dumps, which do not make one module"
_STRIPS = {
    "debug": _native.LLTOK_STRIP_DEBUG,
    "comments": _native.LLTOK_STRIP_COMMENTS,
    "metadata": _native.LLTOK_STRIP_METADATA,
    "attributes": _native.LLTOK_STRIP_ATTRIBUTES,
    "names": _native.LLTOK_STRIP_NAMES,
}


def _flags(what: str | Iterable[str], normalize: bool) -> int:
    flags = _native.LLTOK_REWRITE_NORMALIZE if normalize else 0
    for choice in what.split(",") if isinstance(what, str) else what:
        flags |= choose("what is stripped", choice, _STRIPS)
    return flags


def strip(
    data: Data,
    what: str | Iterable[str] = "debug",
    *,
    normalize: bool = False,
    errors: str = "strict",
    edition: int = _native.NEWEST_EDITION,
) -> str:
    """What `lltok print --strip` prints. `errors` is as for bytes.decode()."""
    text, _, _, _, dumps = _native.rewrite(
        to_text(data), edition, _flags(what, normalize), (), False
    )
    if dumps > 1 and normalize:
        raise ValueError(_NO_MODULE)
    if dumps:
        warnings.warn("this is a log, and its lines that are not IR are blanked", stacklevel=2)
    return text.decode(errors=errors)


def complete(data: Data, *, errors: str = "strict", edition: int = _native.NEWEST_EDITION) -> str:
    """What `lltok print --complete` prints. If that is no valid module, it is a ValueError."""
    text, _, missing, (line, column), dumps = _native.rewrite(
        to_text(data), edition, _native.LLTOK_REWRITE_COMPLETE, (), False
    )
    if dumps > 1:
        raise ValueError(_NO_MODULE)
    if missing:
        raise ValueError(
            f"line {line}, column {column}: nothing tells how to define {to_string(missing)}"
        )
    if found := check(text):
        raise ValueError(
            f"the result is no valid module; at its line {found[0].line}, "
            f"column {found[0].column}: {found[0].cause}"
        )
    return text.removeprefix(codecs.BOM_UTF8).decode(errors=errors)


def extract(
    names: Names,
    data: Data,
    *,
    glob: bool = False,
    standalone: bool = False,
    recursive: bool = False,
    strip: str | Iterable[str] = (),
    normalize: bool = False,
    errors: str = "strict",
    edition: int = _native.NEWEST_EDITION,
) -> str:
    """What `lltok extract` prints. A name without a definition is a KeyError."""
    wanted = native_names(names)
    flags = _flags(strip, normalize) | (_native.LLTOK_REWRITE_RECURSIVE if recursive else 0)
    flags |= (
        _native.LLTOK_REWRITE_STANDALONE if standalone or recursive else _native.LLTOK_REWRITE_EACH
    )
    text, absent, missing, _, dumps = _native.rewrite(to_text(data), edition, flags, wanted, glob)
    if dumps > 1 and (standalone or recursive):
        raise ValueError(_NO_MODULE)
    for name in absent:
        message = f"{to_string(name)}: found no definition"
        if not glob or len(absent) == len(set(wanted)):
            raise KeyError(message)
        warnings.warn(message, stacklevel=2)
    if missing:
        warnings.warn(
            f"the result does not stand alone, for want of a definition of {to_string(missing)}",
            stacklevel=2,
        )
    return text.decode(errors=errors)
