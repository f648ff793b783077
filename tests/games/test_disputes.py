"""The host settles arguments, teaches, and keeps the evening going."""

from dataclasses import replace

import pytest

from tests.support.table import CARDS, draw_the_line, listen_up
from voicehost.core.card import Difficulty
from voicehost.core.equipment import Channel
from voicehost.core.grammar import ENGLISH
from voicehost.core.outputs import Exhibit

FOUR = ("Ada", "Ben", "Cleo", "Dan")
FIRST_TURN = ("ready", "finished", "kite", "tent", "sock")
FINISH = "Ada: referee, finish the game"


def after_a_turn():
    return listen_up(*FOUR).play(*FIRST_TURN)


def test_a_score_is_explained_and_an_answer_recalled():
    game = after_a_turn()
    assert game.play("referee, why did Ada get one?").values("listen-up.why_answered")["names"] == ("Ben",)
    assert game.play("referee, what did Dan say?").values("listen-up.said") == {"name": "Dan", "said": "sock"}


def test_a_sealed_answer_is_not_recalled_before_the_reveal():
    game = listen_up(*FOUR, channel=Channel.PHONE).play("ready", "finished", "Ben: kite")
    assert game.play("referee, what did Ben say?").lines == ["listen-up.sealed"]


def test_two_answers_are_accepted_in_one_exchange():
    game = after_a_turn().play("referee, Cleo and Dan were both right", "yes")
    assert game.scores == {"Ada": 3, "Ben": 1, "Cleo": 1, "Dan": 1}


def test_an_answer_is_accepted_by_what_it_was():
    assert after_a_turn().play("referee, I think we should allow sock", "yes").scores["Dan"] == 1


def test_any_number_of_points_and_any_length_of_timer():
    game = after_a_turn().play("Ada: referee, give Dan twelve points", "Ada: referee, take 3 points from Ben")
    assert (game.scores["Dan"], game.scores["Ben"]) == (12, -2)
    assert game.play("referee, five minute timer").host.evening.table.house.timer == 300
    assert draw_the_line().play("referee, ninety second timer").host.evening.table.house.round_timer == 90


def test_a_second_request_leaves_the_first_standing():
    game = after_a_turn().play("referee, accept Cleo", "referee, give Dan two points", "yes")
    assert game.lines[-1] == "listen-up.confirm_accept"
    assert game.play("yes").scores == {"Ada": 2, "Ben": 1, "Cleo": 1, "Dan": 2}


def test_never_mind_drops_a_request():
    game = after_a_turn().play("referee, accept Cleo", "referee, never mind", "yes")
    assert (game.scores["Cleo"], game.prompt) == (0, ("ready", "Ben"))


def test_undo_takes_the_newest_of_answers_and_rulings():
    game = listen_up(*FOUR).play("ready", "finished", "kite", "Dan: referee, take a point from Dan")
    assert game.play("referee, undo").lines[0] == "listen-up.undone_table"
    assert game.play("referee, undo").lines[0] == "listen-up.withdrawn"
    assert game.play("referee, redo", "referee, redo", "pass", "pass").scores == {
        "Ada": 1,
        "Ben": 1,
        "Cleo": 0,
        "Dan": -1,
    }


@pytest.mark.parametrize("game", [after_a_turn, lambda: draw_the_line().play("draw the line", "Red: kite")])
def test_a_spoken_undo_of_a_whole_turn_needs_a_yes(game):
    game = game()
    scores = game.scores
    assert (game.speak("referee undo").prompt[0], game.scores) == ("yes-no", scores)
    assert not any(game.speak("yes").scores.values())
    assert game.speak("referee redo").scores == scores


def test_an_answer_whose_acceptance_was_undone_cannot_be_kept():
    game = after_a_turn().play("Ada: referee, accept Cleo", "referee, undo", "referee, keep that")
    assert game.lines[-1] == "host.nothing_to_keep" and not game.host.evening.preferences.synonyms


def test_false_information_is_two_points_and_the_turn_withdrawn():
    game = after_a_turn().play("Ben: referee, false information")
    assert game.values("listen-up.false_information")["count"] == 2
    assert "listen-up.turn_withdrawn" in game.lines and "host.points" not in game.lines


def test_xs_for_talk_are_taken_back_together():
    game = draw_the_line().play("draw the line", "Red: tent", "Blue: sock", "Red: hat")
    assert game.play("referee, those weren't guesses", "yes").state.errors == {"Red": 0, "Blue": 1}


def test_the_table_may_know_better_who_was_first():
    game = draw_the_line().play("draw the line", "Red: kite", "Dan: referee, we said it first")
    assert game.scores == {"Red": 1, "Blue": 0} and game.play("yes").scores == {"Red": 0, "Blue": 1}


def test_the_hint_is_shorter_after_the_first_x():
    game = draw_the_line().play("draw the line")
    assert [game.play(it).lines[-1] for it in ("Red: tent", "Red: sock")] == [
        "draw-the-line.hint",
        "draw-the-line.hint_again",
    ]


def test_every_topic_of_the_rules_has_a_short_answer_in_both_games():
    meanings = ENGLISH.toml("words/meanings")["meanings"].values()
    topics = [it["slots"]["topic"] for it in meanings if "topic" in it.get("slots", ())]
    answers = [
        ENGLISH.line(f"rules.{game}_{it}", wake="")
        for game in ("listen-up", "draw-the-line")
        for it in topics
    ]
    assert len(topics) >= 25 and max(len(it.split()) for it in answers) <= 35


@pytest.mark.parametrize(
    ("sit", "question", "key"),
    [
        (listen_up, "can I say square?", "listen-up.may_say"),
        (listen_up, "can I say banana?", "listen-up.may_not_say"),
        (listen_up, "what's a word card?", "rules.listen-up_word-card"),
        (draw_the_line, "can I lift my pen?", "rules.draw-the-line_new-line"),
        (draw_the_line, "are noises allowed?", "rules.draw-the-line_miming"),
        (draw_the_line, "how do we win?", "rules.draw-the-line_winning"),
    ],
)
def test_a_specific_question_gets_a_specific_answer(sit, question, key):
    assert sit().play(f"referee, {question}").lines[0] == key


@pytest.mark.parametrize(("sit", "start"), [(listen_up, "ready"), (draw_the_line, "draw the line")])
def test_penalties_are_told_once_before_they_can_apply(sit, start):
    game = sit().play(start, "referee, not yet", start)
    assert sum(key.endswith(".penalties") for key in game.lines) == 1


def test_an_ordinary_turn_of_five_takes_thirty_five_words():
    game = listen_up(
        *FOUR, "Eve", cards=[replace(CARDS[0], answer=it) for it in ("kite", "sock", "hat", "cup")]
    )
    game.play(
        "ready",
        "finished",
        "kite",
        "kite",
        "tent",
        "tent",
        "ready",
        "finished",
        "tent",
        "tent",
        "tent",
        "tent",
    )
    game.play("ready", "finished", "tent", "boat", "hat", "fish")
    assert len(game.said.split()) <= 35 and "host.scores" not in game.lines
    assert Exhibit(game.host.evening.activity.cards[2]) in game.latest


def test_the_wording_follows_from_the_seed_and_the_game_alone():
    quiet, chatty = (
        after_a_turn(),
        after_a_turn().play("referee, score", "referee, whose turn", "referee, thank you"),
    )
    turn = ("ready", "finished", "castle", "pass", "pass")
    assert quiet.play(*turn).said == chatty.play(*turn).said


def test_an_evening_of_two_games_has_a_tally_and_asks_nothing_twice():
    game = after_a_turn().play("referee, be strict", FINISH)
    assert game.events("game_over") == [{"winners": ["Ada", "Ben"]}]
    assert game.play("referee, switch game").prompt == ("ready", None)
    assert game.host.evening.table.house.strictness == "strict"
    assert game.play("referee, who won").values("host.won_the_last")["names"] == ("Ada", "Ben")
    game.play("draw the line", "red guesses " + game.host.evening.activity.card.answer, FINISH)
    assert game.values("host.tally")["wins"] == "Ada 2, Ben 2"


def test_a_rematch_may_be_without_someone():
    game = after_a_turn().play(FINISH, "yes, but without Dan")
    assert (game.scores, game.prompt) == ({"Ada": 0, "Ben": 0, "Cleo": 0}, ("ready", "Ada"))


def test_starting_again_needs_a_yes_and_wipes_the_scores():
    game = after_a_turn().play("referee, start again")
    assert any(game.scores.values()) and not any(game.play("yes").scores.values())


def test_the_last_round_is_played_out():
    game = listen_up().play("Ada: referee, last round", *("ready", "finished", "pass", "pass") * 2)
    assert "listen-up.last_turn" in game.lines and not game.state.over
    assert game.play("ready", "finished", "pass", "pass").state.over
    game = draw_the_line().play("Ada: referee, last round", "draw the line", "Blue: kite")
    assert game.events("game_over") == [{"winners": ["Blue"]}]


def test_a_child_gets_easy_cards():
    cards = [
        replace(it, difficulty=Difficulty.EASY if it.answer == "candle" else Difficulty.HARD) for it in CARDS
    ]
    game = listen_up(cards=cards).play("referee, easy cards for Ben")
    assert game.host.evening.activity.card.answer == "kite"
    assert game.play("ready", "finished", "pass", "pass").host.evening.activity.card.answer == "candle"


def test_a_big_table_is_offered_quick_scoring_once():
    game = listen_up(*"ABCDEFG").play("ready", "finished", "not yet", "finished")
    assert game.lines.count("listen-up.offer_quick") == 1


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        ("referee, give Cleo and Dan a point each", [1, 1, 1, 1]),
        ("referee, I think Cleo and Dan should have two points each", [1, 1, 2, 2]),
        ("referee, give everyone a point", [2, 2, 1, 1]),
        ("referee, set Ada's score to five", [5, 1, 0, 0]),
        ("referee, Ada should be on three", [3, 1, 0, 0]),
        ("referee, make Ben's score four", [1, 4, 0, 0]),
        ("referee, Ada should have five points", [5, 1, 0, 0]),
        ("referee, Ada should have one point", [2, 1, 0, 0]),
        ("referee, set Ada's score to zero", [0, 1, 0, 0]),
        ("referee, could you give two points to Ada", [3, 1, 0, 0]),
        ("referee, add three points to Ben's total", [1, 4, 0, 0]),
        ("referee, Cleo said kite", [2, 1, 1, 0]),
    ],
)
def test_one_yes_settles_it(said, scores):
    game = after_a_turn().play(said, "yes")
    assert list(game.scores.values()) == scores and not game.host.evening.question


def test_a_verdict_in_the_roll_call_is_no_accusation():
    game = listen_up().play("ready", "finished", "tent").play("referee, Ben and Cleo were both right")
    assert game.lines == ["listen-up.not_now_answering"]


def test_why_a_player_got_nothing_gives_their_answer():
    assert (
        after_a_turn().play("referee, why didn't Dan score?").told("listen-up.said", name="Dan", said="sock")
    )


@pytest.mark.parametrize("term", ["easy cards", "quick scoring", "terse mode", "hidden pads", "whole turns"])
def test_asking_what_a_setting_is_changes_nothing(term):
    game = listen_up()
    before = game.host.evening.table
    [key] = game.play(f"referee, what is {term}?").lines
    assert key.startswith("rules.term_") and game.host.evening.table == before


def test_hard_cards_are_not_easy_ones():
    game = listen_up().play("referee, easy cards", "referee, hard cards for Ben")
    assert [it.easy for it in game.host.evening.table.players] == [True, False, True]


def test_a_letter_gets_a_plain_no():
    assert listen_up().play("referee, can I say the letter V?").lines[0] == "listen-up.may_not_say"


@pytest.mark.parametrize(("total", "red"), [("two", 2), ("zero", 0), ("one", 1)])
def test_a_teams_score_is_set_to_a_total(total, red):
    game = draw_the_line().play("draw the line", "red guesses kite")
    assert game.play(f"referee, set Red's score to {total}", "yes").scores == {"Red": red, "Blue": 0}


def with_scores():
    game = listen_up("Ada", "Ben", "Cleo")
    return game.play(*(f"Ada: referee, give {it} points" for it in ("Ada five", "Ben three", "Cleo eight")))


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        ("move two points from Cleo to Ben", [5, 5, 6]),
        ("give Cleo's point to Ben", [5, 4, 7]),
        ("knock Cleo down to five points", [5, 3, 5]),
        ("take all Cleo's points away", [5, 3, 0]),
        ("give everyone except Ben a point", [6, 3, 9]),
        ("give Ben a point because Cleo cheated", [5, 4, 8]),
        ("take two from Cleo for shouting at Ben", [5, 3, 6]),
        ("give Ben three points no two points", [5, 5, 8]),
        ("give everyone a point except Ben", [6, 3, 9]),
        ("take a point off Ben for being rude to Cleo", [5, 2, 8]),
        ("you didn't give Ben his point", [5, 4, 8]),
        ("change Ben's score from three to six", [5, 6, 8]),
        ("give Ben minus two points", [5, 1, 8]),
    ],
)
def test_points_go_to_whom_they_were_meant_for(said, scores):
    assert list(with_scores().play(f"referee, {said}", "yes").scores.values()) == scores


@pytest.mark.parametrize(
    "said",
    [
        "don't take a point from me",
        "do I have three points",
        "Cleo didn't ask a question",
        "double my points",
    ],
)
def test_a_denial_or_a_question_changes_no_score(said):
    game = with_scores().play("ready", f"Ben: referee, {said}")
    assert (list(game.scores.values()), game.prompt[0]) == ([5, 3, 8], "description") and game.lines


@pytest.mark.parametrize("said", ["right, who wants tea", "is that okay Cleo", "yes but from Ben"])
def test_talk_and_a_yes_to_something_else_confirm_nothing(said):
    assert with_scores().play("referee, take two points from Cleo", said).scores["Cleo"] == 8


def test_a_point_that_is_moved_between_teams_wins_nothing_on_its_way():
    game = draw_the_line().play("draw the line", "red guesses kite", "draw the line", "red guesses castle")
    assert game.play("referee, move a point from red to blue", "yes").scores == {"Red": 1, "Blue": 1}


@pytest.mark.parametrize(
    ("said", "scores"),
    [
        ("neither Ben nor Cleo", [0, 0, 0]),
        ("nobody but Ben", [1, 1, 0]),
        ("only Cleo missed it", [1, 1, 0]),
        ("Ben: me and Cleo", [2, 1, 1]),
        ("Ben, show Cleo your picture", [0, 0, 0]),
    ],
)
def test_quick_scoring_pays_only_those_who_are_said_to_be_right(said, scores):
    game = listen_up(rules={"scoring": "quick"}).play("ready", "finished", "pads up", said)
    assert list(game.scores.values()) == scores
