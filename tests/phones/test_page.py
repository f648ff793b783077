"""The page in Chromium, beyond a plain game."""

import json

import pytest
from playwright.sync_api import expect

from tests.phones.browsing import ZOOMED
from tests.phones.hosted import Hosted, cards, eventually, table
from tests.support.command import LISTEN_UP, Running
from tests.support.table import CARDS, TWO_TEAMS

pytestmark = pytest.mark.slow

SERVED = ("--phones", "--address", "127.0.0.1")
CORNER, SLOPE = [(10, 10), (10, 50), (50, 50)], [(60, 60), (90, 80)]

# A headless browser has no voice or speaker, so what the page hands them is noted on its way.
LISTEN_IN = """() => {
    window.spoken = [], window.pitches = [], window.sides = [];
    speechSynthesis.speak = (it) => { spoken.push([it.text, it.rate]); it.onend?.(); };
    const notes = { exponentialRampToValueAtTime: pitches, linearRampToValueAtTime: sides };
    for (const name in notes) {
        const ramp = AudioParam.prototype[name];
        AudioParam.prototype[name] = function (value, time) {
            notes[name].push(value);
            return ramp.call(this, value, time);
        };
    }
}"""

# As WebKit's source has it: speech is ignored until it has been asked for inside a tap.
AS_AN_IPHONE = """{
    navigator.audioSession = { type: "auto" };
    const speak = speechSynthesis.speak;
    let allowed = false;
    const inTap = () => ["click", "change"].includes(window.event?.type);
    speechSynthesis.speak = (it) => (allowed ||= inTap()) && speak(it);
}"""


def test_set_up_from_a_phone_in_a_typed_game(screens):
    with Running("play", "--text", "--in-order", *SERVED, "--port", "0") as host:
        links = host.until('"phones"')
        television = screens.television(links["table"]).shows("Setting up")
        phone = screens.phone(links["url"].split("#")[0]).shows("Join the game")
        phone.write("Six-digit code", "1")
        phone.has("That is not the code").audit("code")
        phone.write("Six-digit code", f"{links['code'][:3]} {links['code'][3:]}")
        phone.shows("You’re in!").audit("waiting")
        phone.press("Listen Up")
        phone.write("Your reply", "Ada, Ben and Cleo")
        phone.shows("Who are you?").audit("seats-and-a-question")
        television.has("Cleo").audit("table-set-up")
        expect(phone.live).to_contain_text("Ada, Ben and Cleo")  # there is no speaker to have said it
        phone.sit("Ada").press("That’s everyone")
        phone.shows("You lead").press("Tap to look")
        phone.has("sailboat").press("Ready")
        host.until("description")
        assert "sailboat" not in json.dumps(host.events)


def test_a_seat_and_its_drawing_outlive_a_reload_a_lost_network_and_a_kill(screens, home):
    with Running("play", *LISTEN_UP, "--script", "-", *SERVED, "--port", "0") as host:
        phone = screens.phone(host.until('"phones"')["url"]).sit("Ben")
        assert "#" not in phone.page.url
        host.type("Ada: ready")
        phone.draw([CORNER])
        first = phone.ink
        eventually(lambda: first[1:8] in (home / "phones.json").read_text())
        phone.page.reload()
        assert phone.ink == first
        host.process.kill()
    phone.has("No connection").draw([SLOPE])
    phone.audit("offline")
    both = phone.ink
    assert both.startswith(first) and both != first

    with Running("resume", "--script", "-", *SERVED) as host:
        expect(phone.live).to_contain_text("Connected again")
        phone.has("Paused").audit("paused")
        phone.press("Resume")
        host.until("carry on describing")
        phone.page.reload()
        assert phone.ink == both

        phone.page.context.set_offline(True)
        phone.has("No connection").press("Undo")
        phone.page.context.set_offline(False)
        expect(phone.live).to_contain_text("Connected again")
        host.type("Ada: finished", "Cleo: pass")
        phone.write("Your answer", "tent")
        expect(phone.page.get_by_role("img", name="Ben’s drawing").locator("path")).to_have_attribute(
            "d", first
        )
        host.type("referee, quit", "yes")
        assert host.end() == (0, "")


def test_a_taken_seat_and_a_question_from_the_host(screens, home):
    with Hosted(home, CARDS, table("listen-up", "Ada", "Ben", "Cleo")) as game:
        old, new = screens.phone(game.phones.url).sit("Ada"), screens.phone(game.phones.url)
        old.press("Tap to look")
        old.has("kite")
        new.has("Taken").audit("seats")
        new.press("Ada")
        new.shows("Asking the table").audit("asking")
        old.has("Another phone asks").audit("claim")
        assert "kite" not in new.received()
        old.press("Let Ada in")
        new.shows("You lead")
        expect(old.shows("Who are you?").page.get_by_role("main")).not_to_contain_text("kite")

        for drawer in (
            "Ask the host",
            "Rulings",
            "Rules and voice",
            "What was said",
            "Join by phone",
            "This phone",
        ):
            new.open(drawer)
        new.page.get_by_label("Give a point to").first.select_option(label="Cleo")
        new.press("Go : Give a point to")
        eventually(lambda: game.state.scores["Cleo"] == 1)
        new.press("Quit")
        expect(new.page.get_by_role("heading", name="The host asks")).to_be_focused()
        new.audit("menu")
        assert new.live.count() == 1 and new.live.get_attribute("aria-live") == "polite"
        assert new.live.inner_text() == ""  # the table's speaker said it all


def test_twelve_players_with_markup_for_names(screens, home):
    markup = "<img src=x onerror=alert(1)>"
    names = [markup, "W" * 40, "Zoë 🙂", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou"]
    with Hosted(home, cards("listen-up", "sailboat", "snowman"), table("listen-up", *names)) as game:
        television, phone = screens.television(game.phones.table_url), screens.phone(game.phones.url)
        television.shows(f"{markup} leads").audit("table-crowd")
        phone.sit("W" * 40)
        game.type("ready", f"{markup}: <b>a circle</b>")
        television.has("<b>a circle</b>")
        phone.draw([CORNER])
        game.type(f"{markup}: finished", *(f"{name}: sailboat" for name in names[2:]))
        phone.write("Your answer", "<script>tent</script>")
        television.has("The card was sailboat").audit("table-crowd-reveal")
        phone.has("The card was sailboat").audit("seat-crowd-reveal")
        for screen in (television, phone):
            assert screen.page.locator("main :is(img, script, b b)").count() == 0


def test_quick_scoring_by_tick_boxes(screens, home):
    with Hosted(home, CARDS, table("listen-up", "Ada", "Ben", "Cleo", scoring="quick")) as game:
        phone = screens.phone(game.phones.url).sit("Ada")
        game.type("Ada: ready", "Ada: finished")
        phone.press("Pads up")
        expect(phone.page.locator("main .tick:visible")).to_have_text(["Ben", "Cleo"])
        phone.page.get_by_role("checkbox", name="Ben").check()
        phone.audit("several")
        phone.press("These players")
        eventually(lambda: game.state.scores == {"Ada": 1, "Ben": 1, "Cleo": 0})


def test_four_teams_fit_a_television(screens, home):
    teams = {**TWO_TEAMS, "The Owls": ("Eve", "Fay"), "Green": ("Gus", "Hal", "Ivy")}
    guessers = ("Ben", "Dan", "Fay", "Hal", "Ivy")
    with Hosted(home, CARDS, table("draw-the-line", teams=teams, by_ear=("Ben",), round_timer="120")) as game:
        television = screens.television(game.phones.table_url)
        game.type("referee, Ben uses the phone", "draw the line", "Ada: one", "blue guesses tent")
        game.type(*(f"{name}: {call}" for name in guessers for call in ("1 is the cat", "2 is the cow")))
        game.wait(111)
        television.has("0:09").has("Ivy").audit("table-four-teams")
        game.type("green guesses kite")
        television.has("Ivy’s pad").audit("table-four-teams-reveal")


def test_a_guesser_by_ear(screens, home):
    with Hosted(home, CARDS, table("draw-the-line", teams=TWO_TEAMS, by_ear=("Ben",))) as game:
        phone = screens.phone(game.phones.url).sit("Ben")
        phone.page.evaluate(LISTEN_IN)
        expect(phone.square((5, 3))).to_have_accessible_name("cow , column F, row 4")
        phone.page.get_by_label("Read row").first.select_option("2")
        phone.press("Go : Read row")
        expect(phone.live).to_contain_text("Row 2, from the left: lasso, monkey")

        game.type("draw the line", "referee, faster for Ben")
        phone.shows("Join the icons").open("This phone")
        phone.page.get_by_label("Speak my private lines aloud").check()
        phone.join((0, 6))
        phone.page.get_by_label("Join an icon by name").first.select_option("popcorn")
        phone.press("Go : Join an icon by name")
        phone.has("six right six up").audit("guesser-by-ear")
        assert phone.page.evaluate("spoken.at(-1)[0]") == "2, popcorn: six right six up."
        assert round(phone.page.evaluate("spoken.at(-1)[1]") * 175) == 230
        assert phone.page.evaluate("[pitches, sides]") == [[262 * 4], [1]]  # at the top, on the right
        expect(phone.live).not_to_contain_text("popcorn")


def test_an_iphone_speaks_once_a_tap_has_let_it_and_a_failed_voice_loses_nothing(screens, home):
    with Hosted(home, CARDS, table("draw-the-line", teams=TWO_TEAMS, by_ear=("Ben",))) as game:
        phone = screens.phone(game.phones.url).sit("Ben")
        page = phone.page
        page.add_init_script(f"({LISTEN_IN})(); {AS_AN_IPHONE}")
        page.reload()
        game.type("draw the line")
        phone.open("This phone")
        page.get_by_label("Speak my private lines aloud").check()
        for cell in ((0, 6), (1, 4)):  # the setting is kept, but the tap must come again
            phone.join(cell)
            assert eventually(lambda: page.evaluate("spoken.find(([text]) => /^\\d/.test(text))"))
            assert page.evaluate("navigator.audioSession.type") == "playback"
            page.reload()

        for number, (cell, voice) in enumerate((((2, 0), "(it) => it.onerror?.()"), ((6, 1), "() => {}")), 3):
            page.evaluate(f"() => {{ speechSynthesis.speak = {voice}; pitches.length = 0; }}")
            phone.join(cell)
            expect(phone.live).to_contain_text(f"{number}, ")
            assert page.evaluate("pitches.length") == 1


def test_the_host_leads_with_forced_colours_and_at_400_percent(screens, home):
    deck = cards("draw-the-line", "necktie", "fish")
    with Hosted(home, deck, table("draw-the-line", "Ada", host_leads="on")) as game:
        phone = screens.phone(game.phones.url, size=ZOOMED, forced_colors="active").sit("Ada")
        for cell in ((3, 1), (2, 0), (3, 0)):
            phone.join(cell)
            phone.use(phone.page.get_by_role("button", name="Next", exact=True))
        phone.has("number 3").photograph("forced-colours")
        colours = """() => [".lines", ".square .icon", "body"]
            .map((it) => getComputedStyle(document.querySelector(it)))
            .map((it, place) => place < 2 ? it.stroke : it.backgroundColor)"""
        assert len(set(phone.page.evaluate(colours))) == 3
        phone.page.emulate_media(forced_colors="none")
        phone.audit("led-pad")
        phone.write("Your answer", "necktie")
        phone.has("The host’s sketch").audit("led-reveal")
        assert phone.page.evaluate("document.getAnimations().length") == 0
        assert game.state.scores == {"Ada": 2}
