"""The pipeline on Ray Data. Every step is a task, which Ray runs again if its worker dies."""

import logging
import os
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import compress

import pyarrow as pa
import ray
import ray.data
from ray.data.context import DataContext

from lltok import _native
from lltok._inputs import InputError
from lltok._stored import NATIVE_PRINTER, UNKNOWN_PRINTER
from lltok.ray import _selection
from lltok.ray._output import Output
from lltok.ray._pieces import Piece, Reading

_BYTES_PER_TASK = 64 << 20
_TASKS_PER_CPU = 2


@dataclass(frozen=True)
class Job:
    reading: Reading
    output: Output

    @property
    def compares_pieces(self) -> bool:
        return bool(self.reading.options.dedup or self.reading.options.split)


def _encode_piece(job: Job, number: int, piece: Piece) -> Iterator[pa.Table]:
    def record_printers(reader: _native.Reader) -> None:
        printers = NATIVE_PRINTER, UNKNOWN_PRINTER
        for printer in compress(printers, reader.bitcode_modules()):
            job.output.record_printer(printer)

    faults = []
    selection = job.reading.selection(is_partial=True)
    for item in job.reading.documents(piece, selection, record_printers):
        if item is None:
            job.output.record_empty(number)
        elif isinstance(item, InputError):
            faults.append(item)
        else:
            yield pa.table(item)
    if faults:
        job.output.record_faults(number, faults)
    fates = _native.fates(selection)
    if job.reading.options.selects:
        job.output.record_fates(number, fates)
    elif "cut_short" in fates:
        job.output.record_fates(number, {"cut_short": fates["cut_short"]})


def _encode_pieces(batch: pa.Table, job: Job) -> Iterator[pa.Table]:
    for item in batch.to_pylist():
        rows = 0
        for table in _encode_piece(job, item["number"], pickle.loads(item["piece"])):
            if job.compares_pieces:
                yield _selection.with_places(table, item["number"], rows)
            else:
                yield table.drop_columns(_selection.RECORD)
            rows += len(table)


def connect(address: str | None, cpus: int | None, quiet: bool) -> None:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address:
        ray.init(address=address, logging_level=logging.WARNING)
    else:
        ray.init("local", num_cpus=cpus, include_dashboard=False, logging_level=logging.WARNING)
    logging.getLogger("ray.data").setLevel(logging.WARNING)
    context = DataContext.get_current()
    context.enable_progress_bars = os.isatty(2) and not quiet
    context.execution_options.preserve_order = True  # The first of equal documents is kept.


def write_shards(job: Job, pieces: list[Piece]) -> _selection.Verdicts | None:
    """There are verdicts if the job compares pieces."""
    cpus = int(ray.cluster_resources().get("CPU", 1))
    tasks = max(sum(piece.size for piece in pieces) // _BYTES_PER_TASK, _TASKS_PER_CPU * cpus)
    items = [{"number": n, "piece": pickle.dumps(piece)} for n, piece in enumerate(pieces)]
    documents = ray.data.from_items(items, override_num_blocks=tasks).map_batches(
        partial(_encode_pieces, job=job), batch_size=None, batch_format="pyarrow"
    )
    shares, verdicts = job.reading.options.split, None
    if job.compares_pieces:
        documents = documents.materialize()
        selection = job.reading.selection(is_partial=False)
        verdicts = _selection.judge(documents, len(pieces), selection, shares)
        documents = _selection.apply(documents, verdicts, list(shares or ()))
    documents.write_parquet(
        job.output.staging_shards, filesystem=job.output.filesystem, write_page_checksum=True
    )
    return verdicts
