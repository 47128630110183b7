"""The pipeline on Ray Data. Every step is a task, which Ray runs again if its worker dies."""

import logging
import os
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import ray
import ray.data
from ray.data.context import DataContext, ShuffleStrategy

from lltok._inputs import InputError
from lltok.ray._output import Output
from lltok.ray._pieces import Piece, Reading

_BYTES_PER_TASK = 64 << 20
_TASKS_PER_CPU = 2
_BUCKETS_PER_TASK = 4
# The columns that only the shuffle has.
_BUCKET, _RANK = "_lltok_bucket", "_lltok_rank"


@dataclass(frozen=True)
class Job:
    reading: Reading
    output: Output


def _encode_piece(job: Job, number: int, piece: Piece) -> Iterator[pa.Table]:
    faults = []
    for item in job.reading.documents(piece):
        if item is None:
            job.output.record_barren(number)
        elif isinstance(item, InputError):
            faults.append(item)
        else:
            yield pa.table(item)
    if faults:
        job.output.record_faults(number, faults)


def _encode_pieces(batch: pa.Table, job: Job, buckets: int) -> Iterator[pa.Table]:
    for row in batch.to_pylist():
        rank = row["number"] << 32
        for table in _encode_piece(job, row["number"], pickle.loads(row["piece"])):
            if job.reading.options.dedup:
                bucket = [int(digest[:8], 16) % buckets for digest in table["hash"].to_pylist()]
                table = table.append_column(_BUCKET, pa.array(bucket))
                table = table.append_column(_RANK, pa.array(rank + np.arange(len(table))))
                rank += len(table)
            yield table


def _keep_first(bucket: Any) -> Any:
    firsts = bucket.select(["hash", _RANK]).group_by("hash").aggregate([(_RANK, "min")])
    return bucket.drop_columns([_BUCKET, _RANK]).filter(
        pc.is_in(bucket[_RANK], firsts[f"{_RANK}_min"])
    )


def connect(address: str | None, cpus: int | None, quiet: bool) -> None:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address:
        ray.init(address=address, logging_level=logging.WARNING)
    else:
        ray.init("local", num_cpus=cpus, include_dashboard=False, logging_level=logging.WARNING)
    logging.getLogger("ray.data").setLevel(logging.WARNING)
    context = DataContext.get_current()
    context.enable_progress_bars = os.isatty(2) and not quiet
    # The hash shuffle keeps its state in actors, and loses it when one dies.
    context.shuffle_strategy = ShuffleStrategy.SORT_SHUFFLE_PULL_BASED


def write_shards(job: Job, pieces: list[Piece]) -> None:
    cpus = int(ray.cluster_resources().get("CPU", 1))
    tasks = max(sum(piece.size for piece in pieces) // _BYTES_PER_TASK, _TASKS_PER_CPU * cpus)
    items = [{"number": n, "piece": pickle.dumps(piece)} for n, piece in enumerate(pieces)]
    encode = partial(_encode_pieces, job=job, buckets=_BUCKETS_PER_TASK * tasks)
    documents = ray.data.from_items(items, override_num_blocks=tasks).map_batches(
        encode, batch_size=None, batch_format="pyarrow"
    )
    if job.reading.options.dedup:
        # A group for each hash would cost a Python call for each document.
        documents = documents.groupby(_BUCKET).map_groups(_keep_first, batch_format="pyarrow")
    documents.write_parquet(job.output.draft_shards, filesystem=job.output.filesystem)
