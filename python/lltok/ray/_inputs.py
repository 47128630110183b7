"""Finds the inputs, and cuts them into pieces that a worker can read by itself."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import fs

from lltok import _native
from lltok._bitcode import is_bitcode

READ_ERRORS = (OSError, ValueError, pa.ArrowException)
_SUFFIXES = (".ll", ".bc", ".parquet")
_ROWS_AT_ONCE = 16  # A row is a whole module, and may be large.


@dataclass(frozen=True)
class Fault:
    source: str
    error: str


@dataclass(frozen=True)
class Piece:
    """A file of IR, or a row group of a Parquet file."""

    source: str
    filesystem: fs.FileSystem
    path: str
    size: int
    row_group: int | None = None
    first_row: int = 0

    def refusal(self, start: bytes) -> str | None:
        """Why a file that starts so is not text, or not what its name promises."""
        return _native.format(start, os.fsencode(self.source))[1]

    def batches(self, column: str) -> Iterator[dict[str, Any]]:
        """With the columns source and content."""
        if self.row_group is None:
            with self.filesystem.open_input_stream(self.path, compression=None) as file:
                content = file.read()
            if not is_bitcode(content) and (refusal := self.refusal(content)):
                raise ValueError(refusal)
            yield {"source": [self.source], "content": [content]}
            return
        start = self.first_row
        with pq.ParquetFile(self.path, filesystem=self.filesystem) as file:
            for batch in file.iter_batches(_ROWS_AT_ONCE, [self.row_group], [column]):
                rows = range(start, start + len(batch))
                yield {"source": [f"{self.source}:{row}" for row in rows], "content": batch[column]}
                start = rows.stop


def locate(name: str) -> tuple[fs.FileSystem, str]:
    if "://" not in name:
        return fs.LocalFileSystem(), os.path.realpath(name)
    filesystem, path = fs.FileSystem.from_uri(name)
    return filesystem, path.rstrip("/")


def _files(name: str) -> list[Piece]:
    """In the order of `lltok encode`, which decides which of equal documents is the first."""
    filesystem, path = locate(name)
    info = filesystem.get_file_info(path)
    if info.type == fs.FileType.NotFound:
        raise FileNotFoundError("No such file or directory")
    if info.type != fs.FileType.Directory:
        return [Piece(name, filesystem, path, info.size or 0)]
    files = [
        Piece(name.rstrip("/") + each.path.removeprefix(path), filesystem, each.path, each.size)
        for each in filesystem.get_file_info(fs.FileSelector(path, recursive=True))
        if each.is_file
        and each.base_name.lower().endswith(_SUFFIXES)
        and not each.base_name.startswith("._")
    ]
    if not files:
        raise FileNotFoundError(f"found no input: looked for *{', *'.join(_SUFFIXES)}")
    return sorted(files, key=lambda file: file.path.split("/"))


def _other_format(file: Piece) -> str | None:
    """Names what stands in the place of a Parquet file, such as a Git LFS pointer."""
    with suppress(*READ_ERRORS), file.filesystem.open_input_file(file.path) as opened:
        head = opened.read(_native.HEAD_SIZE)
        return None if head.startswith(b"PAR1") else _native.format(head)[1]
    return None


def _cut(file: Piece, column: str) -> list[Piece] | Fault:
    if not file.source.lower().endswith(".parquet"):
        return [file]
    try:
        with pq.ParquetFile(file.path, filesystem=file.filesystem) as parquet:
            metadata, names = parquet.metadata, parquet.schema_arrow.names
    except READ_ERRORS as error:
        return Fault(file.source, _other_format(file) or str(error))
    if column not in names:
        return Fault(file.source, f"no column {column!r}; give --column one of {', '.join(names)}")
    pieces = []
    first_row = 0
    for index in range(metadata.num_row_groups):
        group = metadata.row_group(index)
        pieces.append(
            replace(file, size=group.total_byte_size, row_group=index, first_row=first_row)
        )
        first_row += group.num_rows
    return pieces


def find_pieces(names: list[str], column: str) -> tuple[list[Piece], list[Fault]]:
    files: list[Piece] = []
    pieces: list[Piece] = []
    faults: list[Fault] = []
    for name in names:
        try:
            files += _files(name)
        except READ_ERRORS as error:
            faults.append(Fault(name, str(error)))
    with ThreadPoolExecutor() as pool:  # Each footer is a round trip to the storage.
        for result in pool.map(partial(_cut, column=column), files):
            if isinstance(result, Fault):
                faults.append(result)
            else:
                pieces += result
    return pieces, faults
