"""Prints the agent-steps a second of MAgent2's `battle` game, with observations and random actions, on one thread.

python benches/peer.py AGENTS
"""

import math
import os
import sys
import time

os.environ.update(OMP_NUM_THREADS="1", PYGAME_HIDE_SUPPORT_PROMPT="1")

import numpy as np
from magent2 import GridWorld
from magent2.environments.battle import battle

STEPS = 300


def speed(agents: int) -> float:
    """Two square armies stand on every second cell, as in its own game. Only the engine's calls are timed."""
    edge = math.ceil(math.sqrt(agents // 2))
    size = 5 * edge + 10
    world = GridWorld(battle.get_config(size, False, 1, **battle.default_reward_args))
    world.reset()
    square = 2 * np.stack(np.divmod(np.arange(agents // 2), edge), axis=1)
    for army, west in zip(world.get_handles(), [size // 2 - 3 - 2 * edge, size // 2 + 3], strict=True):
        cells = np.add(square, (west, size // 2 - edge))
        world.add_agents(army, method="custom", pos=[[x, y, 0] for x, y in cells])

    dice, steps, seconds = np.random.default_rng(0), 0, 0.0
    for _ in range(STEPS):
        for army in world.get_handles():
            actions = dice.integers(world.get_action_space(army)[0], size=world.get_num(army), dtype=np.int32)
            start = time.process_time()
            world.get_observation(army)
            world.set_action(army, actions)
            seconds, steps = seconds + time.process_time() - start, steps + len(actions)
        start = time.process_time()
        world.step()
        world.clear_dead()
        seconds += time.process_time() - start
    return steps / seconds


if __name__ == "__main__":
    print(speed(int(sys.argv[1])))
