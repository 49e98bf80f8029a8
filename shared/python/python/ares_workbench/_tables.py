"""Bulk data. A table is a structured array, with a row for each item and a name for each column."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = NDArray[np.void]
Columns: TypeAlias = Mapping[str, type]

_TROOP: Columns = {"id": str, "leader": str, "x": int, "y": int, "men": int, "as_of": int, "fighting": bool}
_SEEN: Columns = {"id": str, "presence": str, "x": int, "y": int, "facing": int}

OF_A_BELIEF: Mapping[str, Columns] = {
    "contacts": {**_SEEN, "seen": int, "via": str, "in_sight": bool},
    "groups": {**_SEEN, "men": int, "seen": int, "via": str},
    "troops": _TROOP,
    "neighbours": _TROOP,
    "objectives": {"id": str, "holder": str, "open": bool, "as_of": int},
}
OBJECTIVES: Columns = {"id": str, "x": int, "y": int, "radius": float, "holder": str}


class Ground(NamedTuple):
    """The map. Each array is indexed `[y, x]`."""

    terrain: NDArray[np.uint8]
    """Places in `names`."""
    elevation: NDArray[np.float32]
    """In metres."""
    passable: NDArray[np.bool_]
    """For a man on foot, with the obstacles counted."""
    names: list[str]


def of_columns(columns: Mapping[str, NDArray[Any]]) -> Table:
    rows = len(next(iter(columns.values())))
    table = np.empty(rows, dtype=[(name, column.dtype) for name, column in columns.items()])
    for name, column in columns.items():
        table[name] = column
    return table


def of_rows(rows: Sequence[Sequence[object]], columns: Columns) -> Table:
    places = enumerate(columns.items())
    return of_columns({name: np.array([row[at] for row in rows], dtype=kind) for at, (name, kind) in places})
