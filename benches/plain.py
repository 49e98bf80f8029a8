"""Prints the game file of a battle on a plain, which is the same for both sides after a half turn.

python benches/plain.py standard SEED       146 men a side on 300 by 300 tiles
python benches/plain.py MEN SEED            a front of about so many men in all
"""

import math
import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Tile = tuple[int, int]

SQUAD = 14
"""Men, in rows of five behind the Captain."""
PITCH = 8
"""The tiles from one squad of a front to the next."""
BRIGADE = 8
"""The squads of a front's Colonel."""
NO_MANS_LAND = 30
TILES_A_PATCH, TILES_A_HILL = 1500, 12_000
PATCHES = [("*", 5), ("*", 3), (":", 5), ("#", 2)]
HILL_RADIUS, HILL_METRES = 24, 6
TACTICS = "frontal|left-hook|right-hook|pincer|trident"


@dataclass
class Layout:
    """Red, who stands in the south."""

    width: int
    height: int
    general: Tile
    brigades: dict[Tile, list[Tile]]
    """The Captains of each Colonel."""

    def opposite(self, tile: Tile) -> Tile:
        return self.width - 1 - tile[0], self.height - 1 - tile[1]

    def tiles(self) -> list[Tile]:
        squads = (tile for captains in self.brigades.values() for it in captains for tile in squad(it))
        return [self.general, *self.brigades, *squads]


def squad(captain: Tile) -> list[Tile]:
    return [(captain[0] + (man + 2) % 5 - 2, captain[1] + man // 5) for man in range(SQUAD)]


def standard() -> Layout:
    columns = [150 + 40 * place for place in range(-2, 3)]
    return Layout(300, 300, (150, 280), {(x, 262): [(x - 6, 252), (x + 6, 252)] for x in columns})


def front(men: int) -> Layout:
    """Four times as wide as it is deep."""
    squads = max(1, round(men * BRIGADE / (2 * (SQUAD * BRIGADE + 1))))
    across = math.ceil(2 * math.sqrt(squads))
    half = NO_MANS_LAND // 2 + PITCH * math.ceil(squads / across) + 10
    places = sorted(
        (divmod(number, across) for number in range(squads)), key=lambda it: ((it[1] + 1) // 4, it)
    )
    captains = [(12 + PITCH * file, half + NO_MANS_LAND // 2 + PITCH * rank) for rank, file in places]
    brigades = [captains[first : first + BRIGADE] for first in range(0, squads, BRIGADE)]
    width = PITCH * (across + 2)
    return Layout(
        width, 2 * half, (width // 2, 2 * half - 2), {(it[-1][0], it[-1][1] + 5): it for it in brigades}
    )


def ground(layout: Layout, seed: int) -> Iterator[str]:
    dice, area = random.Random(seed), layout.width * layout.height

    def anywhere(radius: int) -> Iterator[tuple[Tile, float]]:
        """The tiles of a disc and of its twin, each with its distance from the middle in radii."""
        east, south = dice.randrange(layout.width), dice.randrange(layout.height)
        for x in range(max(east - radius, 0), min(east + radius + 1, layout.width)):
            for y in range(max(south - radius, 0), min(south + radius + 1, layout.height)):
                out = math.dist((x, y), (east, south)) / radius
                yield from ((tile, out) for tile in [(x, y), layout.opposite((x, y))] if out <= 1)

    symbols: dict[Tile, str] = {}
    for symbol, radius in dice.choices(PATCHES, k=area // TILES_A_PATCH):
        symbols.update((tile, symbol) for tile, _ in anywhere(radius))
    for tile in layout.tiles():
        symbols[tile] = symbols[layout.opposite(tile)] = "."
    heights: dict[Tile, float] = {}
    for _ in range(area // TILES_A_HILL):
        for tile, out in anywhere(HILL_RADIUS):
            heights[tile] = max(
                heights.get(tile, 0), round(HILL_METRES * math.cos(out * math.pi / 2) ** 2, 1)
            )

    xs, ys = range(layout.width), range(layout.height)
    yield "<terrain>"
    yield from (f"<row>{''.join(symbols.get((x, y), '.') for x in xs)}</row>" for y in ys)
    yield "</terrain><elevation>"
    yield from (f"<row>{' '.join(format(heights.get((x, y), 0), 'g') for x in xs)}</row>" for y in ys)
    yield "</elevation>"


def army(layout: Layout, side: str) -> Iterator[str]:
    def at(tile: Tile) -> str:
        return 'x="{}" y="{}"'.format(*(tile if side == "red" else layout.opposite(tile)))

    men = layout.tiles()
    numbers = iter(range(len(men)))

    def man(rank: str, tile: Tile) -> str:
        return f'<{rank} id="{side[0]}{next(numbers)}" {at(tile)}'

    foremost = layout.general[0], min(y for _, y in men)
    yield f'<army side="{side}" facing="{0 if side == "red" else 180}">'
    yield f'<intel {at(layout.opposite(foremost))} strength="{len(men)}"/>'
    yield man("general", layout.general) + ">"
    for colonel, captains in layout.brigades.items():
        yield man("colonel", colonel) + ">"
        for captain in captains:
            yield man("captain", captain) + ">"
            yield from (man("grunt", tile) + "/>" for tile in squad(captain)[1:])
            yield "</captain>"
        yield "</colonel>"
    yield "</general></army>"


def game_file(size: str, seed: int) -> str:
    layout = standard() if size == "standard" else front(int(size))
    library = (Path(__file__).parents[1] / "media/library.xml").read_text(encoding="utf-8")
    tactics = re.findall(f'<tactic id="(?:{TACTICS})".*?</tactic>', library, re.DOTALL)
    scenario = f'<scenario id="plain" width="{layout.width}" height="{layout.height}">'
    parts = [*tactics, scenario, *ground(layout, seed), *army(layout, "red"), *army(layout, "blue")]
    return "\n".join(['<ares version="1">', *parts, "</scenario></ares>\n"])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    sys.stdout.write(game_file(sys.argv[1], int(sys.argv[2])))
