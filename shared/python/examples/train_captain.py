"""Trains the red Captain of the sample duel by MaskablePPO, and sets him against random orders and the built-in Captain.

    pip install "./shared/python[train]"
    python shared/python/examples/train_captain.py

It writes `captain.zip`, the policy, and `captain.dump.xml`, one of its battles for the Player.
"""

import argparse
import math
import time
from collections.abc import Callable
from typing import Any

import ares_workbench as ares
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

TURNS = 2000
"""A battle that is not won by then is not won."""
ENEMY_WORTH = 0.1
TEST_SEEDS = range(400)
"""Training draws its seeds from two thousand million."""

Policy = Callable[[ares.OfficerEnv, NDArray[np.float32]], int]


def worth(battle: ares.Battle, _: str) -> float:
    """The usual reward punishes defeat, and so can teach a beginner to keep away. By this one, that is the worst."""
    return float(2 * (battle.winner == "red") - ENEMY_WORTH * battle.summary()["alive"]["blue"])


def duel() -> ares.OfficerEnv:
    game = ares.samples()
    return ares.officer_env(
        game, "duel", officer="red-captain", turns_per_step=50, max_turns=TURNS, worth=worth
    )


def wins(policy: Policy, env: ares.OfficerEnv, seed: int) -> bool:
    observation, _ = env.reset(seed=seed)
    is_over = False
    while not is_over:
        observation, _, terminated, truncated, _ = env.step(policy(env, observation))
        is_over = terminated or truncated
    return env.battle.winner == "red"


def report(who: str, results: list[bool]) -> None:
    rate = sum(results) / len(results)
    print(f"{who:18} wins {rate:4.0%} ± {1.96 * math.sqrt(rate * (1 - rate) / len(results)):.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--steps", type=int, default=150_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    # The network is so small that more threads would only wait for each other.
    torch.set_num_threads(1)
    start = time.monotonic()
    envs = make_vec_env(duel, n_envs=8, seed=1000 * (1 + arguments.seed))
    model: Any = MaskablePPO(
        "MlpPolicy", envs, n_steps=256, batch_size=256, seed=1000 * (1 + arguments.seed), device="cpu"
    )
    for part in range(1, 6):
        model.learn(arguments.steps // 5, reset_num_timesteps=False)
        reward = np.mean([episode["r"] for episode in model.ep_info_buffer])
        print(f"{part}/5 after {time.monotonic() - start:3.0f} s: mean reward {reward:+.2f}", flush=True)
    model.save("captain.zip")

    dice = np.random.default_rng(0)

    def at_random(env: ares.OfficerEnv, _: NDArray[np.float32]) -> int:
        return int(dice.choice(np.flatnonzero(env.action_masks())))

    def trained(env: ares.OfficerEnv, observation: NDArray[np.float32]) -> int:
        action = int(model.predict(observation, action_masks=env.action_masks(), deterministic=True)[0])
        if action:
            env.note(f"the network chose to {env.action_names[action]}")
        return action

    env = duel()
    print(f"Of {len(TEST_SEEDS)} battles:")
    report("random orders", [wins(at_random, env, seed) for seed in TEST_SEEDS])
    report("trained Captain", [wins(trained, env, seed) for seed in TEST_SEEDS])
    rows = ares.batch(ares.samples(), "duel", seeds=TEST_SEEDS, turns=TURNS)
    report("built-in Captain", [row["winner"] == "red" for row in rows])
    env.battle.dump("captain.dump.xml")
    print("To watch his last battle: ares-player captain.dump.xml --turn 0")


if __name__ == "__main__":
    main()
