from typing import Any, TypeAlias, final

from typing_extensions import Buffer

VERSION: str
CONTENT_BITCODE: int
CONTENT_OBJECT: int
HEAD_SIZE: int
NEWEST_EDITION: int
NORMAL_FORM_VERSION: int
MOST_THREADS: int
LLTOK_ENCODE_KINDS: int
LLTOK_ENCODE_FUNCTIONS: int
LLTOK_ENCODE_NORMALIZE: int
LLTOK_ENCODE_STANDALONE: int
BY_NOTHING: int
BY_MODULE: int
BY_FOLDER: int
BY_COLUMN: int
MOST_SPLITS: int
LLTOK_STRIP_DEBUG: int
LLTOK_STRIP_COMMENTS: int
LLTOK_STRIP_METADATA: int
LLTOK_STRIP_ATTRIBUTES: int
LLTOK_STRIP_NAMES: int
LLTOK_REWRITE_NORMALIZE: int
LLTOK_REWRITE_EACH: int
LLTOK_REWRITE_STANDALONE: int
LLTOK_REWRITE_RECURSIVE: int
LLTOK_REWRITE_COMPLETE: int
LLTOK_PATTERN_EXACT_TYPES: int
LLTOK_PATTERN_ROOT_ONLY: int
MESSAGE_RESULTS: int
MESSAGE_FAULT: int
MESSAGE_WARNING: int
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
    # A message's kind, name and cause, as in corpus/input/puller.h. None after the last.
    def next(self) -> tuple[int, bytes, bytes] | None: ...
    def supply(
        self, inputs: tuple[tuple[bytes, Buffer, bool, bytes], ...], are_last: bool, /
    ) -> None: ...
    # Whether a file of a folder is an input, by its path within that folder.
    def wants(self, path: bytes, /) -> bool: ...
    # The dictionary of the column `kind`.
    def kinds(self) -> list[str]: ...
    def found_any(self) -> bool: ...
    # How many were printed natively, and how many by llvm-dis.
    def bitcode_modules(self) -> tuple[int, int]: ...
    def close(self) -> None: ...

# The objects of native/dataset.h are capsules. An entry is its letters, and whether it is special.
def learn_entries(text: bytes, most: int, /) -> list[bytes]: ...
def learned(entries: tuple[tuple[str, bool], ...], /) -> tuple[object, str]: ...
def recipe(
    edition: int,
    flags: int,
    learned: object | None,
    valid_only: bool,
    patterns: tuple[tuple[bytes, bytes, int], ...],
    min_ids: int,
    max_ids: int,
    excludes: bool,
    dedup: bool,
    near_dedup: float,
    masks_names: bool,
    splits: bool,
    grouping: int,
    /,
) -> object: ...

# Adds a document to the recipe's test set. Only for a recipe that is not in use yet.
def exclude(recipe: object, learned: object | None, ids: bytes, /) -> None: ...
def selection(recipe: object, is_partial: bool, /) -> object: ...
def fates(selection: object, /) -> dict[str, int]: ...

# Whether each record's document is kept. The sizes are in bytes, as uint64.
def select(selection: object, records: bytes, sizes: bytes, /) -> Memory: ...

# The number of each kept document's split, and any warning about them.
def assign_splits(
    selection: object, shares: tuple[tuple[str, float], ...], /
) -> tuple[Memory, str | None]: ...

# All ids, and each kept document's name, start, end, hash, instructions, line, offset and length.
Encoded: TypeAlias = tuple[Memory, list[tuple[bytes | None, int, int, str, int, int, int, int]]]

def encode(text: bytes, selection: object, may_be_prompt: bool, /) -> Encoded: ...
def decode(
    ids: bytes, edition: int, errors: str, learned: object | None, skips_special: bool, /
) -> str: ...
def vocabulary(edition: int, /) -> tuple[str, ...]: ...

# What an input holds, and why it is not to be read as text, if it is not.
def format(start: bytes, /) -> tuple[int, str | None]: ...
def is_parquet_file(path: bytes, /) -> bool: ...
def llvm_dis_release(program: bytes, /) -> int: ...
def diff(
    old: bytes,
    new: bytes,
    functions: tuple[bytes, ...],
    debug_info: bool,
    ignores_metadata: bool,
    ignores_attributes: bool,
    context: int,
    /,
) -> list[dict[str, Any]]: ...
def disassemble(bitcode: bytes, program: bytes = ..., /) -> list[bytes]: ...

# Name, spelling, base and traits.
def kind_facts(kind: int, /) -> tuple[str, str | None, int, int]: ...
def value(kind: int, text: bytes, /) -> bytes | int | None: ...
def check(text: bytes, /) -> list[tuple[int, int, int, int, str, str, str]]: ...

# The rows of a table without `file`, with text as bytes.
def symbols(text: bytes, edition: int, /) -> list[dict[str, Any]]: ...
def grep(
    text: bytes,
    edition: int,
    patterns: tuple[tuple[bytes, bytes, int], ...],
    functions: tuple[bytes, ...],
    /,
) -> list[dict[str, Any]]: ...
def passes(
    log: bytes,
    edition: int,
    patterns: tuple[tuple[bytes, bytes, int], ...],
    functions: tuple[bytes, ...],
    /,
) -> list[dict[str, Any]]: ...

# The text, the names that chose nothing, a name that it lacks, its place, and how many dumps.
def rewrite(
    text: bytes, edition: int, flags: int, names: tuple[bytes, ...], glob: bool, /
) -> tuple[bytes, list[bytes], bytes, tuple[int, int], int]: ...
