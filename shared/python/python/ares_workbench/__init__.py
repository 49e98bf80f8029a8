"""ARES: battles fought through a chain of command, in which each officer knows only what he has seen or been told.

>>> import ares_workbench as ares
>>> battle = ares.Battle(ares.samples(), scenario="duel", seed=3)
>>> battle.step(100)
>>> battle.summary()["turns"]
100

`Battle` is one battle, `parallel_env` and `officer_env` put a policy in officers' places, and `batch` fights many.
"""

from importlib.metadata import version

from ._batch import batch
from ._battle import Battle, Belief
from ._env import ParallelEnv, parallel_env
from ._files import generate, samples
from ._gym import OfficerEnv, officer_env
from ._native import AresError
from ._order import Order
from ._session import Block
from ._tables import Ground
from ._values import AresWarning

__version__ = version("ares-workbench")

__all__ = [
    "AresError",
    "AresWarning",
    "Battle",
    "Belief",
    "Block",
    "Ground",
    "OfficerEnv",
    "Order",
    "ParallelEnv",
    "batch",
    "generate",
    "officer_env",
    "parallel_env",
    "samples",
]
