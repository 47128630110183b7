from typing import final

VERSION: str
CONTENT_BITCODE: int
HEAD_SIZE: int
LLTOK_ENCODE_KINDS: int
LLTOK_ENCODE_FUNCTIONS: int
LLTOK_ENCODE_NORMALIZE: int

@final
class Memory:
    def __buffer__(self, flags: int, /) -> memoryview: ...

@final
class Scanner:
    def __new__(cls, edition: int, comments: bool, /) -> Scanner: ...
    # Columns of offsets, lengths and kinds; their count and capacity; the offset scanned up to.
    def feed(self, text: bytes, is_last: bool, /) -> tuple[Memory, int, int, int]: ...

# All ids, and each document's name, start, end and hash.
def encode(
    text: bytes, edition: int, flags: int, /
) -> tuple[Memory, list[tuple[bytes | None, int, int, str]]]: ...
def decode(ids: bytes, edition: int, errors: str, /) -> str: ...
def vocabulary(edition: int, /) -> tuple[str, ...]: ...

# What an input holds, and why it is not to be read as text, if it is not.
def format(start: bytes, file_name: bytes = ..., /) -> tuple[int, str | None]: ...

# Name, spelling, base and traits.
def kind_facts(kind: int, /) -> tuple[str, str | None, int, int]: ...
def value(kind: int, text: bytes, /) -> bytes | int | None: ...

# In the order of the fields of Symbol.
def symbols(
    text: bytes, edition: int, /
) -> list[tuple[str, bytes, bool, str | None, int, int, int, int, int, bool]]: ...
