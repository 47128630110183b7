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

from lltok import Encoder
from lltok.ray._inputs import READ_ERRORS, Fault, Piece
from lltok.ray._output import SCHEMA, Output

_BYTES_PER_TASK = 64 << 20
_TASKS_PER_CPU = 2
_BUCKETS_PER_TASK = 4


@dataclass(frozen=True)
class Job:
    encoder: Encoder
    column: str
    dedup: bool
    output: Output


def _encode_piece(job: Job, number: int, piece: Piece) -> Iterator[pa.Table]:
    faults = []
    try:
        for batch in piece.batches(job.column):
            table = job.encoder(batch)
            if table["error"].null_count < len(table):
                failed = pc.is_valid(table["error"])
                rows = table.select(["source", "error"]).filter(failed).to_pylist()
                faults += [Fault(**row) for row in rows]
                table = table.filter(pc.invert(failed))
            if len(table) > 0:
                yield table.select(SCHEMA.names)
    except READ_ERRORS as error:
        faults.append(Fault(piece.source, str(error)))
    if faults:
        job.output.record_faults(number, faults)


def _encode_pieces(batch: pa.Table, job: Job, buckets: int) -> Iterator[pa.Table]:
    for row in batch.to_pylist():
        rank = row["number"] << 32
        for table in _encode_piece(job, row["number"], pickle.loads(row["piece"])):
            if job.dedup:
                bucket = [int(digest[:8], 16) % buckets for digest in table["hash"].to_pylist()]
                table = table.append_column("bucket", pa.array(bucket))
                table = table.append_column("rank", pa.array(rank + np.arange(len(table))))
                rank += len(table)
            yield table


def _keep_first(bucket: Any) -> Any:
    firsts = bucket.select(["hash", "rank"]).group_by("hash").aggregate([("rank", "min")])
    return bucket.select(SCHEMA.names).filter(pc.is_in(bucket["rank"], firsts["rank_min"]))


def connect(address: str | None, cpus: int | None) -> None:
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    if address:
        ray.init(address=address, logging_level=logging.WARNING)
    else:
        ray.init("local", num_cpus=cpus, include_dashboard=False, logging_level=logging.WARNING)
    logging.getLogger("ray.data").setLevel(logging.WARNING)
    context = DataContext.get_current()
    context.enable_progress_bars = os.isatty(2)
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
    if job.dedup:
        # A group for each hash would cost a Python call for each document.
        documents = documents.groupby("bucket").map_groups(_keep_first, batch_format="pyarrow")
    documents.write_parquet(job.output.draft_shards, filesystem=job.output.filesystem)
