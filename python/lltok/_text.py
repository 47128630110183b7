"""Turns what callers pass into the bytes that the library reads, and names into strings."""

from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lltok import _native

if TYPE_CHECKING:
    from typing_extensions import Buffer
else:
    Buffer = bytes | bytearray | memoryview

Data: TypeAlias = str | Buffer | NDArray[np.uint8]

LONGEST_MAGIC = _native.HEAD_SIZE
_REPLACE_ESCAPES = dict.fromkeys(range(0xDC80, 0xDD00), "\ufffd")


def to_bytes(data: Any) -> bytes:
    """Copies other buffers than bytes: even a read-only one may change during a scan."""
    if isinstance(data, bytes):
        return data
    if isinstance(data, str):
        return data.encode()
    with suppress(TypeError), memoryview(data) as view:
        # NumPy lends the bytes of a lone number too, and the addresses in an array of objects.
        if view.ndim > 0 and view.format != "O":
            return view.tobytes()
    raise TypeError(f"expected IR as str or a buffer, not {type(data).__name__}")


def to_text(data: Data) -> bytes:
    """The same for the start of an input, which must not be of another format."""
    text = to_bytes(data)
    if refusal := _native.format(text)[1]:
        raise ValueError(refusal)
    return text


def to_string(text: bytes) -> str:
    """As in the command's JSON, each byte that is not UTF-8 becomes one U+FFFD."""
    try:
        return text.decode()
    except UnicodeDecodeError:
        return text.decode(errors="surrogateescape").translate(_REPLACE_ESCAPES)
