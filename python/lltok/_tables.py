"""The tables of read(): their options, and their batches. It needs pyarrow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from inspect import signature
from typing import Any

import pyarrow as pa

from lltok import _native
from lltok._inputs import InputError, Inputs, Supplied, pull
from lltok._options import EncodeOptions, Names, Pattern, choose, native_names, native_patterns

# Each of these takes a table's options, and gives the arguments of the native reader.


def _tokens(*, comments: bool = False, kind_names: str = "lltok") -> dict[str, Any]:
    scheme = choose("kind_names", kind_names, {"lltok": 0, "llvm": 1, "llir": 2})
    return {"comments": comments, "kind_names": scheme}


def _symbols() -> dict[str, Any]:
    return {}


def _references(
    *, names: Names | None = None, glob: bool = False, calls: bool = False, functions: Names = ()
) -> dict[str, Any]:
    return {
        "names": native_names("*" if names is None else names),
        "glob": glob or names is None,
        "calls": calls,
        "functions": native_names(functions),
    }


def _instructions(*, functions: Names = ()) -> dict[str, Any]:
    return {"functions": native_names(functions)}


def _matches(
    *, patterns: Pattern | Iterable[Pattern], exact_types: bool = False, functions: Names = ()
) -> dict[str, Any]:
    return {
        "patterns": native_patterns(patterns),
        "exact_types": exact_types,
        "functions": native_names(functions),
    }


def _documents(**options: Any) -> dict[str, Any]:
    return {"encoding": EncodeOptions(**options).for_native()}


_OPTIONS: dict[str, Callable[..., dict[str, Any]]] = {
    "tokens": _tokens,
    "symbols": _symbols,
    "references": _references,
    "instructions": _instructions,
    "matches": _matches,
    "documents": _documents,
}


def open_table(
    inputs: Inputs,
    table: str,
    columns: Iterable[str] | None,
    raw: bool,
    edition: int | None,
    options: dict[str, Any],
) -> tuple[_native.Reader, pa.RecordBatchReader]:
    """The native reader and its stream, whose columns are in the table's own order."""
    number = choose("table", table, {name: n for n, name in enumerate(_native.TABLES)})
    fields = _native.TABLES[table]
    try:
        signature(EncodeOptions if table == "documents" else _OPTIONS[table]).bind(**options)
    except TypeError as error:
        raise TypeError(f"the table {table!r}: {error}") from None
    if edition is None:
        edition = 1 if table in ("tokens", "documents") else _native.NEWEST_EDITION
    reader = inputs.open(
        table=number,
        shown=sum({choose("a column", name, fields) for name in columns or fields}),
        raw=raw,
        edition=edition,
        **_OPTIONS[table](**options),
    )
    return reader, pa.RecordBatchReader.from_stream(reader)


def _open_path(
    name: str, inputs: Inputs, column: str, keep: Sequence[str]
) -> Iterator[tuple[Supplied, ...]]:
    from lltok._files import open_path  # Few need Parquet, which is slow to import.

    return open_path(name, inputs, column, keep)


def _row_of(fault: InputError, schema: pa.Schema) -> pa.RecordBatch:
    """The first column names the input."""
    source, *others = schema
    nulls = [pa.nulls(1, each.type) for each in others]
    return pa.record_batch([pa.array([fault.source], source.type), *nulls], schema=schema)


def read_table(
    inputs: Inputs,
    table: str,
    *,
    columns: Sequence[str] | None,
    gives_faults: bool,
    raw: bool,
    edition: int | None,
    column: str,
    keep: Sequence[str],
    options: dict[str, Any],
) -> pa.RecordBatchReader:
    fields = list(_native.TABLES.get(table, [""]))
    names = fields if columns is None else list(columns)
    needed = [fields[0], *names] if keep or gives_faults else names
    nothing_found = inputs.nothing_found
    keeper, unlisted = None, list[InputError]()
    if keep:
        from lltok._keep import find_keeper

        inputs, unlisted, keeper = find_keeper(inputs, keep, [*names, *["error"] * gives_faults])

    reader, stream = open_table(inputs, table, needed, raw, edition, options)
    own = stream.schema
    schema = pa.schema(
        [
            *map(own.field, names),
            *(keeper.schema if keeper else ()),
            *[pa.field("error", pa.string())] * gives_faults,
        ]
    )
    is_as_it_comes = schema.names == own.names

    def finish(item: pa.RecordBatch | InputError) -> pa.RecordBatch:
        if isinstance(item, InputError) and not gives_faults:
            raise item
        if is_as_it_comes:
            return item
        batch = _row_of(item, own) if isinstance(item, InputError) else item
        arrays = [batch[name] for name in names]
        arrays += keeper.columns_for(batch[0]) if keeper else []
        if isinstance(item, InputError):
            arrays.append(pa.array([item.cause]))
        elif gives_faults:
            arrays.append(pa.nulls(len(batch), pa.string()))
        return pa.record_batch(arrays, schema=schema)

    def batches() -> Iterator[pa.RecordBatch]:
        opener = partial(_open_path, inputs=inputs, column=column, keep=keep)
        with closing(reader):
            yield from map(finish, unlisted)
            yield from map(finish, pull(reader, stream, opener, nothing_found))

    # Through a generator, an interrupt or an InputError reaches the caller as what it is.
    return pa.RecordBatchReader.from_batches(schema, batches())
