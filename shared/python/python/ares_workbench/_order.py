"""An order, spelled out."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from ._values import whole

FURTHEST = 2**31 - 1


@dataclass(frozen=True)
class Order:
    """What an officer is to do. How he does it is up to him.

    `kind` is `move`, `attack`, `defend`, `patrol`, `retreat`, `hold`, `support`, `bombard`, `smoke` or `demolish`.
    All but `hold` need a tile: `x` counts east and `y` south.
    """

    kind: str
    x: int | None = None
    y: int | None = None
    _: KW_ONLY
    via: Sequence[tuple[int, int]] = ()
    """Tiles to pass on the way."""
    tactic: str | None = None
    """The id of the tactic to attack by, unless it does not fit the ground."""
    formation: str | None = None
    facing: int | None = None
    """Where the enemy is expected from, in degrees clockwise from north."""
    fire_within: float | None = None
    """The tiles beyond which his men hold their fire."""
    to: str | None = None
    """In an environment, the id of the squad or brigade that it is for. None is all of the agent's."""

    def __post_init__(self) -> None:
        for name in ("x", "y", "facing"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole(name, value, -FURTHEST, FURTHEST))
        via = tuple(
            (whole("via", x, -FURTHEST, FURTHEST), whole("via", y, -FURTHEST, FURTHEST)) for x, y in self.via
        )
        object.__setattr__(self, "via", via)
