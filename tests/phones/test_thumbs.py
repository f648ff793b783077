"""Quick, doubled and interrupted taps in Chromium, over a slow link where that matters."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.phones.browsing import SMALL_PHONE
from tests.phones.hosted import Hosted, cards, eventually, table
from tests.support.table import CARDS, TWO_TEAMS
from voicehost.core.pad import cell_named, numbered

pytestmark = pytest.mark.slow

THREE = table("listen-up", "Ada", "Ben", "Cleo")
TEAMS = table("draw-the-line", teams=TWO_TEAMS)
CORNER, SLOPE, DASH = [(10, 10), (10, 50), (50, 50)], [(60, 60), (90, 80)], [(20, 90), (70, 90)]
ROUND_TRIPS = (0, 300)  # milliseconds


def cells(names):
    return [cell_named(name) for name in names.split()]


def copy_becomes(game, numbers, names):
    wanted = tuple(zip(numbers, cells(names), strict=True))
    eventually(lambda: game.state.word.copies.get("Ben", ()) == wanted)


def test_a_guessers_pad_draws_what_was_tapped(screens, home):
    with Hosted(home, CARDS, TEAMS) as game:
        phone = screens.phone(game.phones.url).sit("Ben").lag(300)

        def race(*calls):
            game.type("referee, not yet")
            phone.shows("You guess")
            game.type("draw the line", *(f"Ada: {number}" for number in calls))
            phone.shows("Join the icons")

        game.type("draw the line")
        phone.shows("Join the icons").drum(map(phone.square, cells("A1 A2 A3 B3 C3")), 250)
        copy_becomes(game, (1, 2, 3, 4, 5), "A1 A2 A3 B3 C3")

        race(1, 2, 3, 1, 101, 102)
        phone.drum(map(phone.square, cells("B2 C2 C3 B2 B2 E2 F2")), 120)  # with a double tap
        copy_becomes(game, (1, 2, 3, 1, 101, 102), "B2 C2 C3 B2 E2 F2")

        race()
        for step, cell in zip(("", "", "Higher", "Lower Lower", ""), cells("A1 B3 E4 C6 G2"), strict=True):
            for way in step.split():
                phone.press(f"{way} number")
            phone.join(cell)
            expect(phone.square(cell)).to_contain_text("number")
        copy_becomes(game, (1, 2, 3, 4, 5), "A1 B3 C6 E4 G2")

        race()
        phone.page.context.set_offline(True)
        phone.has("No connection").drum(map(phone.square, cells("A1 B3 C6")), 100)
        expect(phone.page.locator(".waits")).to_have_count(3)
        phone.photograph("pad-offline")
        phone.page.context.set_offline(False)
        copy_becomes(game, (1, 2, 3), "A1 B3 C6")


def test_a_move_whose_receipt_is_lost_is_not_made_twice(screens, home):
    with Hosted(home, CARDS, TEAMS) as game:
        phone = screens.phone(game.phones.url).sit("Ben")
        game.type("draw the line")
        phone.drum(map(phone.square, cells("A1 B3 C6")), 100).settled()
        phone.page.evaluate("deaf = true")
        phone.press("Undo")
        copy_becomes(game, (1, 2), "A1 B3")
        phone.page.evaluate("deaf = false; sockets.at(-1).close()")
        expect(phone.live).to_contain_text("Connected again")
        phone.join(cell_named("G7"))
        copy_becomes(game, (1, 2, 3), "A1 B3 G7")


def test_a_double_tap_counts_once_and_stays_on_its_own_screen(screens, home):
    with Hosted(home, CARDS, THREE) as game:
        phone = screens.phone(game.phones.url).sit("Ada")
        phone.press("Tap to look")
        for trip in ROUND_TRIPS:
            phone.lag(trip).double_tap("Ready")
            assert game.state.phase == "describing"
            phone.double_tap("Finished")
            assert game.state.phase == "answering"
            game.type("Ada: not yet", "Ada: referee, not yet")
            phone.shows("You lead")

        phone.open("Rulings")
        phone.page.get_by_label("Give a point to").first.select_option(label="Cleo")
        for points, trip in enumerate((*ROUND_TRIPS, 1200), 1):
            phone.lag(trip).double_tap("Go : Give a point to", 700 if trip > 1000 else 200)
            assert game.state.scores["Cleo"] == points
        phone.lag(0).double_tap("Undo the last change")
        assert game.state.scores["Cleo"] == 2

        game.play_out()
        phone.press("We’re done")
        phone.has("Stop playing, for everyone?").audit("sure")
        phone.press("No")
        phone.double_tap("Play again")
        assert not game.state.over and not game.state.seen


def test_sketchers_keep_their_work_and_start_together(screens, home):
    with Hosted(home, CARDS, TEAMS) as game:
        television, phone = screens.television(game.phones.table_url), screens.phone(game.phones.url)
        phone.sit("Ada").press("Tap to look")
        expect(phone.button("Hide")).to_be_focused()
        phone.drum(map(phone.square, cells("A1 B3 C6")), 100).press("Clear")
        expect(phone.page.locator(".joined")).to_have_count(0)
        phone.page.reload()
        phone.press("Undo")
        expect(phone.page.locator(".joined")).to_have_count(3)

        phone.open("Rulings")
        phone.double_tap("New word")
        phone.press("No")
        phone.settled()
        assert game.state.word.sketches

        game.touch("Cleo", "sit", text="Cleo")
        phone.press("Draw the line!")
        phone.has("Waiting for Cleo").audit("sketcher-ready")
        television.has("Waiting for Cleo").has("Ready").audit("table-ready")
        assert game.state.phase == "preparing"
        game.touch("Cleo", "ready")
        phone.shows("Mime your icons")


def test_an_artist_loses_nothing(screens, home):
    with Hosted(home, CARDS, THREE) as game:
        phone = screens.phone(game.phones.url).sit("Ben")
        game.type("Ada: ready")
        phone.draw([CORNER])
        tab = phone.another_tab(game.phones.url)
        tab.draw([SLOPE])
        phone.draw([DASH])
        for screen in (phone, tab):
            screen.has_strokes(3)
        phone.press("Clear")
        tab.has_strokes(0).page.reload()
        tab.press("Undo")
        phone.has_strokes(3)

        phone.open("Ask the host")
        phone.write("Ask or tell the host, in your own words", "what's the score?")
        phone.has("Ben 0")

        game.type("Ada: finished")
        box = phone.page.get_by_label("Your answer")
        box.fill("ki")
        game.type("Ada: not yet")
        phone.shows("Draw what you hear")
        game.type("Ada: finished")
        expect(box).to_have_value("ki")

        phone.write("Your answer", "a " * 13)
        phone.has("An answer is 1 to 12 words").audit("answer-refused")
        expect(box).to_have_value("a " * 12 + "a")
        game.type("referee, pause")
        phone.has("Paused").write("Your answer", "kite")
        phone.has("“kite” goes in when it resumes").press("Resume")
        phone.shows("Your answer is in")
        expect(phone.page.locator(".notice")).to_have_count(0)
        game.type("Cleo: pass")
        assert game.state.scores["Ben"] == 1


def test_a_sketcher_by_ear_calls_her_numbers_and_skips_none(screens, home):
    begin = table("draw-the-line", teams=TWO_TEAMS, by_ear=("Ada",))
    deck = cards("draw-the-line", "necktie")
    calls = [number for number, _ in numbered(deck[0].path)]
    with Hosted(home, deck, begin) as game:
        phone = screens.phone(game.phones.url).sit("Ada")
        phone.press("Tap to look")
        told = phone.page.locator(".for-you")
        phone.drum(map(phone.square, cells("A1 C1")), 100)
        expect(told).to_contain_text("two right")
        phone.join(cell_named("C3"))
        phone.press("Close the shape")
        eventually(lambda: game.state.word.sketches["Red"][0][-1] == (0, 0))
        phone.page.get_by_label("Where is the").first.select_option(label="cow")
        phone.press("Go : Where is the")
        expect(told).to_contain_text("F4")
        phone.audit("sketcher-by-ear")
        phone.press("Ready path")
        phone.settled()
        game.type("draw the line")
        for number, following in pairwise(calls[:4]):
            phone.press(f"Call {number}")
            phone.settled()
            game.type("Ben: next", "Ben: next")
            expect(told).to_contain_text(f"{following}: ")
        assert game.state.numbers("Red") == calls[:3]


def test_a_newcomer_joins_is_renamed_and_leaves(screens, home):
    with Hosted(home, CARDS, THREE) as game:
        phone = screens.phone(game.phones.url, size=SMALL_PHONE)
        phone.shows("Who are you?").audit("seats-and-a-name")
        phone.write("Not here yet? Your name", "Dan")
        phone.has("must say yes to Dan").audit("joining")
        game.type("yes", "Ada: ready")
        phone.draw([CORNER])
        phone.open("Players")
        rename = phone.page.locator("form", has_text="Rename")
        rename.get_by_role("combobox").select_option(label="Dan")
        rename.get_by_label("New name").fill("Grandpa")
        phone.press("Go : Rename")
        expect(phone.page.get_by_role("banner")).to_contain_text("Grandpa")
        phone.has_strokes(1).open("Rulings")
        phone.audit("players")
        game.type("Ada: referee, remove Grandpa")
        phone.shows("Who are you?")
