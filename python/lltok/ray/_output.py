"""The output folder. Object stores cannot rename a folder, so a manifest marks it as whole."""

import json
from collections import Counter
from fnmatch import fnmatch
from typing import Any

import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet as pq
from pyarrow import fs

from lltok._files import File, locate
from lltok._inputs import InputError
from lltok._stored import sync

SCHEMA = pa.schema(
    {
        "source": pa.string(),
        "name": pa.string(),
        "ids": pa.large_list(pa.uint16()),
        "hash": pa.string(),
        **dict.fromkeys(["instructions", "line", "offset", "length"], pa.int64()),
    }
)


def as_json(fault: InputError) -> dict[str, str]:
    return {"source": fault.source, "error": fault.cause}


class Output:
    """Parquet readers skip names that start with `_`, so they never see work in progress."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.filesystem, self.path = locate(name)
        self.manifest = f"{self.path}/_manifest.json"
        self.staging = f"{self.path}/_unfinished"
        self.staging_shards = f"{self.staging}/shards"
        self.staging_faults = f"{self.staging}/faults"
        self.staging_empty = f"{self.staging}/empty"
        self.staging_fates = f"{self.staging}/fates"
        self.staging_printers = f"{self.staging}/printers"
        self.existed = self._exists(self.path)

    def holds(self, file: File) -> bool:
        return file.filesystem == self.filesystem and file.path.startswith(self.path + "/")

    def is_at(self, name: str) -> bool:
        return locate(name) == (self.filesystem, self.path)

    def has_results(self) -> bool:
        return self._exists(self.manifest)

    def start(self) -> None:
        if self._exists(self.staging):
            self.filesystem.delete_dir(self.staging)
        self.filesystem.create_dir(self.staging_shards)
        self.filesystem.create_dir(self.staging_faults)
        self.filesystem.create_dir(self.staging_empty)
        self.filesystem.create_dir(self.staging_fates)
        self.filesystem.create_dir(self.staging_printers)

    def record_faults(self, piece_number: int, faults: list[InputError]) -> None:
        """For workers. A task that runs again writes the same file, so nothing counts twice."""
        self._write_json(f"{self.staging_faults}/{piece_number:012}", list(map(as_json, faults)))

    def recorded_faults(self) -> list[InputError]:
        faults = []
        for path in self._list(self.staging_faults):
            with self.filesystem.open_input_stream(path) as file:
                faults += [InputError(each["source"], each["error"]) for each in json.load(file)]
        return faults

    def record_empty(self, piece_number: int) -> None:
        """For workers, of an archive that holds no input."""
        self._write_json(f"{self.staging_empty}/{piece_number}", None)

    def empty_pieces(self) -> set[int]:
        return {int(path.rpartition("/")[2]) for path in self._list(self.staging_empty)}

    def record_fates(self, piece_number: int, counts: dict[str, int]) -> None:
        """For workers, of how many documents a piece kept and why it dropped the others."""
        self._write_json(f"{self.staging_fates}/{piece_number}", counts)

    def recorded_fates(self) -> dict[str, int]:
        total: Counter[str] = Counter()
        for path in self._list(self.staging_fates):
            with self.filesystem.open_input_stream(path) as file:
                total.update(json.load(file))
        return dict(total)

    def record_printer(self, printer: str) -> None:
        """For workers, of what has printed bitcode."""
        self._write_json(f"{self.staging_printers}/{printer}", None)

    def recorded_printers(self) -> list[str]:
        return [path.rpartition("/")[2] for path in self._list(self.staging_printers)]

    def count_documents(self) -> int:
        shards = self._list(self.staging_shards)
        return int(pyarrow.dataset.dataset(shards, SCHEMA, filesystem=self.filesystem).count_rows())

    def publish(self, manifest: dict[str, Any], more_columns: pa.Schema) -> None:
        """The old manifest goes first and the new one comes last, so no mix passes for whole."""
        if not self._list(self.staging_shards):  # Readers need a file to learn the columns from.
            empty = f"{self.staging_shards}/empty"
            table = pa.schema([*SCHEMA, *more_columns]).empty_table()
            pq.write_table(table, empty, filesystem=self.filesystem, write_page_checksum=True)
        self._write_json(f"{self.staging}/manifest", manifest)
        if self.has_results():
            if isinstance(self.filesystem, fs.LocalFileSystem):  # Object stores need no sync.
                for path in *self._list(self.staging_shards), f"{self.staging}/manifest":
                    sync(path)
            self.filesystem.delete_file(self.manifest)
        for path in self._list(self.path):
            if fnmatch(path.removeprefix(self.path), "/shard-*.parquet"):
                self.filesystem.delete_file(path)
        for number, path in enumerate(self._list(self.staging_shards)):
            self.filesystem.move(path, f"{self.path}/shard-{number:06}.parquet")
        self.filesystem.move(f"{self.staging}/manifest", self.manifest)
        self.filesystem.delete_dir(self.staging)

    def discard(self) -> None:
        self.filesystem.delete_dir(self.staging if self.existed else self.path)

    def _exists(self, path: str) -> bool:
        return bool(self.filesystem.get_file_info(path).type != fs.FileType.NotFound)

    def _list(self, folder: str) -> list[str]:
        return sorted(each.path for each in self.filesystem.get_file_info(fs.FileSelector(folder)))

    def _write_json(self, path: str, value: object) -> None:
        with self.filesystem.open_output_stream(path) as file:
            file.write(json.dumps(value, indent=1).encode() + b"\n")
