"""Many battles, on any executor."""

import os
from collections.abc import Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, TypeAlias

from . import _native
from ._files import LARGEST_SIZE
from ._native import AresError
from ._values import Settings, Source, native_source, pairs, spelled, warn, whole, whole_or_none

Trial: TypeAlias = tuple[int | None, int, int]
Fought: TypeAlias = tuple[list[str], bytes]

MOST_BATTLES = 10_000_000
"""All their rows are held in memory."""
TASKS = 512
"""Enough to keep a cluster busy, and few enough that handing them out costs little."""
MOST_IN_A_TASK = 100
NUMBERS = {
    "map",
    "seed",
    "red_score",
    "blue_score",
    "turns",
    "red_alive",
    "blue_alive",
    "first_contact",
    "red_men",
    "blue_men",
    "rules_version",
}


@dataclass(frozen=True)
class Design:
    """All of a batch but its game file and its seeds."""

    name: str
    maps: tuple[int, int] | None
    size: int | None
    units: int | None
    forces: str
    scenario: str | None
    settings: tuple[tuple[str, str], ...]
    factors: tuple[tuple[str, str | tuple[str, ...]], ...]
    samples: int | None
    swap_sides: bool
    turns: int | None


def batch(
    source: Source | None = None,
    scenario: str | None = None,
    *,
    seeds: Iterable[int] | None = None,
    vary: Mapping[str, Iterable[object]] | None = None,
    samples: int | None = None,
    set: Settings | None = None,
    swap_sides: bool = False,
    turns: int | None = None,
    maps: range | None = None,
    size: int | None = None,
    units: int | None = None,
    forces: str | None = None,
    executor: Executor | None = None,
    out: str | os.PathLike[str] | None = None,
    force: bool = False,
) -> list[dict[str, Any]]:
    """Fights every variation with every seed, and gives the rows of `ares-player batch` in the same order.

    `vary` has a list of values for each key, or text as for `--vary`, such as `"0..30"` to sample that range at so
    many `samples`. In place of a `source`, `maps` are the seeds of generated maps, which take `size`, `units` and
    `forces`; only then may `seeds` be left out, and it is `[0]`. `turns` stops each battle early.

    A row has numbers as numbers, each varied value as it was given, and None for an empty cell. `out` also writes
    the command's CSV, for `ares-player summary`. A file that is there already needs `force`.

    With no `executor` it uses a thread for each core. Any `concurrent.futures` executor will do, such as Dask's
    `client.get_executor()`. Its workers need this package, but not the game file.
    """
    if (source is None) == (maps is None):
        raise AresError("give either a game file or `maps`")
    if maps is None and (size, units, forces) != (None, None, None):
        raise AresError("`size`, `units` and `forces` are for `maps`")
    if maps is not None and not (isinstance(maps, range) and maps.step == 1):
        raise TypeError("`maps` must be a range with no step, such as range(20)")
    if not isinstance(seeds, Iterable) and (seeds is not None or maps is None):
        raise TypeError("`seeds` must be some whole numbers, such as range(100)")
    given = {key: _listed(key, values) for key, values in (vary or {}).items()}
    native = None if source is None else native_source(source)
    design = Design(
        name=native if isinstance(native, str) else "game.xml",
        maps=None if maps is None else (whole("maps", maps.start), whole("maps", maps.stop)),
        size=whole_or_none("size", size, most=LARGEST_SIZE),
        units=whole_or_none("units", units),
        forces=forces or "rifles",
        scenario=scenario,
        settings=pairs(set),
        factors=tuple(
            (key, it if isinstance(it, str) else tuple(map(spelled, it))) for key, it in given.items()
        ),
        samples=whole_or_none("samples", samples),
        swap_sides=bool(swap_sides),
        turns=whole_or_none("turns", turns),
    )
    experiment = _native.Experiment(native, design, False)
    warn(experiment.warnings())
    trials = _trials(maps, [0] if seeds is None else seeds, experiment.trials())
    columns, header = experiment.header()
    originals = {
        key.strip(): {spelled(value).strip(): value for value in values}
        for key, values in given.items()
        if not isinstance(values, str)
    }
    varied = {key.strip() for key in given}

    def value(column: str, cell: str) -> object:
        if column in varied:
            return originals[column][cell] if column in originals else _number_or_text(cell)
        return (int(cell) if column in NUMBERS else cell) if cell else None

    if out is not None and isinstance(native, str) and os.path.exists(out) and os.path.samefile(out, native):
        raise AresError("`out` is the game file itself")
    rows = []
    with ExitStack() as stack:
        file = None if out is None else stack.enter_context(open(out, "wb" if force else "xb"))
        if file:
            file.write(header)
        for cells, line in stack.enter_context(closing(_fight_all(experiment, design, trials, executor))):
            rows.append({column: value(column, cell) for column, cell in zip(columns, cells, strict=True)})
            if file:
                file.write(line)
    return rows


def _listed(key: str, values: Iterable[object]) -> str | list[object]:
    if not isinstance(values, Iterable):
        raise TypeError(f"the values of {key!r} must be a list, such as [{values!r}]")
    # One more than a batch takes is enough to have it refused.
    return values if isinstance(values, str) else list(islice(values, 4097))


def _number_or_text(cell: str) -> int | float | str:
    for kind in (int, float):
        try:
            return kind(cell)
        except ValueError:
            continue
    return cell


def _trials(maps: range | None, seeds: Iterable[int], each: int) -> list[Trial]:
    grounds: Sequence[int | None] = [None] if maps is None else maps
    most = MOST_BATTLES // (each * len(grounds))
    listed = list(islice(seeds, most + 1))
    if len(listed) > most:
        raise AresError(f"that is past the limit of {MOST_BATTLES:,} battles; `ares-player batch` takes more")
    in_order = sorted({whole("seeds", seed) for seed in listed})
    return [(ground, seed, place) for ground in grounds for seed in in_order for place in range(each)]


def _fight_all(
    experiment: _native.Experiment, design: Design, trials: list[Trial], executor: Executor | None
) -> Generator[Fought, None, None]:
    futures: list[Future[list[Fought]]] = []
    # Threads of its own take few at a time, so that Ctrl+C has little to wait for.
    size = min(-(-len(trials) // TASKS), MOST_IN_A_TASK if executor else 4) or 1
    tasks = (trials[first : first + size] for first in range(0, len(trials), size))
    with ExitStack() as stack:
        if executor is None:
            threads = stack.enter_context(ThreadPoolExecutor(os.cpu_count()))
            stack.callback(_cancel, futures)
            futures.extend(threads.submit(experiment.fight, task) for task in tasks)
        else:
            game = experiment.game
            stack.callback(_cancel, futures)
            futures.extend(executor.submit(_fight, game, design, task) for task in tasks)
        for future in futures:
            yield from future.result()


def _cancel(futures: Iterable[Future[Any]]) -> None:
    for future in futures:
        if not future.done():
            future.cancel()


@lru_cache(maxsize=1)
def _compiled(game: bytes | None, design: Design) -> _native.Experiment:
    return _native.Experiment(game, design, True)


def _fight(game: bytes | None, design: Design, trials: list[Trial]) -> list[Fought]:
    """What a worker is sent."""
    return _compiled(game, design).fight(trials)
