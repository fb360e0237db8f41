"""Resolve a column of a Spark DataFrame. Spark does the distributing."""

import pickle
from functools import cache
from typing import Any

from anaphor.document import DEFAULT_THRESHOLD, Replace, check_choices
from anaphor.errors import InputError, require_extra
from anaphor.resolver import Resolver

require_extra("spark", "pyspark")

from pyspark.sql import DataFrame, functions, types  # noqa: E402

_MENTION = (
    "struct<start: int, end: int, text: string, token_start: int, token_end: int, head: int, "
    "kind: string, anaphoric: double, antecedent: array<int>, confidence: double>"
)
_ENTITY = f"struct<name: string, type: string, aliases: array<string>, mentions: array<{_MENTION}>>"
_COLUMNS = {"resolved": "string", "entities": f"array<{_ENTITY}>", "error": "string"}
_TEMPORARY = "_anaphor_result"


def resolve(
    frame: DataFrame,
    column: str,
    *,
    model: str = "small",
    scheme: str | None = None,
    singletons: bool = False,
    replace: Replace = "pronouns",
    threshold: float = DEFAULT_THRESHOLD,
    prefix: str = "",
) -> DataFrame:
    """Add the columns `resolved`, `entities` and `error`, each with `prefix` before its name.

    A null text gives nulls. A text that cannot be resolved gives nulls and the reason in `error`.
    """
    check_choices(replace, threshold)
    _check_columns(frame, column, prefix)
    # A wrong model fails here, not in every task. Spark runs a task on every core: one thread.
    shipped = pickle.dumps(Resolver(model, scheme, singletons, threads=1))

    def resolve_row(text: str | None) -> dict[str, Any]:
        if text is None:
            return {}
        resolver = _load_once(shipped)
        try:
            result = resolver.resolve(text).to_dict(replace=replace, threshold=threshold)
        except Exception as error:
            return {"error": str(error) or repr(error)}
        return {"resolved": result["resolved"], "entities": result["entities"]}

    schema = ", ".join(f"{name} {kind}" for name, kind in _COLUMNS.items())
    # Spark may run a deterministic function once for each column and filter that reads it.
    function = functions.udf(resolve_row, schema, useArrow=False).asNondeterministic()
    frame = frame.withColumn(_TEMPORARY, function(column))
    added = {prefix + name: frame[_TEMPORARY][name] for name in _COLUMNS}
    return frame.withColumns(added).drop(_TEMPORARY)


def _check_columns(frame: DataFrame, column: str, prefix: str) -> None:
    kind = frame.select(column).schema[0].dataType
    if not isinstance(kind, types.StringType | types.NullType):
        raise InputError(f"column {column!r} holds {kind.simpleString()}: cast it to string")
    present = {name.lower() for name in frame.columns}
    for name in _COLUMNS:
        if (prefix + name).lower() in present:
            raise InputError(f"the frame already has a column {prefix + name!r}: pass a prefix")


@cache
def _load_once(shipped: bytes) -> Resolver:
    """A worker process runs many tasks, and keeps its model between them."""
    return pickle.loads(shipped)
