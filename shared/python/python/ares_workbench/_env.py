"""The officers of one rank as a PettingZoo environment."""

from collections.abc import Container, Mapping
from typing import Any, TypeAlias

import numpy as np
import pettingzoo
from gymnasium import spaces
from numpy.typing import NDArray

from ._battle import Battle
from ._native import AresError
from ._session import METADATA, SEEDS, Action, Moment, Session, Worth
from ._values import Settings, Source, whole

Observation: TypeAlias = dict[str, NDArray[Any]]
Infos: TypeAlias = dict[str, dict[str, Any]]


class ParallelEnv(pettingzoo.ParallelEnv[str, Observation, Any]):
    """Every officer of one `rank` and `side` is an agent, with the built-in AI above him and below him.

    An agent is a *command*, named by the id of its first holder. When the holder falls or moves up, the agent goes
    on as his successor, with what that man knows. Until there is one, it observes zeros and can only carry on. It is
    terminated when nobody is left who could take over, or the battle is decided, and truncated at the turn limit or
    at `max_turns`.

    An observation is a dict. Its `observation` is what the holder believes, and his order, as numbers from -1 to 1
    which `unpack` names. Its `action_mask` has a 1 for each legal action.

    An action is a number or its name in `action_names`, an `Order`, or a list of them. An agent with no action
    carries on. So does one whose action is not legal, and then its info has `illegal`. Info also has the `holder`.

    A step is `turns_per_step`, by default as often as that rank thinks. Its reward is the change in
    `worth(battle, agent)`. By default that is the share of its side's men who are left, less the enemy's share, plus
    its lead in score as a share of the objectives' points, plus 1 for a win or -1 for a loss.

    `source`, `scenario`, `set` and `swap_sides` are as for `Battle`.
    """

    metadata = {**METADATA, "name": "ares_v0", "is_parallelizable": True}  # noqa: RUF012

    def __init__(
        self,
        source: Source,
        scenario: str | None = None,
        *,
        side: str = "red",
        rank: str = "captain",
        set: Settings | None = None,
        swap_sides: bool = False,
        turns_per_step: int | None = None,
        max_turns: int | None = None,
        worth: Worth | None = None,
        render_mode: str | None = None,
    ) -> None:
        first = Battle(source, scenario, set=set, swap_sides=swap_sides)
        self._session = session = Session(first, (side, rank), turns_per_step, max_turns, worth, render_mode)
        self._random = np.random.default_rng()
        self.render_mode = render_mode
        self.possible_agents = list(session.agents)
        self.agents = []
        self.action_names = session.actions
        """What each action is, such as `attack enemy 0 by pincer` or `troop 1: move north`."""
        self.layout = session.layout
        """The blocks of an observation, by name."""
        self.troops = session.troops
        """For each agent, the ids of the squads or brigades that are its troop 0, 1 and so on."""
        actions = len(session.actions)
        mask = spaces.Box(0, 1, (actions,), np.int8)
        observation: spaces.Space[Any] = spaces.Dict(
            observation=session.observation_space(), action_mask=mask
        )
        self.observation_spaces = dict.fromkeys(session.agents, observation)
        # Each has its own, for a space has the dice that sample it.
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in session.agents}

    @property
    def battle(self) -> Battle:
        """The battle under way, which holds the truth. `battle.dump(path)` saves it for the Player."""
        return self._session.battle

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The same for every agent."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A number for each of `action_names`."""
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Starts the battle with this seed. With none it draws one, by dice that the last seed given has set."""
        if seed is None:
            seed = int(self._random.integers(SEEDS))
        else:
            self._random = np.random.default_rng(whole("seed", seed))
        moment = self._session.begin(seed)
        self.agents = list(self.possible_agents)
        return self._observed(moment, [])

    def step(
        self, actions: Mapping[str, Action]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Sends the orders, and fights one step. If an action is faulty it raises `AresError`, and sends none."""
        if not self.agents:
            if actions or not self._session.has_begun:
                raise AresError("no battle is under way; call `reset` first")
            return {}, {}, {}, {}, {}
        moment, rewards, illegal = self._session.step(actions, self.agents)
        observations, infos = self._observed(moment, set(illegal))
        places = self._session.places
        terminated = {it: moment.is_decided or not moment.is_manned[places[it]] for it in self.agents}
        truncated = {it: moment.is_out_of_time and not ended for it, ended in terminated.items()}
        self.agents = [] if moment.is_out_of_time else [it for it, ended in terminated.items() if not ended]
        return observations, rewards, terminated, truncated, infos

    def _observed(self, moment: Moment, illegal: Container[int]) -> tuple[dict[str, Observation], Infos]:
        observations: dict[str, Observation] = {}
        infos: Infos = {}
        for agent in self.agents:
            place = self._session.places[agent]
            observations[agent] = {
                "observation": moment.observations[place],
                "action_mask": moment.masks[place],
            }
            infos[agent] = {"holder": moment.holders[place], "illegal": place in illegal}
        return observations, infos

    def note(self, agent: str, text: str) -> None:
        """Has "why?" repeat this with the agent's next action. It is one line of up to 1,000 characters."""
        self._session.note(agent, text)

    def unpack(self, observation: Observation) -> dict[str, NDArray[np.void]]:
        """An observation's blocks as structured arrays: `unpack(observation)["enemies"]["distance"]`."""
        return self._session.unpack(observation["observation"])

    def render(self) -> NDArray[np.uint8] | None:
        """With `render_mode="rgb_array"`, a plain map of the truth."""
        return self.battle.render() if self.render_mode else None


parallel_env = ParallelEnv
