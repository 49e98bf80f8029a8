"""Prints the first table of docs/performance.md: each battle on three maps, beside MAgent2, with the worst of the three.

    pip install magent2==0.3.4
    python benches/speed.py target/release/ares-player [WORD]

With a word, it fights only the battles that have it in their names.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

SEEDS = (11, 12, 13)
HERE = Path(__file__).parent


class Case(NamedTuple):
    name: str
    maker: str
    """The size for plain.py, or the flags of `generate`."""
    turns: int | None
    peer_agents: int | None
    threads: int = 1
    rounds: int = 1
    """Of the peer and then the battle, on each map. The median counts, for a short run is at the mercy of other work."""


CASES = [
    Case("standard, 292 men", "standard", None, 300, rounds=7),
    Case("front of 10,000", "10000", 300, 10_000, rounds=3),
    Case("front of 100,000", "100000", 300, 100_000),
    Case("front of a million, two threads", "999000", 100, None, threads=2),
    Case("generated, 292 men", "--units 292", None, 300, rounds=7),
    Case("generated, 10,000", "--units 10000", 1500, 10_000),
    Case("generated, 100,000", "--units 100000", 300, 100_000),
    Case("generated and combined, 100,000", "--units 100000 --forces combined", 1500, None),
]


class Run(NamedTuple):
    merit: float
    """Its ratio to the peer, or its speed if it has none."""
    cells: list[str]


def output(*command: str | Path) -> bytes:
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def make(player: str, case: Case, seed: int, game: Path) -> None:
    if case.maker.startswith("--"):
        output(player, "generate", *case.maker.split(), "--seed", str(seed), "--out", game)
    else:
        # Not through this process, whose own size would count toward the peak memory of every later battle.
        maker: list[str | Path] = [sys.executable, HERE / "plain.py", case.maker, str(seed)]
        with game.open("wb") as file:
            subprocess.run(maker, stdout=file, check=True)


def fight(player: str, case: Case, game: Path) -> Run:
    agents = case.peer_agents
    peer = float(output(sys.executable, HERE / "peer.py", str(agents))) if agents else None
    flags = ["--json", "--threads", str(case.threads), *(["--turns", str(case.turns)] if case.turns else [])]
    start = time.perf_counter()
    with subprocess.Popen([player, "run", game, *flags], stdout=subprocess.PIPE) as process:
        assert process.stdout
        result, (_, _, usage) = json.load(process.stdout), os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime if case.threads == 1 else time.perf_counter() - start
    speed, pace = result["unit_turns"] / seconds, result["turns"] / seconds
    cells = [case.name, f"{result['turns']:,}", f"{pace:,.1f}", f"{speed / 1e6:.2f}"]
    cells += [f"{peer / 1e6:.2f}", f"{speed / peer:.2f}"] if peer else ["", ""]
    cells += [f"{result['shots']:,}", f"{result['tiles_moved']:,}", f"{usage.ru_maxrss / 1000:,.0f} MB"]
    return Run(speed / (peer or 1), cells)


def measure(player: str, case: Case, seed: int, game: Path) -> Run:
    make(player, case, seed, game)
    run = sorted(fight(player, case, game) for _ in range(case.rounds))[case.rounds // 2]
    print(f"seed {seed}:", *run.cells, sep=" | ", file=sys.stderr)
    return run


def main(player: str, word: str = "") -> None:
    headings = (
        "Battle|Turns|Turns a second|Million unit-turns a second|MAgent2|Ratio|Shots|Tiles moved|Peak memory"
    )
    print(f"| {headings.replace('|', ' | ')} |\n{'|---' * 9}|")
    with tempfile.TemporaryDirectory() as folder:
        for case in (case for case in CASES if word in case.name):
            runs = [measure(player, case, seed, Path(folder, "game.xml")) for seed in SEEDS]
            print(f"| {' | '.join(min(runs).cells)} |", flush=True)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
