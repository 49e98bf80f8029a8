"""The zip for Windows, under Wine."""

import csv
import json
import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from desktop import MEDIA, colours, output, player, result, wait_for

# Wine 8 lacks this function of Windows, which Rust's library calls.
RANDOM = """
int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) {
    return SystemFunction036(bytes, count) & 0xff;
}
"""
SAMPLES = [
    (file.name, scenario)
    for file in sorted(MEDIA.glob("*.xml"))
    for scenario in re.findall(r'<scenario id="([^"]+)"', file.read_text())
]


class Wine:
    def __init__(self, home, screen):
        self.env = {**screen.env, "WINEPREFIX": str(home / "wine"), "WINEDEBUG": "-all"}
        self.env["WINEDLLOVERRIDES"] = "mscoree,mshtml,winemenubuilder.exe="
        output("wine", "wineboot", env=self.env)
        library = home / "wine/drive_c/windows/system32/bcryptprimitives.dll"
        output("x86_64-w64-mingw32-gcc", "-shared", "-o", library, "-xc", "-", "-ladvapi32", input=RANDOM)
        zipfile.ZipFile(os.environ["ARES_ZIP"]).extractall(home / "wine/drive_c/Мои 游戏")
        (self.folder,) = (home / "wine/drive_c/Мои 游戏").iterdir()

    def run(self, *command):
        return output("wine", *command, env=self.env, cwd=self.folder)

    def start(self, *command):
        return subprocess.Popen(["wine", *command], env=self.env, cwd=self.folder)


@pytest.fixture(scope="module")
def wine(tmp_path_factory, screen):
    wine = Wine(tmp_path_factory.mktemp("windows"), screen)
    yield wine
    subprocess.run(["wineserver", "--kill"], env=wine.env, check=False)


def test_the_zip_has_all_that_it_should_and_studio_opens_no_console(wine):
    for name in ["media/game.xml", "docs/tutorial.md", "README.md", "THIRD-PARTY.txt"]:
        assert (wine.folder / name).is_file()
    headers = output("x86_64-w64-mingw32-objdump", "-p", wine.folder / "ares-studio.exe")
    assert "(Windows GUI)" in headers
    assert not re.search(r"DLL Name: lib", headers)


@pytest.mark.parametrize(("file", "scenario"), SAMPLES)
def test_a_sample_has_the_hash_that_it_has_on_linux(wine, file, scenario):
    there = json.loads(wine.run("ares-player.exe", "run", f"media\\{file}", "--scenario", scenario, "--json"))
    assert there["hash"] == result(MEDIA / file, "--scenario", scenario)["hash"]


def test_an_edit_is_saved_and_f5_fights_it_to_the_same_end(wine, screen):
    game = wine.folder / "бой 一.xml"
    shutil.copy(Path(__file__).with_name("field.xml"), game)
    before = result(game)
    studio = wine.start("ares-studio.exe", game.name)
    screen.edit()
    screen.press("ARES Studio", "ctrl+s")
    after = wait_for("the file", lambda: (it := result(game))["hash"] != before["hash"] and it)
    assert colours(screen.shot("windows-studio")) > 300
    screen.press("ARES Studio", "F5")
    screen.press("ARES Player", "End")

    def last_dump():
        screen.press("ARES Player", "d")
        return next(wine.folder.glob(f"field-turn-{after['turns']}.dump.xml"), None)

    assert result(wait_for("the end", last_dump))["hash"] == after["hash"]
    assert colours(screen.shot("windows-player")) > 1000
    screen.press("ARES Player", "q")
    wait_for("the Player to close", lambda: not screen.find("ARES Player"))
    # With no window manager, only a click makes Wine's window the active one again.
    screen.xdotool("mousemove", "100", "550", "click", "1")
    screen.press("ARES Studio", "ctrl+q")
    assert studio.wait(timeout=30) == 0


def test_a_watch_command_runs_in_the_command_prompt_and_merges_on_linux(wine):
    name = "a (b) & c.xml"
    shutil.copy(MEDIA / "game.xml", wine.folder / name)
    flags = ["--scenario", "duel", "--seeds", "3..4", "--vary", "red.tactics=pincer trident,frontal"]
    wine.run("ares-player.exe", "batch", name, *flags, "--out", "итог.csv")
    row = next(csv.DictReader((wine.folder / "итог.csv").read_text().splitlines()))
    command = row["watch"].replace("ares-player ", "ares-player run ", 1)
    (wine.folder / "again.bat").write_text(f"@{command} --json\r\n")
    assert json.loads(wine.run("cmd", "/c", "again.bat"))["hash"] == row["hash"]
    assert "pincer trident" in player("summary", wine.folder / "итог.csv")
