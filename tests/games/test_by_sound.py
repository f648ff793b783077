"""Whole games by sound alone, with synthetic voices through the real Vosk."""

import numpy as np
import pytest

from tests.support.evening import Evening
from tests.support.listening import transcribe
from tests.support.table import TWO_TEAMS
from tests.support.voices import RATE
from voicehost.core.card import Card, Deck, Kind
from voicehost.core.equipment import Channel
from voicehost.core.table import Player, Table, Team
from voicehost.language.words.numbers import number, spoken

pytestmark = pytest.mark.slow

ANSWERS = ("umbrella", "castle", "volcano", "lighthouse", "penguin", "windmill", "giraffe", "scissors")
CARDS = tuple(Card(answer, list(Kind)[place % 3], "Things") for place, answer in enumerate(ANSWERS))
TEAMS = Table(
    "draw-the-line",
    tuple(Player(name) for players in TWO_TEAMS.values() for name in players),
    tuple(Team(*team) for team in TWO_TEAMS.items()),
)


def deck(_):
    return Deck("test", CARDS)


def until(evening, text, voice, microphone=0):
    """Says it again if the host asks again or does nothing, as a player would."""
    for _ in range(3):
        before = len(evening.outputs), len(evening.events("prompt"))
        yield evening.say(text, voice, microphone)
        replies = "\n".join(getattr(it, "text", "") for it in evening.outputs[before[0] :])
        if "what you said?" in replies:
            yield evening.say("yes", voice, microphone)
        if (replies.strip() or len(evening.events("prompt")) > before[1]) and "that again" not in replies:
            return


def test_listen_up_from_the_spoken_set_up_to_the_winner(model_path, home):
    voices = {"Alice": "slt", "Robert": "rms", "Michael": "awb"}

    def players(evening):
        yield from until(evening, "listen up", "slt")
        for name, voice in voices.items():
            yield from until(evening, name, voice)
        for words in ("that's everyone", "nobody", "whisper", "no"):
            yield from until(evening, words, "rms")
        for turn, card in enumerate(CARDS[:6]):
            leader = voices[evening.prompt[1]]
            yield from until(evening, "my card", leader)
            yield from until(evening, "ready", leader)
            yield evening.say("draw a large circle in the middle", leader)
            if turn == 3:
                yield evening.say("how big should it be?", "rms")
                yield from until(evening, "Robert", "rms")
            yield from until(evening, "finished", leader)
            for _ in range(2):
                artist = evening.prompt[1]
                yield from until(evening, "a banana" if artist == "Michael" else card.answer, voices[artist])

    evening = Evening(model_path, home, players, deck=deck).run(lambda host: host.set_up())
    assert evening.events("game_over") == [{"winners": ["Robert"]}], evening.transcript
    assert evening.events("scores")[-1]["scores"] == {"Alice": 8, "Robert": 9, "Michael": 8}, (
        evening.transcript
    )
    assert evening.events("foul") == []


def test_draw_the_line_on_one_microphone(model_path, home):
    def players(evening):
        yield from until(evening, "referee, take turns", "slt")
        for card, team in zip(CARDS, ("red", "blue", "red", "red"), strict=False):
            yield from until(evening, "my word", "rms")
            yield evening.say("draw the line", "rms")
            for voice in ("slt", "awb"):
                yield evening.say("one", voice)
                yield evening.say("choo choo", voice)
                yield from until(evening, "next", "rms")
            yield from until(evening, "blue guesses banana", "awb")
            yield evening.say(f"is it a {card.answer}?", "slt")
            yield from until(evening, team, "rms")
            if evening.prompt[0] == "answer":
                yield from until(evening, card.answer, "rms")

    evening = Evening(model_path, home, players, deck=deck).run(lambda host: host.play(TEAMS))
    assert evening.events("game_over") == [{"winners": ["Red"]}], evening.transcript
    assert evening.events("scores")[-1]["scores"] == {"Red": 3, "Blue": 1}
    assert [it["team"] for it in evening.events("icon")] == ["Red", "Blue", "Blue", "Red"] * 2, (
        evening.transcript
    )
    assert sum(it["errors"] == {"Red": 0, "Blue": 1} for it in evening.events("round")) == 4


def test_draw_the_line_on_two_microphones_that_leak_while_both_teams_talk(model_path, home):
    calls = {"Red": [1, 2, 3, 4, 2, 5, 6, 101], "Blue": [7, 8, 9, 10, 11, 12, 9, 201]}
    winners = ["Red", "Blue", "Blue", "Red", "Blue"]
    dice = np.random.default_rng(2)

    def players(evening):
        for card, winner in zip(CARDS, winners, strict=False):
            first, second = (0, 1) if winner == "Red" else (1, 0)
            voices = dice.permutation(["slt", "rms", "awb"]).tolist()
            yield evening.say("draw the line", "rms")
            for red, blue in zip(*calls.values(), strict=True):
                starts = dice.uniform(0, 0.25, 2)
                yield evening.voices(
                    (spoken(red), voices[0], 0, starts[0]), (spoken(blue), voices[1], 1, starts[1])
                )
            yield from until(evening, "banana", voices[second], second)
            yield evening.voices(
                (f"I think it's a {card.answer}", voices[first], first, 0),
                (card.answer, voices[second], second, 0.3),
            )
            if evening.prompt[0] == "answer":
                yield evening.say(card.answer, voices[first], first)

    evening = Evening(model_path, home, players, 2, deck, mute=True).run(lambda host: host.play(TEAMS))
    scores = [it["scores"] for it in evening.events("scores")]
    assert scores == [{team: winners[:n].count(team) for team in calls} for n in range(6)], evening.transcript
    missed = [team for it in evening.events("round") for team, xs in it["errors"].items() if xs]
    assert missed == ["Blue" if winner == "Red" else "Red" for winner in winners]
    right = sum(it["number"] in calls[it["team"]] for it in evening.events("icon"))
    assert right >= 0.95 * len(winners) * sum(map(len, calls.values())), evening.transcript
    assert right >= 0.95 * len(evening.events("icon"))


def test_a_card_sounds_in_the_earbud_and_never_on_the_speaker(model_path, home):
    table = Table(
        "listen-up", tuple(Player(name, channel=Channel.EARPIECE) for name in ("Alice", "Ben", "Tom"))
    )
    numbers = [spoken(it) for it in range(21, 50)]

    def players(evening):
        yield evening.say("my card")
        words = transcribe(model_path, np.concatenate(evening.earbud), ["alice say", *numbers]).split()
        yield evening.say(spoken(number(" ".join(words[-2:]))))

    cards = Deck("test", CARDS[4:])
    evening = Evening(model_path, home, players, deck=lambda _: cards).run(lambda host: host.play(table))
    among = [*(card.answer for card in CARDS), *numbers, *evening.transcript.lower().split()]
    assert "penguin" in transcribe(model_path, np.concatenate(evening.earbud), among)
    assert "penguin" not in transcribe(model_path, np.concatenate(evening.speaker), among)


@pytest.mark.parametrize("game", ["listen-up", "draw-the-line"])
def test_a_practice_turn_takes_under_two_minutes_of_sound(model_path, home, game):
    def players(evening):
        start = len(evening.speaker)
        yield evening.say("referee, teach us", "rms")
        for _ in range(20):
            if evening.prompt[0] == "step":
                yield evening.say("next", "rms")
        yield from until(evening, evening.host.evening.activity.card.answer, "rms")
        evening.seconds = sum(map(len, evening.speaker[start:])) / RATE

    evening = Evening(model_path, home, players).run(lambda host: host.set_up(game))
    assert "practice done" in evening.transcript
    assert evening.seconds < 120
