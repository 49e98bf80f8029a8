"""One battle."""

import json
import os
import zlib
from collections.abc import Sequence
from typing import Any, TypedDict, overload

import numpy as np
from numpy.typing import NDArray

from . import _native, _picture, _tables
from ._order import Order
from ._tables import Ground, Table
from ._values import LARGEST, Settings, Source, native_source, pairs, warn, whole, whole_or_none

RANKS = np.array(["grunt", "captain", "colonel", "general"])


class Belief(TypedDict):
    """What one man holds true. It may be late, partial or wrong."""

    unit: str
    turn: int
    alive: bool
    rank: str
    x: int
    y: int
    commander: str | None
    order: dict[str, Any] | None
    """The `kind`, `x` and `y` of what he is carrying out."""
    assignment: dict[str, Any] | None
    """Likewise what the scenario or his commander wants of him, if he is an officer."""
    plan: dict[str, Any] | None
    """Its `name`, such as a tactic's id, its `x` and `y`, and `since` when he has had it."""
    enemy_strength: int
    contacts: Table
    """Single enemies: `id`, `presence` (there, gone or dead), `x`, `y`, `facing`, `seen`, `via`, `in_sight`."""
    groups: Table
    """Enemy squads: `id` (empty for a rumour), `presence`, `x`, `y`, `facing`, `men`, `seen`, `via`."""
    troops: Table
    """Those directly under him: `id`, `leader`, `x`, `y`, `men`, `as_of`, `fighting`."""
    neighbours: Table
    """Likewise the friendly squads or brigades near him."""
    objectives: Table
    """If he keeps track of them: `id`, `holder`, `open`, `as_of`."""


class Battle:
    """A battle in progress. The same file, seed and orders give the same battle here and in the Player.

    `source` is the path of a game file or a dump, or the XML of one as text or bytes. `scenario` is an id, and
    by default the first. `seed` is by default 0. `set` acts as if the file said so, with the keys of `--set`. A
    dump goes on where it stopped.

    A faulty file or setting raises `AresError` with the checker's message. A battle can be copied and pickled. It
    lets go of the GIL while it fights, but one battle is for one thread at a time.
    """

    def __init__(
        self,
        source: Source,
        scenario: str | None = None,
        seed: int | None = None,
        *,
        set: Settings | None = None,
        swap_sides: bool = False,
    ) -> None:
        choice = {
            "scenario": scenario,
            "seed": whole_or_none("seed", seed),
            "settings": pairs(set),
            "swap_sides": bool(swap_sides),
        }
        self._native, doubts = _native.Battle.load(native_source(source), choice)
        self._roll: dict[str, NDArray[np.str_]] = {}
        warn(doubts)

    def _with(self, native: _native.Battle) -> "Battle":
        """Another battle of the same men."""
        other = object.__new__(type(self))
        other.__dict__.update(self.__dict__, _native=native)
        return other

    @property
    def scenario(self) -> str:
        """The scenario's id."""
        return self._native.scenario

    @property
    def seed(self) -> int:
        """The seed of its luck."""
        return self._native.seed

    @property
    def turn(self) -> int:
        """The last turn that is done. Ten turns are a second."""
        return self._native.turn

    @property
    def over(self) -> bool:
        """Whether it has ended, by a win, a draw or the turn limit."""
        return self._native.outcome() is not None

    @property
    def winner(self) -> str | None:
        """`red` or `blue`, once either has won."""
        outcome = self._native.outcome()
        return outcome[0] if outcome else None

    @property
    def hash(self) -> str:
        """Stands for the whole state."""
        return self._native.hash()

    def step(self, turns: int = 1) -> None:
        """Fights so many turns, or until it is over."""
        self._native.step(whole("turns", turns))

    def finish(self) -> dict[str, Any]:
        """Fights to the end, and gives the `summary`."""
        self._native.step(LARGEST)
        return self.summary()

    def order(
        self,
        unit: str,
        kind: str,
        x: int | None = None,
        y: int | None = None,
        *,
        via: Sequence[tuple[int, int]] = (),
        tactic: str | None = None,
        formation: str | None = None,
        facing: int | None = None,
        fire_within: float | None = None,
        note: str | None = None,
    ) -> None:
        """Sends an officer an order, with the fields of `Order`.

        It takes one link's lag to reach him, and stands above all others until `release`. "Why?" repeats the `note`.
        """
        manner: dict[str, Any] = {"tactic": tactic, "formation": formation, "fire_within": fire_within}
        self._native.order(unit, Order(kind, x, y, via=via, facing=facing, **manner), note)

    def release(self, unit: str) -> None:
        """Hands an officer back to his commander, or to his own judgment."""
        self._native.order(unit, None, None)

    def summary(self) -> dict[str, Any]:
        """What `ares-player run --json` prints."""
        summary: dict[str, Any] = json.loads(self._native.summary())
        return summary

    def units(self) -> Table:
        """The truth about everybody, the dead too, as a structured array in the order of the file.

        Its columns are `id`, `side`, `kind`, `rank`, `commander`, `alive`, `waiting` (yet to arrive), `x`, `y`,
        `facing`, `health`, `moving`, `dug_in` and `pinned`. `pandas.DataFrame` takes it as it is.
        """
        if not self._roll:
            roll = self._native.roll()
            for at, name in enumerate(("id", "side", "kind")):
                self._roll[name] = np.array([unit[at] for unit in roll], dtype=str)
        columns = self._native.units()
        columns["rank"] = RANKS[columns["rank"]]
        columns["commander"] = np.append(self._roll["id"], "")[columns["commander"]]
        return _tables.of_columns({**self._roll, **columns})

    def ground(self) -> Ground:
        """The map as it truly is now."""
        ground = self._native.ground()
        layers = (ground[name].reshape(ground["shape"]) for name in ("terrain", "elevation", "passable"))
        return Ground._make([*layers, ground["names"]])

    def objectives(self) -> Table:
        """The truth about each objective: `id`, `x`, `y`, `radius`, and the `holder` for whom its points count."""
        return _tables.of_rows(self._native.objectives(), _tables.OBJECTIVES)

    def belief(self, unit: str) -> Belief:
        """What a unit knows, has been told to do, and means to do."""
        fields = json.loads(self._native.belief(unit))
        for name, columns in _tables.OF_A_BELIEF.items():
            fields[name] = _tables.of_rows(fields[name], columns)
        belief: Belief = fields
        return belief

    def events(
        self, since: int = 0, *, unit: str | None = None, kind: str | None = None
    ) -> list[dict[str, Any]]:
        """The events after turn `since`, as `run --events` writes them, perhaps of one unit or kind alone.

        Nothing is logged while it fights: those turns are fought again, which takes about as long.
        """
        events: list[dict[str, Any]] = json.loads(self._native.events(whole("since", since), unit))
        return events if kind is None else [event for event in events if event["kind"] == kind]

    def why(self, unit: str, turn: int | None = None) -> str:
        """Why a unit is doing what he is, now or on an earlier turn, as `ares-player why` tells it."""
        return self._native.story(unit, whole_or_none("turn", turn))[0]

    def story(self, unit: str, turn: int | None = None) -> dict[str, Any]:
        """The same as `why --json` gives it."""
        story: dict[str, Any] = json.loads(self._native.story(unit, whole_or_none("turn", turn))[1])
        return story

    def render(self) -> NDArray[np.uint8]:
        """A plain map of the truth, as rows of red, green and blue. Officers are outlined, and the dead are grey."""
        return _picture.draw(self.ground(), self.units(), self.objectives())

    @overload
    def dump(self, path: None = None) -> str: ...
    @overload
    def dump(self, path: str | os.PathLike[str]) -> None: ...
    def dump(self, path: str | os.PathLike[str] | None = None) -> str | None:
        """Writes the whole state with every order and note, for the Player or for `Battle`. With no path it gives the XML."""
        if path is None:
            return self._native.dump().decode()
        self._native.save(os.fspath(path))
        return None

    def copy(self) -> "Battle":
        """A snapshot, which goes on exactly as this one would."""
        return self._with(self._native.copy())

    def __copy__(self) -> "Battle":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Battle":
        return self.copy()

    def __getstate__(self) -> bytes:
        return zlib.compress(self._native.dump(), 1)

    def __setstate__(self, state: bytes) -> None:
        Battle.__init__(self, zlib.decompress(state))

    def __repr__(self) -> str:
        return (
            f"<Battle {self.scenario!r}, seed {self.seed}, turn {self.turn}{', over' if self.over else ''}>"
        )
