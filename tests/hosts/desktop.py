"""The Linux programs, whose results the other hosts must match, and an X server to show windows on."""

import json
import os
import subprocess
import time
from pathlib import Path

PROGRAMS = Path(os.environ["ARES_PROGRAMS"])
SHOTS = Path(os.environ["ARES_SHOTS"])
MEDIA = Path(__file__).parents[2] / "media"


def wait_for(what, attempt, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := attempt()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


def output(*command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True, **options).stdout.strip()


def player(*arguments):
    return output(PROGRAMS / "ares-player", *arguments)


def result(file, *flags):
    return json.loads(player("run", file, "--json", *flags))


def colours(picture):
    """A window that has drawn nothing has only a few."""
    return int(output("identify", "-format", "%k", picture))


class Screen:
    def __init__(self):
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset", "-nolisten", "tcp"]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.env = {**os.environ, "DISPLAY": f":{self.server.stdout.readline().strip()}", "LC_ALL": "C.UTF-8"}
        self.env.pop("WAYLAND_DISPLAY", None)

    def close(self):
        self.server.terminate()
        self.server.wait()

    def xdotool(self, *arguments):
        return subprocess.run(
            ["xdotool", *arguments], env=self.env, capture_output=True, text=True, check=False
        ).stdout

    def find(self, title):
        return self.xdotool("search", "--onlyvisible", "--name", title).partition("\n")[0]

    def press(self, title, *keys):
        window = wait_for(title, lambda: self.find(title))
        wait_for("the focus", lambda: window in self.xdotool("windowfocus", window, "getwindowfocus"))
        self.xdotool("key", "--delay", "200", *keys)

    def edit(self):
        """Moves everything on Studio's map down."""

        def attempt():
            self.press("ARES Studio", "ctrl+a", "Down")
            time.sleep(1)
            return self.find(r"^\*")

        wait_for("the edit", attempt)

    def shot(self, name):
        picture = subprocess.check_output(["xwd", "-root", "-silent"], env=self.env)
        subprocess.run(["convert", "xwd:-", SHOTS / f"{name}.png"], input=picture, check=True)
        return SHOTS / f"{name}.png"
