"""Prints the table of difficulties in docs/playing.md, and that of goals in docs/missions.md.

python benches/scores.py target/release/ares-player
"""

import csv
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from pathlib import Path

MISSIONS = Path(__file__).parent.parent / "media" / "missions.xml"
# As in player/src/window/play/setup.rs: the enemy's doctrine, his lag, and the player's.
SLUGGISH = {
    "captain-interval": "50",
    "colonel-interval": "250",
    "general-interval": "400",
    "help-radius": "0",
    "retreat-below": "0.5",
    "patrol-interval": "0",
}
KEEN = {"captain-interval": "5", "colonel-interval": "15", "general-interval": "40", "help-radius": "70"}
DIFFICULTIES: tuple[list[str], ...] = (
    ["{enemy}.doctrine=sluggish", "{enemy}.lag=50"],
    [],
    ["{enemy}.doctrine=keen", "{enemy}.lag=1", "{side}.lag=20"],
)
MAPS = range(1000, 1020)
# Each objective's place in tiles from the one that the map comes with, and its points.
OBJECTIVES = ((0, 0, 20), (0, -45, 10), (0, 45, 10), (25, 0, 15))


def wins(
    player: str, folder: Path, game: Path, side: str, flags: list[str], settings: list[str]
) -> list[bool]:
    rows = folder / "rows.csv"
    words = [player, "batch", str(game), "--out", str(rows), "--force", *flags]
    subprocess.run(words + [f"--set={it}" for it in settings], check=True, capture_output=True)
    with rows.open(encoding="utf-8-sig") as file:
        return [row["winner"] == side for row in csv.DictReader(file)]


def print_row(heads: list[str], cells: list[list[bool]]) -> None:
    print("|", " | ".join(heads + [f"{sum(cell) / len(cell):.0%}" for cell in cells]), "|", flush=True)


def difficulties(player: str, folder: Path) -> None:
    tree, game = ET.parse(MISSIONS), folder / "missions.xml"
    for name, values in (("sluggish", SLUGGISH), ("keen", KEEN)):
        tree.getroot().insert(0, ET.Element("doctrine", values, id=name))
    tree.write(game)
    for mission in tree.iter("scenario"):
        flags = ["--scenario", mission.attrib["id"], "--seeds", "1000..1100"]
        for side, enemy in (("red", "blue"), ("blue", "red")):
            levels = [[it.format(side=side, enemy=enemy) for it in level] for level in DIFFICULTIES]
            cells = [wins(player, folder, game, side, flags, level) for level in levels]
            print_row([mission.attrib["name"] if side == "red" else "", side], cells)


def country(player: str, game: Path, seed: int, units: int) -> None:
    forces = ("rifles", "infantry")[seed % 2]
    words = f"generate --size 200 --seed {seed} --units {units} --forces {forces} --out".split()
    game.unlink(missing_ok=True)
    subprocess.run([player, *words, str(game)], check=True, capture_output=True)
    tree = ET.parse(game)
    scenario, first = next(tree.iter("scenario")), next(tree.iter("objective"))
    scenario.set("turn-limit", "2000")
    rows = [(row.text or "").strip() for row in next(tree.iter("terrain"))]
    land = [(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row) if tile == "="]
    scenario.remove(first)
    for number, (east, south, points) in enumerate(OBJECTIVES):
        wanted = complex(int(first.attrib["x"]) + east, int(first.attrib["y"]) + south)
        x, y = min((abs(complex(*tile) - wanted), tile) for tile in land)[1]
        ET.SubElement(
            scenario, "objective", id=f"o{number}", x=str(x), y=str(y), radius="6", points=str(points)
        )
    tree.write(game)


def goals(player: str, folder: Path) -> None:
    game = folder / "country.xml"
    for units in (56, 164):
        cells: dict[str, list[bool]] = {"destroy": [], "hold-ground": []}
        for seed in MAPS:
            country(player, game, seed, units)
            for goal, cell in cells.items():
                for side, enemy in (("red", "blue"), ("blue", "red")):
                    settings = [f"{side}.goal=score", f"{enemy}.goal={goal}"]
                    cell += wins(player, folder, game, side, ["--seeds", "0..2"], settings)
        print_row([str(units // 2)], list(cells.values()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        difficulties(sys.argv[1], Path(scratch))
        goals(sys.argv[1], Path(scratch))
