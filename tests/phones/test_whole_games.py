"""Whole games in Chromium: three players on phones, a television, and Dan by (synthetic) voice."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.phones.browsing import KeyboardScreen, shaky
from tests.phones.hosted import Hosted, cards, eventually, table
from tests.support.table import TWO_TEAMS
from voicehost.conversation.pages import outlines
from voicehost.core.pad import numbered

pytestmark = pytest.mark.slow

PICTURES = cards(
    "listen-up", "sailboat", "banana", "bicycle", "snowman", "umbrella", "rocket", "ladder", "candle"
)
WORDS = cards("draw-the-line", "christmas tree", "giraffe", "necktie", "lighthouse", "rainbow")


def unknown_to(screens, *secrets):
    for screen in screens:
        received = screen.received().lower()
        assert "scores" in received
        assert [
            it for it in secrets if it and re.search(rf"(?<!\w){re.escape(it.lower())}(?!\w)", received)
        ] == []


def test_listen_up_by_touch(screens, home, model_path):
    dice = random.Random(1)
    with Hosted(home, PICTURES, table("listen-up", "Ada", "Ben", "Cleo", "Dan"), model_path) as game:
        television = screens.television(game.phones.table_url).shows("Ada leads")
        television.audit("table-invitation")
        phones = {
            name: screens.phone(game.phones.url).shows("Who are you?") for name in ("Ada", "Ben", "Cleo")
        }
        for name, phone in phones.items():
            phone.sit(name)
        for turn, card in enumerate(PICTURES):
            name = game.state.leader
            leader, artists = phones.get(name), {it: phones[it] for it in phones if it != name}
            for artist in artists.values():
                artist.shows(f"{name} leads").audit("artist-waiting")
            if leader:
                leader.shows("You lead").audit(f"leader-face-down-{min(turn, 1)}")
                leader.press("Tap to look")
                leader.has(card.answer).audit(f"leader-{card.kind}")
                leader.press("Ready")
                leader.shows("Describe it").audit("leader-describing")
            else:
                game.say("my card")
                game.say("ready")
                game.say("a big circle in the middle")
                television.has("a big circle in the middle")
            television.shows(f"{name} describes").audit(f"table-describing-{card.kind == 'speed'}")

            inks = {}
            for it, artist in artists.items():
                artist.shows("Draw what you hear").draw(shaky(card.picture, dice)[: 6 if turn < 1 else 1])
                inks[it] = artist.ink.removeprefix("M").partition("l")[0]
                artist.audit("artist-drawing")
            leader.press("Finished") if leader else game.say("finished")
            television.shows("What is it?")
            unknown_to([*artists.values(), television], card.answer, outlines(card.picture))

            if leader:
                leader.shows("Pencils down").audit("leader-waiting")
                game.say(card.answer if turn in (1, 2, 5) else "penguin")
            wrong = f"gizmo{'abcdefgh'[turn]}"
            for it, artist in artists.items():
                others = [television, *(phone for phone in phones.values() if phone is not artist)]
                unknown_to(others, inks[it])
                artist.shows("What is it?").audit("artist-answering")
                artist.write("Your answer", wrong if it == "Ben" else card.answer)
                if it != list(artists)[-1]:
                    artist.shows("Your answer is in").audit("artist-sealed")
                    for other in others:
                        other.has(f"{it} Answered")
                    unknown_to(others, wrong if it == "Ben" else "")
                    television.audit("table-answering")

            for screen in (television, *phones.values()):
                screen.has(f"The card was {card.answer}")
                for it in artists:
                    expect(screen.page.get_by_role("img", name=f"{it}’s drawing")).to_be_visible()
            television.sit_out_the_show().audit(f"table-reveal-{bool(card.picture)}")
            phones["Cleo"].audit("artist-reveal")

        assert game.events("scores")[-1]["scores"] == {"Ada": 9, "Ben": 9, "Cleo": 11, "Dan": 8}
        television.shows("Cleo wins!").audit("table-over")
        phones["Ada"].shows("Cleo wins!").audit("seat-over")
        phones["Ada"].press("We’re done")
        phones["Ada"].press("Yes")
        television.has("The host has stopped").audit("table-stopped")


def test_draw_the_line_by_keyboard_alone(screens, home, model_path):
    with Hosted(home, WORDS, table("draw-the-line", teams=TWO_TEAMS), model_path) as game:
        television = screens.television(game.phones.table_url)
        phones = {name: screens.phone(game.phones.url, KeyboardScreen) for name in ("Ada", "Ben", "Cleo")}
        for name, phone in phones.items():
            phone.sit(name)
        for round_, (card, winner) in enumerate(
            zip(WORDS, ["Red", "Blue", "Blue", "Red", "Red"], strict=True)
        ):
            sketcher, guesser = (phones[name] for name in (("Ada", "Ben"), ("Ben", "Ada"))[round_ % 2])
            cleo = phones["Cleo"]
            guessers = [guesser, cleo] if round_ % 2 else [guesser]
            guesser.shows("You guess").audit(f"guesser-studying-{min(round_, 1)}")
            sketcher.shows("You sketch").audit(f"sketcher-face-down-{min(round_, 1)}")
            expect(sketcher.page.get_by_role("heading", level=1)).to_be_focused()
            sketcher.press("Tap to look")
            sketcher.has(card.answer)
            if round_:
                sketcher.press("Ready path")
            for place, line in enumerate(() if round_ else card.path):
                if place:
                    sketcher.press("New line")
                for cell in line:
                    sketcher.join(cell)
            eventually(lambda card=card: game.state.word.sketches.get("Red") == card.path)
            calls = numbered(card.path)
            expect(sketcher.square(calls[2][1])).to_have_accessible_name(re.compile(f"number {calls[2][0]}"))
            sketcher.audit("sketcher-drawing")
            if round_ % 2:
                game.say("my word")
                game.say("draw the line")
            else:
                cleo.press("Tap to look")
                cleo.press("Ready path")
                cleo.press("Draw the line!")
                sketcher.press("Draw the line!")

            sketcher.shows("Mime your icons")
            guesser.shows("Join the icons")
            unknown_to([*guessers, television], card.answer, card.hint)
            sketch = json.dumps(calls[:3], separators=(",", ":"))[1:-1]
            assert sketch in sketcher.received()
            assert not any(sketch in screen.received() for screen in (*guessers, television))
            for place, (number, cell) in enumerate(calls[: 3 if round_ else None], 1):
                sketcher.press(f"Call {number}")
                expect(guesser.live).to_contain_text(f"calls {number}.")
                guesser.join(cell)
                name = game.state.guessers("Red")[0]
                eventually(lambda name=name, place=place: game.state.word.copies.get(name) == calls[:place])  # noqa: B023
            guesser.write("Your guess", "submarine")
            television.has(f"Hint {card.hint}")
            expect(television.page.get_by_role("img", name="1 of 3 Xs")).to_be_visible()
            television.audit("table-race")
            sketcher.audit("sketcher-miming")
            guesser.audit("guesser-racing")

            if winner == "Red":
                guesser.write("Your guess", card.answer)
            elif round_ % 2:
                cleo.write("Your guess", card.answer)
            else:
                game.say(f"blue guesses {card.answer}")
            for screen in (television, guesser):
                screen.has(f"The card was {card.answer}").has("Red’s sketch").has(f"{name}’s pad")
            television.sit_out_the_show().audit("table-pads-side-by-side")

        assert game.events("scores")[-1]["scores"] == {"Red": 3, "Blue": 2}
        television.shows("Red wins!").audit("table-teams-over")
        cleo.shows("Red wins!").audit("seat-teams-over")
