"""Both games in WebKit, the engine of Safari and of every browser on an iPhone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service

from tests.phones.hosted import PATIENCE, Hosted, Wiretap, cards, eventually, table
from tests.support.table import CARDS, TWO_TEAMS

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::DeprecationWarning:selenium")]

# In one call, since the spotlight soon moves on.
SPOTLIGHT = """
const paper = document.querySelector(".spotlight .paper");
return paper && [paper.querySelector(".stroke").getAttribute("d"), paper.offsetWidth];
"""


class Safari:
    def __init__(self, driver):
        self.driver = driver

    def until(self, holds):
        return WebDriverWait(self.driver, PATIENCE, 0.05).until(lambda _: holds())

    def script(self, text):
        return self.driver.execute_script(text)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def has(self, text):
        self.until(lambda: text in self.script("return document.getElementById('app').textContent"))

    def settled(self):
        self.until(lambda: not self.script("return document.body.className"))

    def press(self, name):
        path = f"//button[starts-with(normalize-space(), '{name}')]"
        self.until(lambda: self.driver.find_element(By.XPATH, path))
        self.settled()
        self.driver.find_element(By.XPATH, path).click()

    def width_of(self, selector):
        """As laid out: its box on the screen is smaller while it grows into place."""
        return float(self.find(selector).value_of_css_property("width").removesuffix("px"))

    def photograph(self, name):
        assert self.script("const it = document.documentElement; return it.scrollWidth - it.clientWidth") == 0
        if folder := os.environ.get("VOICEHOST_SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder) / f"webkit-{name}.png")


@pytest.fixture(scope="module")
def safari():
    path = shutil.which("WebKitWebDriver")
    assert path, "run script/test --slow, which installs WebKit"
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as display:
        try:
            service = Service(path, env=os.environ | {"DISPLAY": f":{display.stdout.readline().strip()}"})
            options = webdriver.WebKitGTKOptions()
            options.accept_insecure_certs = True
            with webdriver.WebKitGTK(options, service) as driver:
                yield Safari(driver)
        finally:
            display.terminate()


def test_an_artist_draws_answers_and_is_revealed(safari, home):
    with Hosted(
        home, cards("listen-up", "sailboat", "fish"), table("listen-up", "Ada", "Ben", "Cleo")
    ) as game:
        safari.driver.set_window_size(450, 900)
        safari.driver.get(game.phones.url)
        safari.press("Ben")
        safari.has("Get ready to draw")
        game.type("Ada: ready")
        safari.until(lambda: safari.script("return document.getElementById('canvas')?.clientWidth"))
        safari.settled()
        pen = webdriver.ActionChains(safari.driver, duration=20).click_and_hold(safari.find("#canvas"))
        pen.move_by_offset(80, 60).move_by_offset(-160, 0).move_by_offset(80, -60).release().perform()
        eventually(lambda: game.phones._keeper.kept.sheets)
        safari.press("Clear")
        safari.until(lambda: not safari.find("#dry").get_attribute("d"))
        safari.driver.refresh()
        safari.press("Undo")
        ink = safari.until(lambda: safari.find("#dry").get_attribute("d"))
        safari.photograph("artist")
        game.type("Ada: finished", "Cleo: pass")
        safari.find(".answer input").send_keys("sailboat", Keys.ENTER)
        safari.has("You lead")
        assert game.state.scores["Ben"] == 1

        safari.driver.set_window_size(1280, 800)
        safari.driver.get(game.phones.table_url)
        shown, width = safari.until(lambda: safari.script(SPOTLIGHT))
        assert shown == ink and width > 450
        safari.until(lambda: not safari.driver.find_elements(By.CSS_SELECTOR, ".spotlight"))
        assert safari.width_of(".gallery .paper") > 300
        safari.photograph("table")


@pytest.mark.parametrize("sockets", [True, False], ids=["socket", "requests"])
def test_a_race_over_https(safari, home, sockets):
    with Hosted(home, CARDS, table("draw-the-line", teams=TWO_TEAMS), remote=Wiretap()) as game:
        safari.driver.set_window_size(450, 900)
        safari.driver.get(f"https://127.0.0.1:{game.phones.https_port}/")
        if not sockets:
            safari.script(
                "window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} }"
            )
        safari.find("input").send_keys(game.phones.code, Keys.ENTER)
        safari.press("Ben")
        safari.has("You guess")
        game.type("draw the line", *(f"Ada: {number}" for number in (1, 2, 3, 1, 101)))
        safari.has("Ada calls 101")
        safari.settled()
        cells = ((1, 1), (2, 1), (2, 2), (1, 1), (4, 1))
        for column, row in cells:
            safari.find(f"#cell-{column}-{row}").click()
        eventually(
            lambda: game.state.word.copies.get("Ben") == tuple(zip((1, 2, 3, 1, 101), cells, strict=True))
        )
        safari.find(".guess input").send_keys("tent", Keys.ENTER)
        assert safari.find(".ticker .hint").text.endswith("Toys")
        safari.photograph("guesser")
        safari.find(".guess input").send_keys("kite", Keys.ENTER)
        safari.has("Red wins the round")
