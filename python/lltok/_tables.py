"""The tables of read(): their options, and their batches. It needs pyarrow."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from inspect import signature
from typing import Any

import pyarrow as pa

from lltok import _native
from lltok._inputs import InputError, Inputs, Supplied, pull
from lltok._memory import Held, loads_of
from lltok._options import Names, Pattern, choose, native_functions, native_names, native_patterns
from lltok._recipe import EncodeOptions, warn_of_cut_documents
from lltok._splits import SPLIT, with_splits
from lltok._stored import refuse_other_printers

# Each of these takes a table's options, and gives the arguments of the native reader.


def _tokens(*, comments: bool = False, kind_names: str = "lltok") -> dict[str, Any]:
    scheme = choose("kind_names", kind_names, {"lltok": 0, "llvm": 1, "llir": 2})
    return {"comments": comments, "kind_names": scheme}


def _symbols() -> dict[str, Any]:
    return {}


def _references(
    *, names: Names | None = None, glob: bool = False, calls: bool = False, functions: Names = ()
) -> dict[str, Any]:
    wanted = {} if names is None else {"names": native_names(names), "glob": glob}
    return {**wanted, "calls": calls, "functions": native_functions(functions)}


def _in_functions(*, functions: Names = ()) -> dict[str, Any]:
    return {"functions": native_functions(functions)}


def _calls(*, paths_from: Names = (), paths_to: Names = ()) -> dict[str, Any]:
    return {"starts": native_functions(paths_from), "ends": native_functions(paths_to)}


def _matches(
    *,
    patterns: Pattern | Iterable[Pattern],
    exact_types: bool = False,
    root_only: bool = False,
    functions: Names = (),
) -> dict[str, Any]:
    return {
        "patterns": native_patterns(patterns, exact_types, root_only),
        "functions": native_functions(functions),
    }


def _documents(*, selection: object) -> dict[str, Any]:
    """read_table() makes the selection from the options, and asks it for splits at the end."""
    return {"selection": selection}


_OPTIONS: dict[str, Callable[..., dict[str, Any]]] = {
    "tokens": _tokens,
    "symbols": _symbols,
    "references": _references,
    "instructions": _in_functions,
    "operands": _in_functions,
    "blocks": _in_functions,
    "calls": _calls,
    "matches": _matches,
    "documents": _documents,
}


_SOURCE = ("source_file", "source_line", "source_column", "inlined_at")
_TYPES = ("type", "operand_types")
# The columns that a table has only with an option, or when they are named.
_EXTRA_COLUMNS: dict[str, dict[str, tuple[str, ...]]] = {
    "symbols": {"types": _TYPES, "source": _SOURCE},
    "instructions": {"types": _TYPES, "source": _SOURCE},
    "references": {"source": _SOURCE},
    "calls": {"source": _SOURCE},
    "matches": {"source": _SOURCE},
}


def _check_names(table: str, taker: Callable[..., Any], options: dict[str, Any]) -> None:
    try:
        signature(taker).bind(**options)
    except TypeError as error:
        raise TypeError(f"the table {table!r}: {error}") from None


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
    _check_names(table, _OPTIONS[table], options)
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
    name: str, inputs: Inputs, held: Held, column: str, keep: Sequence[str], supplied: Sequence[str]
) -> Iterator[tuple[Supplied, ...]]:
    if name in held:
        return loads_of(held[name])
    from lltok._files import Columns, open_path  # Few need Parquet, which is slow to import.

    return open_path(name, inputs, Columns(column, keep, supplied))


def _row_of(fault: InputError, schema: pa.Schema, kinds: list[str]) -> pa.RecordBatch:
    """The first column names the input. All batches share the kinds, or none could be grouped."""
    source, *others = schema
    nulls = [
        pa.DictionaryArray.from_arrays(pa.nulls(1, each.type.index_type), kinds)
        if pa.types.is_dictionary(each.type)
        else pa.nulls(1, each.type)
        for each in others
    ]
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
    held: Held | None = None,
) -> pa.RecordBatchReader:
    fields = [name for name in _native.TABLES.get(table, [""]) if not name.startswith("_")]
    shares, supplied = None, []
    if table == "documents":
        _check_names(table, EncodeOptions, options)
        encoding = EncodeOptions(**options)
        recipe = encoding.native(1 if edition is None else edition, keep)
        supplied = encoding.grouping_columns(keep)
        refuse_other_printers(encoding.test_sets, inputs.llvm_dis)
        options = {"selection": _native.selection(recipe, False)}
        shares = encoding.split and dict(encoding.split)
    fields += [SPLIT.name] * bool(shares)
    extra = _EXTRA_COLUMNS.get(table, {})
    unwanted = [name for option in extra if not options.get(option) for name in extra[option]]
    options = {name: value for name, value in options.items() if name not in extra}
    names = [name for name in fields if name not in unwanted] if columns is None else list(columns)
    for name in names if table in _native.TABLES else ():
        choose("a column", name, dict.fromkeys(fields, 0))
    needed = [name for name in names if name != SPLIT.name]
    needed = [fields[0], *needed] if keep or gives_faults or not needed else needed
    nothing_found = inputs.nothing_found
    keeper, unlisted = None, list[InputError]()
    if keep:
        from lltok._keep import find_keeper

        inputs, unlisted, keeper = find_keeper(inputs, keep, [*names, *["error"] * gives_faults])

    reader, stream = open_table(inputs, table, needed, raw, edition, options)
    own = stream.schema.append(SPLIT) if SPLIT.name in names else stream.schema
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
        batch = _row_of(item, own, reader.kinds()) if isinstance(item, InputError) else item
        arrays = [batch[name] for name in names]
        arrays += keeper.columns_for(batch[0]) if keeper else []
        if isinstance(item, InputError):
            arrays.append(pa.array([item.cause]))
        elif gives_faults:
            arrays.append(pa.nulls(len(batch), pa.string()))
        return pa.record_batch(arrays, schema=schema)

    def batches() -> Iterator[pa.RecordBatch]:
        opener = partial(
            _open_path, inputs=inputs, held=held or {}, column=column, keep=keep, supplied=supplied
        )
        with closing(reader):
            yield from map(finish, unlisted)
            items: Iterator[Any] = pull(reader, stream, opener, nothing_found)
            if shares and SPLIT.name in names:
                items = with_splits(items, stream.schema, options["selection"], shares)
            yield from map(finish, items)
        if table == "documents":
            warn_of_cut_documents(options["selection"])

    # Through a generator, an interrupt or an InputError reaches the caller as what it is.
    return pa.RecordBatchReader.from_batches(schema, batches())
