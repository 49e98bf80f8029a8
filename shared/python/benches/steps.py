"""How fast 292 men are stepped through the environment, beside `ares-player run` on one thread.

    python shared/python/benches/steps.py target/release/ares-player

The policy gives each agent a random legal order on one step in ten. `run` then fights the same file and seed for as many
turns. Both include loading, and each figure is the best of three.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import ares_workbench as ares
import numpy as np

TURNS = 3000
ORDERING = 0.1


def through_the_environment(game: Path, rank: str) -> tuple[float, int, int]:
    """The seconds, the turns, and the living men summed over them."""
    dice, start = np.random.default_rng(0), time.perf_counter()
    env = ares.parallel_env(game, rank=rank, max_turns=TURNS)
    observations, _ = env.reset(seed=0)
    while env.agents:
        actions = dict.fromkeys(env.agents, 0)
        for agent, roll in zip(env.agents, dice.random(len(actions)), strict=True):
            if roll < ORDERING:
                legal = np.flatnonzero(observations[agent]["action_mask"])
                actions[agent] = legal[dice.integers(len(legal))]
        observations, *_ = env.step(actions)
    return time.perf_counter() - start, env.battle.turn, env.battle.summary()["unit_turns"]


def by_the_player(player: str, game: Path, turns: int) -> tuple[float, int, int]:
    start = time.perf_counter()
    command = [player, "run", str(game), "--threads", "1", "--turns", str(turns), "--json"]
    summary = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return time.perf_counter() - start, summary["turns"], summary["unit_turns"]


def main() -> None:
    print("map  rank     environment      run   share   (millions of men's turns a second)")
    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game.xml")
        for seed in range(3):
            game.write_text(ares.generate(seed), encoding="utf-8")
            for rank in ("captain", "colonel", "general"):
                seconds, turns, men = min(through_the_environment(game, rank) for _ in range(3))
                its_seconds, _, its_men = min(by_the_player(sys.argv[1], game, turns) for _ in range(3))
                ours, its = men / seconds / 1e6, its_men / its_seconds / 1e6
                print(f"{seed:3}  {rank:8} {ours:11.2f} {its:8.2f} {ours / its:7.0%}")


if __name__ == "__main__":
    main()
