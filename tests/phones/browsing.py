"""Phones and a television in Chromium, used as a player would use them.

With VOICEHOST_SCREENSHOTS naming a folder, each screen that is audited is saved there, light and dark.
"""

import os
import re
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

PATIENCE = 15_000  # milliseconds
PHONE, TELEVISION = {"width": 390, "height": 760}, {"width": 1920, "height": 1080}
ZOOMED = {"width": 320, "height": 256}  # 1280 by 1024 at 400%

_AXE = """async (rules) => (await axe.run(rules)).violations.flatMap(
    (fault) => fault.nodes.map((node) => `${fault.id}: ${node.html} ${node.failureSummary}`))"""
_EVERY_RULE = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
_CONTRAST = {"runOnly": ["color-contrast"], "resultTypes": ["violations"]}
_OVERFLOW = "(side) => document.documentElement[`scroll${side}`] - document.documentElement[`client${side}`]"


class Screen:
    """Used by touch."""

    def __init__(self, browser, url, size, audited, **details):
        context = browser.new_context(viewport=size, has_touch=True, reduced_motion="reduce", **details)
        self.page = page = context.new_page()
        self.faults, self.frames, self._responses, self._bodies = [], [], [], []
        self._size, self._audited = size, audited
        origin = url.split("/")[2]
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda it: "Content Security" in it.text and self.faults.append(it.text))
        page.on("request", lambda it: it.url.split("/")[2] != origin and self.faults.append(it.url))
        page.on("response", lambda response: self._responses.append(response))
        page.on("websocket", lambda it: it.on("framereceived", lambda frame: self.frames.append(frame)))
        page.goto(url)

    def button(self, name):
        name = re.compile(rf"^{re.escape(name)}(?!\w)")
        return self.page.get_by_role("button", name=name).first

    def use(self, control):
        control.tap()

    def press(self, name):
        self.use(self.button(name))

    def open(self, drawer):
        self.use(self.page.locator("summary", has_text=drawer))

    def write(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def join(self, cell):
        self.square(cell).tap()

    def square(self, cell):
        return self.page.get_by_role("gridcell").nth(7 * cell[1] + cell[0]).get_by_role("button")

    def draw(self, strokes):
        """Points are on a square 100 wide."""
        canvas, mouse = self.page.get_by_role("application"), self.page.mouse
        canvas.scroll_into_view_if_needed()
        box = canvas.bounding_box()
        for stroke in strokes:
            for place, (x, y) in enumerate(stroke):
                mouse.move(box["x"] + box["width"] * x / 100, box["y"] + box["height"] * y / 100)
                if not place:
                    mouse.down()
            mouse.up()

    def sit(self, name):
        self.press(name)
        expect(self.page.get_by_role("banner")).to_contain_text(name)
        return self

    def shows(self, heading):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(heading)
        return self

    def has(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text)
        return self

    @property
    def live(self):
        return self.page.locator("[aria-live]")

    @property
    def ink(self):
        return self.page.locator("#dry").get_attribute("d")

    def received(self):
        """Every byte of every body and frame so far."""
        while self._responses:
            self._bodies.append(self._responses.pop().text())
        return "\n".join([*self._bodies, *self.frames])

    def audit(self, name):
        """Light and dark, and with no sideways scrolling at 400% zoom. Each name is audited once."""
        if name in self._audited:
            return
        self._audited.add(name)
        page = self.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for scheme, rules in (("dark", _CONTRAST), ("light", _EVERY_RULE)):
            page.emulate_media(color_scheme=scheme)
            self.photograph(f"{name}-{scheme}")
            assert page.evaluate(_AXE, rules) == [], name
        if self._size is TELEVISION:
            assert page.evaluate(_OVERFLOW, "Height") == 0, name
        page.set_viewport_size(ZOOMED)
        assert page.evaluate(_OVERFLOW, "Width") == 0, name
        page.set_viewport_size(self._size)

    def photograph(self, name):
        if folder := os.environ.get("VOICEHOST_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


class KeyboardScreen(Screen):
    """Used by keys alone: nothing is clicked, and nothing is given the focus but by a key."""

    def _tab_to(self, control):
        element = control.element_handle()
        way = """(it) => it === document.activeElement ? "" :
            it.compareDocumentPosition(document.activeElement) & Node.DOCUMENT_POSITION_FOLLOWING
                ? "Shift+Tab" : "Tab" """
        for _ in range(80):
            if not (key := element.evaluate(way)):
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"Tab never reaches {control}")

    def use(self, control):
        self._tab_to(control)
        self.page.keyboard.press("Enter")

    def write(self, label, text):
        self._tab_to(self.page.get_by_label(label, exact=True))
        self.page.keyboard.type(f"{text}\n")

    def join(self, cell):
        self._tab_to(self.page.get_by_role("grid").locator("[tabindex='0']"))
        for key in ("Control+Home", *["ArrowRight"] * cell[0], *["ArrowDown"] * cell[1], "Enter"):
            self.page.keyboard.press(key)

    def draw(self, strokes):
        self._tab_to(self.page.get_by_role("application"))
        for key in ("Space", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown", "Space"):
            self.page.keyboard.press(key)


class Screens:
    def __init__(self, browser):
        self.opened = []
        self._browser = browser
        self._audited = set()

    def phone(self, url, kind=Screen, size=PHONE, **details):
        self.opened.append(kind(self._browser, url, size, self._audited, **details))
        return self.opened[-1]

    def television(self, url):
        return self.phone(url, size=TELEVISION)
