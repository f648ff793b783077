"""Protests, pleas and questions that a table puts to the host in its own words."""

import pytest

from tests.games.test_disputes import FINISH, FOUR, after_a_turn
from tests.support.table import draw_the_line, listen_up, set_up
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.outputs import Exhibit


def roll_call():
    return listen_up(*FOUR).play("ready", "finished").speak("tent")


def answers(game):
    return {it.player: it.said for it in game.state.answers}


@pytest.mark.parametrize("protest", ["no dear, he said kite", "referee, Ben's answer was kite, not tent"])
def test_a_misheard_answer_is_put_right_in_ones_own_words(protest):
    game = roll_call().play(protest)
    assert answers(game) == {"Ben": "tent"}
    assert answers(game.play("yes")) == {"Ben": "kite"}
    assert game.prompt == ("answer", "Cleo")


def test_a_protest_with_no_answer_in_it_has_the_artist_called_again():
    game = roll_call().play("it heard him wrong", "yes")
    assert (answers(game), game.prompt) == ({}, ("answer", "Ben"))


def test_a_protest_never_uses_up_the_next_artists_answer():
    assert answers(roll_call().play("no dear, he said kite", "no")) == {"Ben": "tent"}
    typed = listen_up(*FOUR).play("ready", "finished", "tent", "no, I said kite")
    assert answers(typed) == {"Ben": "tent"}


def test_nobody_can_open_an_answer_that_is_sealed_on_a_phone():
    game = listen_up(*FOUR, channel=Channel.PHONE).play("ready", "finished", "Ben: tent")
    assert answers(game.play("referee, Ben wants to change his answer", "yes")) == {"Ben": "tent"}


def test_an_artist_who_has_stepped_out_is_called_last():
    game = listen_up(*FOUR).play("ready", "finished", "referee, Ben's just popped out, come back to him")
    assert game.play("tent", "sock").prompt == ("answer", "Ben")
    assert game.play("kite").scores == {"Ada": 1, "Ben": 1, "Cleo": 0, "Dan": 0}


@pytest.mark.parametrize(("fouls", "points"), [("off", 0), ("warn", 0), ("penalty", -1)])
@pytest.mark.parametrize("call", ["Ada just said string", "she's doing it with her hands"])
def test_the_table_calls_a_foul_that_the_host_missed(call, fouls, points):
    game = listen_up(*FOUR, rules={"fouls": fouls}).play("ready", f"Ben: referee, {call}")
    assert (game.scores["Ada"], game.state.phase) == (points, "describing")
    assert game.told("listen-up.foul_called") == (fouls == "warn")


def test_a_leader_who_is_stuck_gets_another_card_and_an_artist_cannot_take_it_away():
    game = listen_up(*FOUR).play("ready", "Ben: referee, new card")
    assert game.state.card == 0
    assert game.play("Ada: referee, I'm stuck, give me a different one").state.card == 1
    assert game.prompt == ("ready", "Ada")


@pytest.mark.parametrize(
    ("wish", "leaders"), [("please let me be first", "Cleo"), ("I don't want to lead", "Ada")]
)
def test_a_wish_about_leading_is_for_whoever_speaks(wish, leaders):
    game = listen_up(*FOUR).play(f"Cleo: referee, {wish}")
    assert game.state.leader == leaders
    assert game.state.rulings[-1].fact.player == "Cleo"


def test_starting_again_in_loose_words_wipes_nothing_unasked():
    game = after_a_turn().play("Ben: referee, let's scrap this and begin from the top")
    assert (game.told("host.confirm_start_again"), game.scores["Ben"]) == (True, 1)


def test_the_host_says_who_plays_with_whom():
    assert draw_the_line().play("referee, whose side am I on?").told("host.team", names=("Cleo", "Dan"))
    assert listen_up().play("referee, who's in this one?").told("host.players", names=["Ada", "Ben", "Cleo"])


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("can you still hear us", "host.here"),
        ("Cleo's sneaking a look at my picture", "host.cannot_see"),
        ("should I find us some pencils", "rules.listen-up_kit"),
        ("are you making a tape of me", "host.privacy"),
        ("you don't seem able to hear poor Dan", "host.microphones"),
    ],
)
def test_talk_to_the_host_that_asks_for_no_change_is_answered(line, key):
    game = after_a_turn()
    state = game.state
    assert game.play(f"referee, {line}").told(key)
    assert game.state == state


def test_a_typed_game_gives_no_advice_on_speaking():
    game = listen_up(equipment=Equipment(screen=True))
    assert game.play("referee, whereabouts is your microphone").told("host.microphones_typed")


def test_privacy_can_be_asked_about_before_any_name_is_given():
    assert set_up().play("referee, will there be a recording of tonight").told("host.privacy")


def test_the_last_picture_is_shown_again():
    shown = after_a_turn().play("referee, can we look at the real picture again").latest
    assert [it.card.answer for it in shown if isinstance(it, Exhibit)] == ["kite"]


def test_cheering_is_no_guess_and_a_misheard_guess_wins_nothing():
    game = draw_the_line().play("draw the line", "Ben: nice one grandma")
    assert game.state.errors["Red"] == 0
    game.play("Ben: tent", "Ada: referee, you misheard him")
    assert (game.state.errors["Red"], game.scores["Red"]) == (0, 0)


def test_a_rematch_may_leave_someone_out():
    game = after_a_turn().play(FINISH, "play again without Ben")
    assert game.scores == {"Ada": 0, "Cleo": 0, "Dan": 0}


@pytest.mark.parametrize(
    "plea",
    [
        "Ben: referee, I wasn't asking her anything",
        "Ada: referee, oh, forgive the lad",
        "referee, let Ben off",
    ],
)
def test_a_penalty_is_forgiven_once(plea):
    game = listen_up(*FOUR).play("ready", "Ben: how big is it?")
    for _ in range(2):
        assert game.play(plea, "yes").scores == dict.fromkeys(FOUR, 0)


def test_the_penalty_that_is_forgiven_is_the_named_players():
    game = listen_up(*FOUR).play("ready", "Ben: how big is it?", "Cleo: it's a kite")
    for plea in ("let Dan off", "oh, let Dan off this once"):
        assert game.play(f"Ada: referee, {plea}").told("listen-up.no_penalty")
    assert game.play("Ada: referee, let Cleo off").scores == {"Ada": 2, "Ben": 0, "Cleo": 0, "Dan": 1}


def test_a_team_names_itself():
    game = draw_the_line().play("Dan: referee, we'd like to be called Tigers")
    assert list(game.scores) == ["Red", "Tigers"]


def test_a_long_remark_on_what_it_is_not_uses_up_no_answer():
    game = listen_up(*FOUR).play("ready", "finished", "well it certainly isn't a tent whatever anybody says")
    assert (answers(game), game.prompt) == ({}, ("answer", "Ben"))


def test_a_team_that_asks_is_told_its_page():
    game = draw_the_line().play("draw the line", "referee, what page should I be looking at?")
    assert game.told("draw-the-line.sketches", team="Blue", page=1)


@pytest.mark.parametrize(
    "talk", ["he was indeed a most generous landlord", "they all agreed the voyage had been splendid"]
)
def test_agreeable_talk_of_other_things_is_no_yes(talk):
    assert after_a_turn().play("referee, accept Cleo", talk).scores["Cleo"] == 0
