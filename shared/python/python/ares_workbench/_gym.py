"""One officer as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._battle import Battle
from ._native import AresError
from ._session import METADATA, SEEDS, Action, Moment, Session, Worth
from ._values import Settings, Source


class OfficerEnv(gymnasium.Env[NDArray[np.float32], Any]):
    """One agent of `ParallelEnv`, with the built-in AI in every other place. The arguments are the same.

    `officer` is his id. An observation is the array alone. The mask is the info's `action_mask`, and
    `action_masks()` gives it to sb3-contrib's `MaskablePPO`. `gymnasium.make` knows it as `ares_workbench/Officer-v0`.
    """

    metadata = dict(METADATA)  # noqa: RUF012

    def __init__(
        self,
        source: Source,
        scenario: str | None = None,
        *,
        officer: str,
        set: Settings | None = None,
        swap_sides: bool = False,
        turns_per_step: int | None = None,
        max_turns: int | None = None,
        worth: Worth | None = None,
        render_mode: str | None = None,
    ) -> None:
        first = Battle(source, scenario, set=set, swap_sides=swap_sides)
        self._session = session = Session(first, (officer,), turns_per_step, max_turns, worth, render_mode)
        self._agent = session.agents[0]
        self._mask = np.ones(len(session.actions), np.int8)
        self._is_under_way = False
        self.render_mode = render_mode
        self.action_names = session.actions
        """What each action is."""
        self.layout = session.layout
        """The blocks of an observation, by name."""
        self.troops = session.troops[self._agent]
        """The ids of the squads or brigades that are his troop 0, 1 and so on."""
        self.observation_space = session.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(session.actions))

    @property
    def battle(self) -> Battle:
        """The battle under way, which holds the truth. `battle.dump(path)` saves it for the Player."""
        return self._session.battle

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[np.float32], dict[str, Any]]:
        """Starts the battle with this seed. With none it draws one, by dice that the last seed given has set."""
        super().reset(seed=seed)
        moment = self._session.begin(int(self.np_random.integers(SEEDS)) if seed is None else seed)
        self._is_under_way = True
        return self._observed(moment, is_illegal=False)

    def step(self, action: Action) -> tuple[NDArray[np.float32], float, bool, bool, dict[str, Any]]:
        """Sends the order, and fights one step."""
        if not self._is_under_way:
            raise AresError("no battle is under way; call `reset` first")
        moment, rewards, illegal = self._session.step({self._agent: action}, [self._agent])
        observation, info = self._observed(moment, is_illegal=bool(illegal))
        terminated = moment.is_decided or not moment.is_manned[0]
        truncated = moment.is_out_of_time and not terminated
        self._is_under_way = not (terminated or truncated)
        return observation, rewards[self._agent], terminated, truncated, info

    def _observed(self, moment: Moment, is_illegal: bool) -> tuple[NDArray[np.float32], dict[str, Any]]:
        self._mask = moment.masks[0]
        return moment.observations[0], {
            "action_mask": self._mask,
            "holder": moment.holders[0],
            "illegal": is_illegal,
        }

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        return self._mask.astype(bool)

    def note(self, text: str) -> None:
        """Has "why?" repeat this with his next action. It is one line of up to 1,000 characters."""
        self._session.note(self._agent, text)

    def unpack(self, observation: NDArray[np.float32]) -> dict[str, NDArray[np.void]]:
        """An observation's blocks as structured arrays: `unpack(observation)["enemies"]["distance"]`."""
        return self._session.unpack(observation)

    def render(self) -> Any:
        """With `render_mode="rgb_array"`, a plain map of the truth."""
        return self.battle.render() if self.render_mode else None


officer_env = OfficerEnv

gymnasium.register("ares_workbench/Officer-v0", entry_point="ares_workbench:OfficerEnv")
