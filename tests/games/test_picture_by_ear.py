"""Listen Up! by ear: the leader's parts, an artist's replays, and what the host may be asked in mid-card."""

import pytest

from tests.support.table import listen_up
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.outputs import Replay, Secret, Trace
from voicehost.core.picture import strokes
from voicehost.language.pictures.geometry import steps
from voicehost.storage.decks.deck import built_in

CARDS = {card.answer: card for card in built_in("listen-up").cards}
SNOWMAN, BANANA = CARDS["snowman"], CARDS["banana"]


def leading(card=SNOWMAN):
    game = listen_up(cards=[card], by_ear=["Ada"], channel=Channel.SCREEN, equipment=Equipment(screen=True))
    return game.play("my card", "yes")


def led():
    return listen_up("Ada", cards=[SNOWMAN, CARDS["house"]], rules={"host-leads": "on"})


def replayed(game, *lines):
    return [it.text for it in game.play(*lines).latest if isinstance(it, Replay)]


@pytest.mark.parametrize(
    "lines",
    [
        ("next", "next"),
        ("go to the head",),
        ("part two",),
        ("where is the head",),
        ("ready", "referee, go to the head"),
    ],
)
def test_the_leader_hears_each_shape_under_its_part_and_may_jump_to_one(lines):
    game = leading().play(*lines)
    assert game.secrets[-1].text == "Head: a smaller circle sits on it."
    assert "head" not in game.public.replace("headphones", "").replace("go ahead", "")
    assert game.play("referee, next").secrets[-1].text.startswith("Hat:")


def test_a_part_that_the_card_lacks_brings_the_list():
    assert "1, body; 2, head" in leading().play("go to the wheel").secrets[-1].text


def test_an_artist_cannot_ask_for_a_part_and_pays_nothing_for_trying():
    game = leading().play("ready", "Ben: referee, go to the head", "Ben: referee, where is the circle")
    assert (game.secrets, game.scores["Ben"]) == ([], 0)


def test_a_word_card_says_how_the_thing_is_usually_drawn_to_a_leader_by_ear():
    assert BANANA.gist in leading(BANANA).secrets[-1].text
    assert listen_up(cards=[BANANA]).play("my card").secrets[-1].text == "banana."


def test_with_one_speaker_the_card_and_its_gist_are_one_whisper():
    game = listen_up(cards=[SNOWMAN], by_ear=["Ada"]).play("my card", "ready", "referee, next")
    assert [it.text for it in game.outputs if isinstance(it, Secret)] == [f"snowman. {SNOWMAN.gist}"]
    (whisper,) = listen_up(cards=[SNOWMAN], by_ear=["Ada"]).play("my picture").secrets
    assert all(part.name in whisper.text.lower() for part in SNOWMAN.picture)


def test_an_artist_steps_through_the_whole_description():
    said = ["a big circle", "a small circle on it", "two dots"]
    game = listen_up(by_ear=["Ben"]).play("ready", *(f"Ada: {words}" for words in said))
    assert replayed(game, "referee, before that", "referee, before that") == [said[1], said[0]]
    assert "by-ear.nothing_earlier" in game.play("Ben: referee, back").lines
    assert replayed(game, "referee, next", "referee, say that again") == said[1:]
    assert replayed(game, "Ada: finished", "referee, from the start") == said
    assert (game.prompt, game.scores["Ben"]) == (("answer", "Ben"), 0)


def test_words_in_one_breath_are_replayed_together():
    game = listen_up().play("ready").speak("a big circle").speak("in the middle").play(5).speak("two dots")
    assert replayed(game, "referee, back") == ["a big circle", "in the middle"]


def test_the_host_leads_with_the_gist_and_answers_in_mid_card():
    game = led()
    assert f"{SNOWMAN.gist} {SNOWMAN.steps[0]}" in game.said
    assert game.play("hint").values("draw-the-line.hint") == {"hint": SNOWMAN.hint}
    assert game.play("where is the big circle").said == SNOWMAN.steps[0]
    assert game.play("where is the square").said == SNOWMAN.gist
    assert game.play("where is the triangle").said == game.play("where is the hat").said
    (trace,) = [it for it in game.play("next", "trace it").latest if isinstance(it, Trace)]
    assert (trace.strokes, game.state.tries) == (strokes(SNOWMAN.picture[:2]), ())


def test_the_exact_dictation_is_there_for_those_who_ask():
    game = led().play("exact steps")
    assert steps(SNOWMAN.picture)[0] in game.said
    assert steps(CARDS["house"].picture)[0] in game.play("snowman").said


@pytest.mark.parametrize("after", ["back", "exact steps"])
def test_an_early_answer_cannot_be_had_after_the_last_step(after):
    assert led().play(*["next"] * (len(SNOWMAN.steps) - 1), after, "snowman").scores == {"Ada": 1}


def test_an_artist_by_ear_who_asks_to_hear_it_again_loses_nothing():
    game = listen_up(by_ear=["Ben"]).play("ready", "Ada: a big oval").play("Ben: what was the first bit?")
    assert (game.lines, game.scores["Ben"]) == (["by-ear.help_replay"], 0)
