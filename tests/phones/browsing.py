"""Phones and a television in Chromium, used as a player would use them.

With VOICEHOST_SCREENSHOTS naming a folder, each screen that is audited is saved there, light and dark.
"""

import copy
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.phones.hosted import eventually
from voicehost.core.picture import strokes

PATIENCE = 15_000  # milliseconds
PHONE, TELEVISION = {"width": 390, "height": 760}, {"width": 1920, "height": 1080}
SMALL_PHONE, SMALL_TELEVISION = {"width": 320, "height": 568}, {"width": 1280, "height": 720}
ZOOMED = {"width": 320, "height": 256}  # 1280 by 1024 at 400%

_AXE = """async (rules) => (await axe.run(rules)).violations.flatMap(
    (fault) => fault.nodes.map((node) => `${fault.id}: ${node.html} ${node.failureSummary}`))"""
_EVERY_RULE = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
_CONTRAST = {"runOnly": ["color-contrast"], "resultTypes": ["violations"]}
_OVERFLOW = "(side) => document.documentElement[`scroll${side}`] - document.documentElement[`client${side}`]"

# The page's real socket, with each message held for half of `roundTrip`, and what comes in lost while `deaf`.
SLOW_LINK = """(() => {
    Object.assign(window, { roundTrip: 0, deaf: false, sockets: [], moves: 0, receipts: 0 });
    const later = (act) => (roundTrip ? setTimeout(act, roundTrip / 2) : act());
    window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); sockets.push(this); }
        send(text) {
            const move = typeof text === "string" && JSON.parse(text);
            if (move.tab) [this.tab, moves] = [move.tab, move.serial];
            later(() => super.send(text));
        }
        set onmessage(take) {
            super.onmessage = take && ((event) => deaf || later(() => {
                take(event);
                const taken = typeof event.data === "string" && JSON.parse(event.data).view?.taken;
                receipts = taken?.[this.tab] ?? receipts;
            }));
        }
    };
})()"""
_DRUM = """([points, gap]) => Promise.all(points.map((point, place) => new Promise((done) =>
    setTimeout(() => done(document.elementFromPoint(...point).closest("button")?.click()), place * gap))))"""
_SETTLED = "() => moves === receipts && !document.body.className"


def shaky(picture, dice):
    """The picture as a hand draws it."""
    drawn = []
    for stroke in strokes(picture)[:6] or [((20, 30), (35, 62), (60, 72), (82, 60), (55, 58), (20, 30))]:
        across, down = dice.uniform(-5, 5), dice.uniform(-5, 5)
        points = [*stroke[:: 1 + len(stroke) // 12], stroke[-1]]
        drawn.append([(x + across + dice.uniform(-2, 2), y + down + dice.uniform(-2, 2)) for x, y in points])
    return drawn


class Screen:
    """Used by touch."""

    def __init__(self, browser, url, size, audited, **details):
        context = browser.new_context(
            viewport=size, has_touch=True, **{"reduced_motion": "reduce", **details}
        )
        context.add_init_script(SLOW_LINK)
        self.page = page = context.new_page()
        self.faults, self.frames, self._responses, self._bodies = [], [], [], []
        self._size, self._audited = size, audited
        origin = urlsplit(url).hostname
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("console", lambda it: "Content Security" in it.text and self.faults.append(it.text))
        page.on(
            "request",
            lambda it: urlsplit(it.url).hostname not in (origin, None) and self.faults.append(it.url),
        )
        page.on("response", lambda response: self._responses.append(response))
        page.on("websocket", lambda it: it.on("framereceived", lambda frame: self.frames.append(frame)))
        page.goto(url)

    def another_tab(self, url):
        tab = copy.copy(self)
        tab.page = self.page.context.new_page()
        tab.page.goto(url)
        return tab

    def lag(self, round_trip):
        self.page.evaluate("(it) => roundTrip = it", round_trip)
        return self

    def settled(self):
        """Until the host has taken every move, and the page takes taps again."""
        self.page.wait_for_timeout(100)
        eventually(lambda: self.page.evaluate(_SETTLED))
        return self

    def drum(self, controls, gap):
        """Taps where the controls now are, `gap` milliseconds apart, whatever has come to lie there."""
        first, *_ = controls = list(controls)
        first.tap(trial=True)
        boxes = [it.bounding_box() for it in controls]
        points = [(it["x"] + it["width"] / 2, it["y"] + it["height"] / 2) for it in boxes]
        # Timed in the page, since a busy machine would spread the test's own taps out.
        self.page.evaluate(_DRUM, [points, gap])
        return self

    def double_tap(self, name, gap=200):
        return self.drum([self.button(name)] * 2, gap).settled()

    def sit_out_the_show(self):
        expect(self.page.locator(".spotlight")).to_have_count(0, timeout=4 * PATIENCE)
        return self

    def has_strokes(self, count):
        expect(self.page.locator("#dry")).to_have_attribute("d", re.compile(rf"^(M[^M]*){{{count}}}$"))
        return self

    @property
    def overflow(self):
        return self.page.evaluate(_OVERFLOW, "Height")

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
        canvas.hover()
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

    def photograph(self, name, whole=True):
        if folder := os.environ.get("VOICEHOST_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{name}.png", full_page=whole, animations="disabled")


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

    def television(self, url, **details):
        return self.phone(url, size=TELEVISION, **details)
