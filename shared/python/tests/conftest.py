import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def game():
    return ROOT / "media" / "game.xml"


@pytest.fixture(scope="session")
def player():
    """Runs a command of the Player, and gives what it prints."""
    program = os.environ.get("ARES_PLAYER", ROOT / "target" / "debug" / "ares-player")

    def run(*words):
        done = subprocess.run([program, *map(str, words)], capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout) if "--json" in words else done.stdout

    return run
