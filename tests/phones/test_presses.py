"""A press counts once, for the moment that it was meant for, and asks before it destroys anything."""

from dataclasses import replace

import pytest

from tests.phones.hosted import table
from tests.phones.party import Party
from tests.support.table import TWO_TEAMS
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Tick

THREE = table("listen-up", "Ada", "Ben", "Cleo")
TEAMS = table("draw-the-line", teams=TWO_TEAMS)


def test_a_ruling_pressed_on_two_phones_at_once_counts_once():
    party = Party(THREE).press("Ada", "Give a point to", "Ben").press("Ada", "Give a point to", "Cleo")
    assert party.at_once(("Ada", "Ben", "Ben"), "Undo the last change").scores == {
        "Ada": 0,
        "Ben": 1,
        "Cleo": 0,
    }


def test_an_undo_does_not_take_a_ruling_that_its_page_had_not_seen():
    party = Party(THREE).press("Ada", "Give a point to", "Ben")
    seen = party.view("Ada")["moment"]
    party.play("Ben: referee, give Cleo a point").press("Ada", "Undo the last change", seen=seen)
    assert party.scores == {"Ada": 0, "Ben": 1, "Cleo": 1} and party.view("Ada")["notice"]


def test_players_own_moves_at_the_same_moment_all_count():
    party = Party(THREE).play("Ada: ready", "Ada: finished").at_once(("Ben", "Cleo"), "Pass")
    assert party.state.turn == 1


def test_a_press_from_an_earlier_phase_does_nothing_though_its_button_is_back():
    party = Party(THREE).play("Ada: ready")
    seen = party.view("Ada")["moment"]
    party.play("Ada: finished", "Ada: not yet").press("Ada", "Finished", seen=seen)
    assert party.state.phase == "describing"


@pytest.mark.parametrize("label", ["Not ready after all", "Give up the round", "A Sketcher said the word"])
def test_a_race_is_not_ended_by_one_tap(label):
    party = Party(TEAMS).play("draw the line").tap("Ben", (0, 0)).press("Cleo", label)
    assert party.press("Cleo", "No").state.word.copies
    assert not party.press("Cleo", label).press("Cleo", "Yes").state.word.copies


def test_hidden_pads_cannot_be_uncovered_in_mid_race():
    party = Party(table("draw-the-line", teams=TWO_TEAMS, advanced="on")).play("draw the line")
    party.tap("Ben", (0, 0)).press("Dan", "House rule", "Basic game")
    assert party.view("Dan")["pads"] == [] and party.lines == ["host.rule_fixed"]


def test_a_sketcher_who_draws_on_is_no_longer_ready():
    party = Party(TEAMS).touch("Ada", "look").touch("Ada", "ready").tap("Ada", (0, 0)).touch("Cleo", "ready")
    assert party.state.phase == "preparing"
    assert party.touch("Ada", "ready").state.phase == "racing"


def test_the_button_waits_for_a_sketcher_on_paper_to_speak():
    party = Party(TEAMS, seated=["Ada"]).touch("Ada", "ready")
    assert (party.state.phase, party.lines) == ("preparing", ["phones.ready_aloud"])
    assert party.play("Cleo: draw the line").state.phase == "racing"


def test_being_told_that_it_was_no_guess_lasts_only_until_the_next_one():
    party = Party(TEAMS).play("draw the line").touch("Dan", "answer", text="cow")
    assert party.view("Dan")["notice"]
    view = party.touch("Dan", "answer", text="tent").view("Dan")
    assert (view["notice"], view["lines"]) == (None, [])


def test_a_stopped_turn_marks_no_answer_wrong():
    party = Party(THREE).play("Ada: ready", "Ada: finished", "Ben: kite", "Cleo: tent")
    party.play("Ben: referee, false information")
    assert [it["right"] for it in party.view("table")["reveal"]["works"]] == [None, None]


def test_quick_scoring_has_no_box_for_the_leader():
    quick = replace(THREE, house=replace(THREE.house, scoring="quick"))
    party = Party(quick, seated=["Ada"]).play("Ada: ready", "Ada: finished").press("Ada", "Pads up")
    assert [name for name, _ in party.controls("Ada")["These players"]["several"]] == ["Ben", "Cleo"]


@pytest.mark.parametrize("words", ["what's the score?", "score", "how big is it?"])
def test_asking_the_host_costs_nothing_and_is_no_answer(words):
    party = Party(THREE).play("Ada: ready")
    assert party.touch("Ben", "ask", text=words).said and party.scores["Ben"] == 0
    assert party.play("Ada: finished").touch("Ben", "ask", text=words).state.answers == ()


@pytest.mark.parametrize(
    ("action", "words"),
    [("ask", "describe the red drawing"), *(("answer", it) for it in ("cow", "3", "moo moo", "next"))],
)
def test_what_is_no_guess_is_no_x(action, words):
    assert Party(TEAMS).play("draw the line").touch("Dan", action, text=words).state.word.misses == ()


@pytest.mark.parametrize("begin", [THREE, TEAMS], ids=["leader", "sketcher"])
def test_one_who_has_not_joined_is_not_sent_to_their_phone(begin):
    party = Party(begin.with_everyone(channel=Channel.PHONE), seated=())
    assert "phones.join_first" in party.lines and "on your phone" not in party.said


def test_undoing_a_round_asks_before_it_wipes_the_next_words_sketches():
    party = Party(TEAMS).play("draw the line", "Ben: kite").tap("Ben", (0, 0), (1, 2))
    assert party.press("Ada", "Undo the last change").state.word.sketches


@pytest.mark.parametrize(("later", "games"), [(60, 2), (4 * 3600, 1)])
def test_the_keepsake_holds_one_evening(later, games):
    party, turn = Party(THREE), ("Ada: ready", "Ada: finished", "Ben: pass", "Cleo: pass")
    party.play(*turn, "Ada: referee, finish the game").send(Tick(later)).press("Ada", "Play again")
    assert party.view("Ben")["album"] is None
    assert len(party.play(*turn, "Ada: referee, finish the game").view("Ben")["album"]) == games
