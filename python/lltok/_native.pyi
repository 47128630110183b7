from typing import Any, final

from typing_extensions import Buffer

VERSION: str
CONTENT_BITCODE: int
HEAD_SIZE: int
NEWEST_EDITION: int
MOST_THREADS: int
LLTOK_ENCODE_KINDS: int
LLTOK_ENCODE_FUNCTIONS: int
LLTOK_ENCODE_NORMALIZE: int
LLTOK_STRIP_DEBUG: int
LLTOK_STRIP_COMMENTS: int
LLTOK_STRIP_METADATA: int
LLTOK_STRIP_ATTRIBUTES: int
LLTOK_STRIP_NAMES: int
LLTOK_REWRITE_NORMALIZE: int
LLTOK_REWRITE_EACH: int
LLTOK_REWRITE_STANDALONE: int
LLTOK_REWRITE_RECURSIVE: int
PARCEL_RESULTS: int
PARCEL_FAULT: int
PARCEL_WARNING: int
# Each table's fields, with their bits.
TABLES: dict[str, dict[str, int]]

@final
class Memory:
    def __buffer__(self, flags: int, /) -> memoryview: ...

@final
class Scanner:
    def __new__(cls, edition: int, comments: bool, /) -> Scanner: ...
    # Columns of offsets, lengths and kinds; their count and capacity; the offset scanned up to.
    def feed(self, text: bytes, is_last: bool, /) -> tuple[Memory, int, int, int]: ...

@final
class Reader:
    # parse() in native/reader.c lists the keywords.
    def __new__(cls, **request: Any) -> Reader: ...
    def __arrow_c_stream__(self, requested_schema: object = None, /) -> object: ...
    # A parcel's kind, name and cause, as in input/puller.h. None after the last.
    def next(self) -> tuple[int, bytes, bytes] | None: ...
    def supply(self, inputs: tuple[tuple[bytes, Buffer, bool], ...], are_last: bool, /) -> None: ...
    # Whether a file of a folder is an input, by its path within that folder.
    def wants(self, path: bytes, /) -> bool: ...
    def found_any(self) -> bool: ...
    def close(self) -> None: ...

# All ids, and each document's name, start, end and hash.
def encode(
    text: bytes, edition: int, options: tuple[int, bool], /
) -> tuple[Memory, list[tuple[bytes | None, int, int, str]]]: ...
def decode(ids: bytes, edition: int, errors: str, /) -> str: ...
def vocabulary(edition: int, /) -> tuple[str, ...]: ...

# What an input holds, and why it is not to be read as text, if it is not.
def format(start: bytes, /) -> tuple[int, str | None]: ...
def find_llvm_dis() -> str | None: ...
def disassemble(bitcode: bytes, program: bytes, /) -> bytes: ...

# Name, spelling, base and traits.
def kind_facts(kind: int, /) -> tuple[str, str | None, int, int]: ...
def value(kind: int, text: bytes, /) -> bytes | int | None: ...

# The rows of a table without `file`, with text as bytes.
def symbols(text: bytes, edition: int, /) -> list[dict[str, Any]]: ...
def grep(
    text: bytes,
    edition: int,
    patterns: tuple[tuple[bytes, bytes], ...],
    exact_types: bool,
    functions: tuple[bytes, ...],
    /,
) -> list[dict[str, Any]]: ...

# The text, the chosen names with a NUL after each, a name that is missing, and whether it is a log.
def rewrite(
    text: bytes, edition: int, flags: int, names: tuple[bytes, ...], glob: bool, /
) -> tuple[bytes, bytes, bytes, bool]: ...
