"""Graphics drivers that are old, small or failing."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from desktop import PROGRAMS, colours, output, wait_for

HERE = Path(__file__).parent


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    folder = tmp_path_factory.mktemp("driver")
    output("cc", "-shared", "-fPIC", "-o", folder / "faulty.so", HERE / "faulty_driver.c")
    manifest = {"api_version": "1.1.0", "library_path": "./faulty.so"}
    (folder / "faulty.json").write_text(json.dumps({"file_format_version": "1.0.0", "ICD": manifest}))
    return folder / "faulty.json"


@pytest.fixture
def start(screen, driver, tmp_path):
    shutil.copy(HERE / "field.xml", tmp_path)
    started = []

    def start(command, **changes):
        env = {
            **screen.env,
            **dict.fromkeys(["XDG_DATA_HOME", "XDG_RUNTIME_DIR", "TMPDIR"], tmp_path),
            "VK_ICD_FILENAMES": driver,
            "WGPU_BACKEND": "vulkan",
            "FAULT_NOW": tmp_path / "now",
            "DEVICE_LOG": tmp_path / "devices",
            **changes,
        }
        program, *arguments = command.split()
        process = subprocess.Popen(
            [PROGRAMS / program, *arguments], cwd=tmp_path, env=env, stderr=subprocess.PIPE, text=True
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


def ending(process):
    said = process.communicate(timeout=120)[1]
    assert "panicked" not in said
    return process.returncode, said


SHOT = "ares-player shot field.xml --view battle --out a.png"


def test_when_the_best_adapter_gives_no_device_the_next_draws(start, screen, tmp_path):
    status, said = ending(start(SHOT, FAULT="device"))
    assert status == 1 and "Faulty card" in said
    assert ending(start(SHOT, FAULT="device", WGPU_BACKEND="vulkan,gl"))[0] == 0
    assert colours(tmp_path / "a.png") > 100

    (tmp_path / "devices").unlink()
    window = start("ares-player field.xml --mute", FAULT="device", WGPU_BACKEND="vulkan,gl")
    wait_for("a picture", lambda: colours(screen.shot("next-adapter")) > 1000)
    screen.press("ARES Player", "q")
    assert ending(window)[0] == 0 and (tmp_path / "devices").exists()


def test_an_adapter_with_small_textures_draws_what_it_can_and_refuses_the_rest(start, tmp_path):
    assert ending(start(SHOT, FAULT="small"))[0] == 0
    assert colours(tmp_path / "a.png") > 100
    status, said = ending(start(f"{SHOT} --size 5000x200", FAULT="small"))
    assert status == 1 and "4096" in said


def test_a_window_may_be_8300_wide(start, screen, tmp_path):
    window = start("ares-player field.xml --mute")
    screen.xdotool("windowsize", "--sync", wait_for("it", lambda: screen.find("ARES Player")), "8300", "400")
    screen.press("ARES Player", "v", "v", "q")
    assert ending(window)[0] == 0


def test_opengl_3_3_is_enough(start, tmp_path):
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330", "WGPU_BACKEND": "gl"}
    assert ending(start(SHOT, **old))[0] == 0
    assert colours(tmp_path / "a.png") > 100


@pytest.mark.parametrize("fault", ["lost", "full"])
def test_studio_keeps_its_edits_and_says_what_happened(start, screen, tmp_path, fault):
    studio = start("ares-studio field.xml", FAULT=fault)
    screen.edit()
    (tmp_path / "now").touch()
    wait_for("the end", lambda: screen.xdotool("key", "Down") == "" and studio.poll() is not None)
    status, said = ending(studio)
    assert status == 1 and "have been kept" in said and ("device was lost" in said or "memory" in said)
    kept = [file.read_text() for file in tmp_path.rglob("unsaved.xml")]
    assert len(kept) == 1 and 'id="anna" x="8"' in kept[0] and 'id="anna" x="8" y="8"' not in kept[0]


def test_studio_starts_again_on_a_card_that_has_been_reset_and_offers_the_edits(start, screen, tmp_path):
    start("ares-studio field.xml", FAULT="reset")
    screen.edit()
    (tmp_path / "now").touch()
    wait_for("a new window", lambda: screen.xdotool("key", "Down") == "" and screen.find("^field.xml"))
    wait_for("a picture", lambda: colours(screen.shot("started-again")) > 300)
    wait_for("the edits", lambda: screen.press("ARES Studio", "Return") or screen.find(r"^\*field.xml"))


def test_the_player_says_that_its_device_was_lost(start, screen, tmp_path):
    window = start("ares-player field.xml --mute", FAULT="lost")
    screen.press("ARES Player", "space")
    (tmp_path / "now").touch()
    status, said = ending(window)
    assert status == 1 and "device was lost" in said


def test_a_batch_that_sees_by_the_gpu_makes_one_device(start, tmp_path):
    batch = "ares-player batch field.xml --vision gpu --seeds 0..8 --threads 4 --turns 5 --out a.csv"
    assert ending(start(batch))[0] == 0
    assert (tmp_path / "devices").read_text() == "device\n"
