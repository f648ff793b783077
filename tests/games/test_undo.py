"""One undo takes back one whole request, whatever it changed."""

import pytest

from tests.games.test_disputes import after_a_turn
from tests.support.table import CARDS, Sitting, draw_the_line, listen_up
from voicehost.core.outputs import Tune
from voicehost.games.catalogue import GAMES
from voicehost.storage.journal import Journal

UNDO, REDO = "referee, undo", "referee, redo"


def after_a_round():
    return draw_the_line().play("three two one draw the line", "Ben: kite")


def host_led():
    return listen_up("Ada", "Ben", rules={"host-leads": "on"}, cards=None)


def standing(game):
    evening = game.host.evening
    return evening.table, game.state.scores, game.state.over, evening.preferences.house


@pytest.mark.parametrize(
    "setting",
    ["louder", "slower", "be brief", "five minute timer", "quick scoring", "easy cards", "Ben plays by ear"],
)
def test_a_setting_is_undone_and_not_the_turn_before_it(setting):
    game = after_a_turn()
    evening = game.host.evening
    before = standing(game), evening.preferences
    after = standing(game.play(f"referee, {setting}")), evening.preferences
    assert after != before
    assert game.play(UNDO).told("host.undone")
    assert (standing(game), evening.preferences) == before
    assert (standing(game.play(REDO)), evening.preferences) == after


def test_settings_are_undone_newest_first_and_then_rulings():
    game = after_a_turn().play("referee, slower", "referee, quieter")
    assert Tune(0.8, 155) in game.play(UNDO).latest
    assert Tune(0.8, 175) in game.play(UNDO).latest
    assert game.play(UNDO).told("listen-up.undone_turn")


def test_a_ruling_is_newer_than_the_setting_before_it():
    game = after_a_turn().play("referee, slower", "Ada: referee, give Dan a point", UNDO)
    assert (game.scores["Dan"], game.host.evening.preferences.rate) == (0, 155)


def test_time_that_was_added_is_taken_back_from_the_running_clock():
    game = draw_the_line(rules={"round-timer": "60"}).play(
        "three two one draw the line", "referee, more time"
    )
    assert game.play(10, UNDO).state.word.left == 50
    assert game.play(REDO).state.word.left == 110


def test_xs_that_were_forgiven_come_back():
    game = draw_the_line().play("three two one draw the line", "Ben: tent", "Ben: sock")
    assert game.play("Ada: referee, those weren't guesses").state.errors["Red"] == 0
    assert game.play(UNDO).events("round")[-1]["errors"]["Red"] == 2


@pytest.mark.parametrize(
    ("begin", "request_"),
    [
        (after_a_turn, "give everyone a point"),
        (after_a_turn, "move a point from Ben to Dan"),
        (after_a_turn, "replace Ben with Eve"),
        (after_a_turn, "add Eve and Tom"),
        (after_a_round, "move a point from Red to Blue"),
        (after_a_round, "replace Ben with Eve"),
        (host_led, "replace Ben with Eve"),
    ],
)
def test_a_request_for_several_players_is_undone_at_once_also_after_a_resume(begin, request_, home):
    game, journal = begin(), Journal(home, GAMES)
    before = dict(game.scores), {*game.host.evening.table.names}
    game.play(f"Ada: referee, {request_}")
    after = dict(game.scores), {*game.host.evening.table.names}
    for reply in game.replies:
        journal.save(reply)
    game = Sitting()
    game.take(game.host.resume(Journal(home, GAMES).reopen())).play("referee, resume", UNDO)
    assert after != before == (game.scores, {*game.host.evening.table.names})
    if begin is not host_led:  # which has no redo
        assert (game.play(REDO).scores, {*game.host.evening.table.names}) == after
        assert (game.play(UNDO).scores, {*game.host.evening.table.names}) == before


@pytest.mark.parametrize(
    "running",
    [
        lambda: listen_up(cards=CARDS[2:]).play("ready"),
        lambda: draw_the_line(rules={"round-timer": "120"}).play("draw the line"),
    ],
)
def test_a_timer_that_was_turned_off_runs_on_from_where_it_stopped(running):
    game = running().play(20, "referee, timer off", 300)
    assert game.host.evening.activity.left is None
    assert game.play(UNDO, 10).host.evening.activity.left == 90
