"""The host as leader and as Sketcher, and the practice turn."""

import pytest

from tests.games.test_by_ear import follow, recognise, word_with
from tests.support.command import typed
from tests.support.table import CARDS, listen_up, set_up, sit
from voicehost.core.outputs import Earcon, Say
from voicehost.core.problem import Problem
from voicehost.storage.decks.deck import built_in

LED = {"rules": {"host-leads": "on"}}


def take_the_description(game):
    """What the host says from "Card N" to "Finished", one shape a step."""
    lines = [it.text for it in game.latest if isinstance(it, Say)]
    lines = lines[max((at + 1 for at, text in enumerate(lines) if text.startswith("Card ")), default=0) :]
    while "Finished." not in lines:
        lines += [it.text for it in game.play("next").latest if isinstance(it, Say)]
    return [text for text in lines[: lines.index("Finished.")] if not text.startswith(("Say next", "There "))]


def test_one_player_draws_from_the_hosts_words_and_keeps_a_best():
    game = listen_up("Ada", cards=None, seed=2, **LED).play("exact steps")
    for _ in range(5):
        game.play(recognise(take_the_description(game)))
    assert game.scores == {"Ada": 5}
    later = listen_up("Ada", cards=None, seed=2, preferences=game.host.evening.preferences, **LED)
    for _ in range(5):
        later.play(f"is it a {later.host.evening.activity.card.answer}?")
    assert later.told("led.best", name="Ada", count=10)


def test_a_lone_guesser_follows_the_hosts_icons():
    cards = [card for card in built_in("draw-the-line").cards if card.side == "pink"]
    game = sit("draw-the-line", ["Ada"], cards=cards, seed=2, **LED)
    cells = []
    for call in take_the_description(game):
        cells.append(follow(call, cells[-1] if cells else None))
    assert game.play("sock").told("led.wrong", count=2) and game.told("draw-the-line.hint")
    assert game.play(word_with(cells)).scores == {"Ada": 1}


def test_two_players_get_no_verdict_until_both_have_answered():
    game = listen_up("Ada", "Ben", cards=None, **LED)
    answer = game.host.evening.activity.card.answer
    assert game.play("we know it", answer).told("listen-up.echo", name="Ada", said=answer)
    assert game.prompt == ("answer", "Ben")
    assert game.play("sock").scores == {"Ada": 2, "Ben": 0}
    assert game.play("Ada: referee, accept Ben").scores == {"Ada": 2, "Ben": 1}


def test_a_deck_without_pictures_cannot_be_led():
    with pytest.raises(Problem, match="leave out --deck"):
        listen_up("Ada", cards=CARDS, **LED)


def test_a_practice_turn_starts_with_play_and_leaves_the_game_as_it_was():
    game = listen_up().play("ready", "Ben: how big?")
    before = game.state
    assert (game.play("referee, teach us").cues, game.lines[0]) == ([], "led.practice_listen-up")
    game.play("next", game.host.evening.activity.card.answer)
    assert game.told("led.practice_right")
    assert (game.state, game.prompt, len(game.events("scores"))) == (before, ("description", "Ada"), 2)


def test_practice_returns_to_the_set_up_question():
    game = set_up().play("draw the line", "referee, teach us", "pass")
    assert game.told("led.practised_draw-the-line")
    assert game.lines[-1] == "setup.who_plays_draw-the-line"


def test_the_host_names_every_sound_when_asked():
    assert listen_up().play("referee, your sounds").cues == [earcon.value for earcon in Earcon]


def test_a_practice_turn_works_out_no_dictation(monkeypatch):
    """Doing so for the whole deck would freeze the host for seconds."""
    monkeypatch.setattr("voicehost.language.pictures.geometry.steps", None)
    assert listen_up().play("referee, teach us").prompt == ("step", None)


@pytest.mark.parametrize("words", ["Ada passes", "I really haven't the faintest idea"])
def test_a_pass_shows_the_card(words):
    assert listen_up("Ada", cards=None, **LED).play("I know it", words).state.shown == 1


def answered(game):
    return game.play("we know it", game.host.evening.activity.card.answer)


def test_a_player_joins_in_mid_card_and_has_their_points_back_on_returning():
    game = listen_up("Ada", cards=None, **LED).play("Ada: referee, add Ben")
    assert answered(game).play("sock").scores == {"Ada": 2, "Ben": 0}
    assert game.play("Ada: referee, remove Ada").scores == {"Ben": 0}
    assert game.play("Ben: referee, add Ada").scores == {"Ben": 0, "Ada": 2}
    assert game.play("Ben: referee, undo").host.evening.table.names == ["Ben"]


def test_the_card_is_shown_when_the_last_to_answer_leaves():
    game = answered(listen_up("Ada", "Ben", cards=None, **LED)).play("Ben: referee, remove Ben")
    assert (game.state.shown, game.scores) == (1, {"Ada": 2})
    assert "led.last_player" in game.play("Ada: referee, remove Ada").lines


def test_a_game_is_finished_early_and_that_is_undone():
    game = answered(listen_up("Ada", cards=None, **LED)).play("Ada: referee, finish the game")
    assert game.events("game_over") == [{"winners": ["Ada"]}]
    assert answered(game.play("Ada: referee, undo")).scores == {"Ada": 4}


def test_a_game_whose_players_changed_is_resumed(home):
    play = ("play", "listen-up", "--players", "Ada", "--rule", "host-leads=on")
    typed(*play, lines=["Ada: referee, add Ben", "Ben: referee, rename Ben to Benny", "next"])
    assert '"scores": {"Ada": 0, "Benny": 0}' in typed("resume", lines=[]).printed


@pytest.mark.parametrize(
    ("said", "moved"),
    [
        ("what's the next bit then", 1),
        ("right, I've drawn that", 1),
        ("carry on please", 1),
        ("hang on, what came before that", -1),
        ("referee, go back a step", -1),
        ("I didn't catch that", 0),
    ],
)
def test_the_hosts_steps_are_followed_in_ones_own_words(said, moved):
    def at_the_second():
        return sit("listen-up", ["Ben"], by_ear=["Ben"], rules={"host-leads": "on"}, cards=None).play("next")

    plain = at_the_second().play(("again", "next", "back")[moved])
    assert at_the_second().play(said).said == plain.said != ""


def test_a_player_who_knows_the_answer_is_asked_for_it():
    game = sit("listen-up", ["Ben"], by_ear=["Ben"], rules={"host-leads": "on"}, cards=None)
    assert game.play("oh I think I know what it is").lines == ["led.what_is_it"]
