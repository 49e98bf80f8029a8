"""A plain map of a battle, as pixels."""

import numpy as np
from numpy.typing import NDArray

from ._tables import Ground, Table

TERRAIN = {
    "road": (250, 240, 200),
    "bridge": (185, 154, 108),
    "rough": (216, 204, 166),
    "forest": (178, 205, 152),
    "water": (166, 204, 227),
    "rock": (155, 151, 145),
}
OPEN = (231, 229, 207)
OBSTACLE = (120, 110, 100)
SIDES = {"red": (200, 45, 40), "blue": (35, 90, 200), "": (190, 150, 30)}
FALLEN = (150, 145, 135)
INK = (25, 25, 25)
LONGEST_SIDE = 640
"""The pixels that a map is scaled toward."""
SHADE = 0.06
"""How much lighter or darker a rise of one metre a tile makes it."""


def draw(ground: Ground, units: Table, objectives: Table) -> NDArray[np.uint8]:
    tiles = max(ground.terrain.shape)
    zoom, skip = max(1, LONGEST_SIDE // tiles), -(-tiles // (2 * LONGEST_SIDE))
    picture = _land(ground)[::skip, ::skip].repeat(zoom, axis=0).repeat(zoom, axis=1)
    scale = zoom / skip

    turn = np.linspace(0, 2 * np.pi, 720)
    for it in objectives:
        ring = it["x"] + it["radius"] * np.cos(turn), it["y"] + it["radius"] * np.sin(turn)
        _dots(picture, ring[0], ring[1], scale, 1, SIDES[it["holder"]])
    size = max(3, zoom - 1)
    fallen, living = units[~units["alive"] & ~units["waiting"]], units[units["alive"]]
    _dots(picture, fallen["x"], fallen["y"], scale, max(2, size // 2), FALLEN)
    officers = living[living["rank"] != "grunt"]
    _dots(picture, officers["x"], officers["y"], scale, size + 2, INK)
    for side in ("red", "blue"):
        men = living[living["side"] == side]
        _dots(picture, men["x"], men["y"], scale, size, SIDES[side])
    return picture


def _land(ground: Ground) -> NDArray[np.uint8]:
    colours = np.array([TERRAIN.get(name, OPEN) for name in ground.names], dtype=np.float32)[ground.terrain]
    is_natural = np.isin(ground.terrain, [ground.names.index(name) for name in ("water", "rock")])
    colours[~ground.passable & ~is_natural] = OBSTACLE
    # Lit from the north-west.
    padded = np.pad(ground.elevation, 1, mode="edge")
    light = 1 + np.clip(SHADE * (padded[2:, 2:] - padded[:-2, :-2]), -0.25, 0.08)
    lit: NDArray[np.uint8] = np.clip(colours * light[..., None], 0, 255).astype(np.uint8)
    return lit


def _dots(
    picture: NDArray[np.uint8],
    x: NDArray[np.generic],
    y: NDArray[np.generic],
    scale: float,
    size: int,
    colour: tuple[int, int, int],
) -> None:
    """A square on each of these tiles, as far as it is in the picture."""
    left, top = (
        np.floor((along.astype(float) + 0.5) * scale - size / 2 + 0.5).astype(int) for along in (x, y)
    )
    down, across = np.mgrid[:size, :size].reshape(2, -1, 1)
    rows, columns = top + down, left + across
    inside = (rows >= 0) & (rows < picture.shape[0]) & (columns >= 0) & (columns < picture.shape[1])
    picture[rows[inside], columns[inside]] = colour
