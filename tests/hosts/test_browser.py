"""The site in headless Chromium, on WebGPU and on WebGL 2, from a web server that adds nothing."""

import base64
import csv
import functools
import http.server
import os
import shutil
import threading
import zlib
from pathlib import Path

import pytest
from desktop import MEDIA, SHOTS, colours, player, result, wait_for
from playwright.sync_api import expect, sync_playwright

FIELD = Path(__file__).with_name("field.xml")
SOFTWARE = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
GRAPHICS = {
    "webgpu": [*SOFTWARE, "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"],
    "webgl2": SOFTWARE,
    "none": ["--disable-gpu", "--disable-software-rasterizer", "--disable-3d-apis"],
}
both = pytest.mark.parametrize("tab", ["webgpu", "webgl2"], indirect=True)
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def site():
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=os.environ["ARES_SITE"])
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


class Tab:
    def __init__(self, page, graphics, folder):
        self.page, self.graphics, self.folder = page, graphics, folder
        self.downloads, self.errors = [], []
        page.set_default_timeout(60_000)
        page.on("download", lambda it: self.downloads.append(it))
        page.on("pageerror", lambda it: self.errors.append(it))

    def open(self, address):
        self.page.goto("about:blank")
        self.page.goto(address)

    def started(self, title, frame=None):
        frame = frame or self.page.main_frame
        frame.wait_for_selector("#curtain", state="hidden")
        self.until(title, lambda: title in frame.title())
        assert frame.evaluate("kind => !!document.querySelector('canvas').getContext(kind)", self.graphics)

    def until(self, what, attempt):
        # Playwright hears of events only while it is being called.
        return wait_for(what, lambda: self.page.wait_for_timeout(100) or attempt())

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.page.wait_for_timeout(500)

    def edit(self):
        self.until("the edit", lambda: self.press("Control+a", "ArrowDown") or "*" in self.page.title())

    def download(self, *keys):
        self.downloads.clear()
        self.press(*keys)
        download = self.until("a download", lambda: self.downloads)[0]
        download.save_as(self.folder / download.suggested_filename)
        return self.folder / download.suggested_filename

    def dump_of_turn(self, turn):
        return self.until("the turn", lambda: f"-turn-{turn}." in (it := self.download("d")).name and it)

    def shot(self, name):
        self.page.screenshot(path=SHOTS / f"{self.graphics}-{name}.png")
        assert colours(SHOTS / f"{self.graphics}-{name}.png") > 300

    def failure(self):
        expect(self.page.get_by_role("button", name="Reload")).to_be_visible()
        return self.page.get_by_role("status").text_content()


@pytest.fixture
def tab(request, tmp_path):
    graphics = getattr(request, "param", "webgl2")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=GRAPHICS[graphics])
        rights = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(viewport={"width": 1280, "height": 760}, permissions=rights)
        tab = Tab(context.new_page(), graphics, tmp_path)
        yield tab
        browser.close()
    assert not tab.errors


def link_to(site, game):
    packed = base64.urlsafe_b64encode(zlib.compress(game, wbits=-15)).decode().rstrip("=")
    return f"{site}/player.html#game={packed}"


def test_at_most_10_mb_come_before_the_first_picture():
    files = [file for file in Path(os.environ["ARES_SITE"]).iterdir() if file.suffix not in ("", ".txt")]
    assert sum(file.stat().st_size for file in [*files, MEDIA / "game.xml"]) <= 10_000_000


@both
def test_an_edited_sample_survives_a_reload_and_is_fought_to_the_desktops_hash(tab, site):
    tab.open(site)
    card = tab.page.locator("article", has_text="Squad duel")
    expect(card).to_be_visible()
    tab.shot("front")
    card.get_by_role("link", name="Edit").click()
    tab.started("game.xml")
    tab.edit()
    tab.page.wait_for_timeout(2000)
    tab.page.reload()
    tab.started("*")
    tab.shot("studio")

    game = tab.download("Control+s")
    tab.until("the save", lambda: "*" not in tab.page.title())
    tab.page.wait_for_timeout(1000)
    tab.page.reload()
    tab.started("game.xml")
    expected = result(game, "--scenario", "duel")
    assert expected["hash"] != result(MEDIA / "game.xml", "--scenario", "duel")["hash"]
    tab.press("F5")
    frame = tab.page.wait_for_selector("iframe").content_frame()
    frame.wait_for_url("**/player.html")
    tab.started("Squad duel", frame)
    tab.shot("battle")
    tab.press("v", "End")
    assert result(tab.dump_of_turn(expected["turns"]))["hash"] == expected["hash"]
    tab.shot("end")
    tab.page.get_by_role("button", name="Back to Studio").click()
    expect(tab.page.locator("iframe")).to_have_count(0)


@both
def test_a_link_opens_its_turn_and_the_link_that_is_copied_there_is_the_same(tab, site):
    flags = ["--scenario", "duel", "--seed", "3"]
    link = player(
        "link", MEDIA / "game.xml", *flags, "--turn", "400", "--unit", "red-captain", "--site", site
    )
    tab.open(link)
    tab.started("Squad duel")
    assert result(tab.dump_of_turn(400))["hash"] == result(MEDIA / "game.xml", *flags)["hash"]
    tab.shot("link")
    tab.press("/")
    assert tab.page.evaluate("navigator.clipboard.readText()") == link
    tab.press(",")
    tab.dump_of_turn(399)


def test_what_is_wrong_with_a_link_is_said_and_stays_text(tab, site):
    markup = "<img src=x onerror=alert(1)>"
    for address, phrase in [
        (link_to(site, FIELD.read_bytes())[:-40], "damaged"),
        (link_to(site, b" " * 20_000_000), "2 MB"),
        (link_to(site, f"<ares version='1'>{markup}".encode()), markup),
        (link_to(site, FIELD.read_bytes()) + f"&unit={markup}", markup),
        (link_to(site, FIELD.read_bytes()) + "&seed=many", "many"),
        (f"{site}/player.html#file=../index", "plain name"),
    ]:
        tab.open(address)
        assert phrase in tab.failure()
        expect(tab.page.locator("img")).to_have_count(1)


def test_files_are_picked_and_dropped_and_a_closed_tabs_edits_are_offered(tab, site):
    tab.open(f"{site}/studio.html")
    tab.started("Samples")
    with tab.page.expect_file_chooser() as chooser:
        tab.press("Control+o")
    chooser.value.set_files(FIELD)
    tab.started("field.xml")
    files = tab.page.evaluate_handle(
        "text => { const it = new DataTransfer(); it.items.add(new File([text], 'бой.xml')); return it }",
        FIELD.read_text(),
    )
    tab.page.dispatch_event("canvas", "drop", {"dataTransfer": files})
    tab.started("бой.xml")
    tab.edit()
    tab.page.wait_for_timeout(2000)
    tab.open(f"{site}/studio.html")
    tab.started("Samples")
    tab.shot("offer")
    tab.until("the edits", lambda: tab.press("Enter") or tab.page.title().startswith("*бой.xml"))


def test_the_bench_gives_the_desktops_rows(tab, site):
    tab.open(link_to(site, FIELD.read_bytes()).replace("player.html", "studio.html"))
    tab.started("from-a-link.xml")
    tab.press("Control+5")
    tab.page.mouse.click(140, 107)
    tab.press("F6")

    def export():
        tab.page.mouse.click(1225, 85)
        tab.page.wait_for_timeout(500)
        tab.downloads.clear()
        tab.press("Enter", "Shift")
        files = [it.path() for it in tab.downloads if it.suggested_filename.endswith(".csv")]
        return files and list(csv.DictReader(files[0].read_text().splitlines()))

    row = tab.until("the results", export)[-1]
    tab.shot("bench")
    assert row["hash"] == result(FIELD, "--seed", row["seed"], "--set", f"red.lag={row['red.lag']}")["hash"]


def test_a_mission_is_played_heard_handed_in_and_saved(tab, site):
    tab.page.add_init_script(
        """const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (...when) {
          window.isHeard ||= this.context.state === "running" && this.buffer.getChannelData(0).some(Boolean);
          start.apply(this, when);
        };"""
    )
    tab.open(f"{site}/player.html#file=missions&scenario=relief-of-harrow-mill&play=blue")
    tab.started("Harrow Mill")
    tab.shot("mission")
    tab.press("Enter", "Space", "+", "+", "+")
    tab.until("a sound", lambda: tab.page.evaluate("window.isHeard"))
    # Each alert stops the clock.
    tab.until("the clock", lambda: int(tab.download("Space", "d").name.split("-")[-1].split(".")[0]) > 50)
    tab.press("F5")
    tab.until("the save", lambda: "start" in tab.page.url)
    tab.page.reload()
    tab.started("ARES Player")
    tab.shot("saved-games")


def test_a_lost_device_is_told(tab, site):
    tab.open(f"{site}/studio.html")
    tab.started("Samples")
    tab.page.evaluate(
        "document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
    )
    assert "device was lost" in tab.failure() and "edits are kept" in tab.failure()


@pytest.mark.parametrize("tab", ["none"], indirect=True)
def test_with_no_graphics_it_says_what_it_needs(tab, site):
    tab.open(f"{site}/player.html")
    assert "needs WebGPU or WebGL 2" in tab.failure()
