"""What both environments share: a battle in which a policy holds some commands."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native
from ._battle import Battle
from ._native import AresError
from ._order import Order
from ._values import whole, whole_or_none

Action: TypeAlias = SupportsIndex | str | Order | Sequence[Order]
Worth: TypeAlias = Callable[[Battle, str], float]

METADATA = {"render_modes": ["rgb_array"], "render_fps": 10}
SEEDS = 2**31
"""A battle that is given no seed gets one below this."""


class Block(NamedTuple):
    """A part of an observation."""

    place: slice
    rows: int
    columns: list[str]


class Moment(NamedTuple):
    """How things stand. Each list has an item for each agent."""

    observations: NDArray[np.float32]
    masks: NDArray[np.int8]
    holders: list[str | None]
    is_manned: list[bool]
    is_decided: bool
    is_out_of_time: bool


class Session:
    """The battle, the policy's notes, and the worth from which rewards come."""

    def __init__(
        self,
        first: Battle,
        who: tuple[str] | tuple[str, str],
        turns_per_step: int | None,
        max_turns: int | None,
        worth: Worth | None,
        render_mode: str | None,
    ) -> None:
        if first.turn > 0:
            raise AresError(
                "an environment starts each battle afresh, so it needs a game file and not a dump"
            )
        if render_mode not in (None, "rgb_array"):
            raise AresError(f"there is no render mode {render_mode!r}; the only one is 'rgb_array'")
        self.first = self.battle = first
        self.who, self.custom_worth = who, worth
        self.staff = self._staff()
        self.agents = self.staff.agents
        self.places = {agent: place for place, agent in enumerate(self.agents)}
        self.turns_per_step = whole_or_none("turns_per_step", turns_per_step, 1) or self.staff.interval
        self.max_turns = whole_or_none("max_turns", max_turns, 1)
        self.actions = self.staff.actions()
        self.numbers = {name: number for number, name in enumerate(self.actions)}
        self.troops = dict(zip(self.agents, self.staff.troops(first._native), strict=True))
        self.layout: dict[str, Block] = {}
        self.size = 0
        for name, rows, columns in self.staff.blocks():
            self.layout[name] = Block(slice(self.size, self.size + rows * len(columns)), rows, columns)
            self.size += rows * len(columns)
        self.men = [max(men, 1) for men, _ in self.staff.standing(first._native)]
        self.stakes = self.staff.stakes(first._native)
        self.has_begun = False
        self.notes: dict[str, str] = {}
        self.worths: dict[str, float] = {}

    def _staff(self) -> _native.Staff:
        if len(self.who) == 1:
            return _native.Staff.of_officer(self.first._native, *self.who)
        return _native.Staff.of_rank(self.first._native, *self.who)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "staff"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self.staff = self._staff()

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(-1, 1, (self.size,), np.float32)

    def unpack(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.void]]:
        row = np.ascontiguousarray(observation, np.float32)
        return {
            name: row[block.place].view([(column, np.float32) for column in block.columns])
            for name, block in self.layout.items()
        }

    def note(self, agent: str, text: str) -> None:
        self.place(agent)
        _native.check_note(text)
        self.notes[agent] = text

    def place(self, agent: str) -> int:
        if agent not in self.places:
            raise AresError(f"there is no agent {agent!r}; the first is {self.agents[0]!r}")
        return self.places[agent]

    def begin(self, seed: int) -> Moment:
        self.battle = self.first._with(self.first._native.restarted(whole("seed", seed)))
        self.staff.take_over(self.battle._native)
        self.has_begun, self.notes, self.worths = True, {}, self._worths(self.agents)
        return self._moment()

    def step(
        self, actions: Mapping[str, Action], agents: Sequence[str]
    ) -> tuple[Moment, dict[str, float], list[int]]:
        """With these agents' rewards, and the places of those whose actions were not legal."""
        native = self.battle._native
        notes = self.notes
        moves = [
            (self.place(agent), self._native_action(actions.get(agent, 0)), notes.get(agent))
            for agent in {**actions, **notes}
        ]
        # The order of a dict must not change the battle.
        moves.sort(key=lambda move: move[0])
        illegal = self.staff.decide(native, moves)
        self.notes = {}
        left = self.turns_per_step if self.max_turns is None else self.max_turns - native.turn
        native.step(min(self.turns_per_step, left))
        before, self.worths = self.worths, self._worths(agents)
        return self._moment(), {agent: worth - before[agent] for agent, worth in self.worths.items()}, illegal

    def _native_action(self, action: Action) -> int | Sequence[Order]:
        if isinstance(action, int | np.integer):
            return whole("action", action)
        if isinstance(action, str):
            if action not in self.numbers:
                raise AresError(f"there is no action {action!r}; `action_names` lists them")
            return self.numbers[action]
        if isinstance(action, Order):
            return [action]
        if isinstance(action, Sequence):
            orders = [order for order in action if isinstance(order, Order)]
            if len(orders) < len(action):
                raise TypeError("an action is a number, its name, an Order, or a list of Orders")
            return orders
        return whole("action", action)

    def _worths(self, agents: Sequence[str]) -> dict[str, float]:
        if self.custom_worth:
            return {agent: float(self.custom_worth(self.battle, agent)) for agent in agents}
        (men, score), (enemy_men, enemy_score) = self.staff.standing(self.battle._native)
        worth = men / self.men[0] - enemy_men / self.men[1]
        if self.stakes:
            worth += (score - enemy_score) / self.stakes
        if winner := self.battle.winner:
            worth += 1 if winner == self.staff.side else -1
        return dict.fromkeys(agents, worth)

    def _moment(self) -> Moment:
        native = self.battle._native
        outcome = native.outcome()
        is_decided = outcome is not None and outcome[1] != "turn-limit"
        is_late = outcome is not None or (self.max_turns is not None and native.turn >= self.max_turns)
        return Moment(*self.staff.observe(native), is_decided, is_late and not is_decided)
