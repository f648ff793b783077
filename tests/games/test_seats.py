"""The table changes at any time."""

import pytest

from tests.support.table import draw_the_line, listen_up
from voicehost.core.equipment import Channel

FOUR = ("Ada", "Ben", "Cleo", "Dan")
FIRST_TURN = ("ready", "finished", "kite", "tent", "kite")
FIVE = {"Red": ("Ada", "Ben"), "Blue": ("Cleo", "Dan", "Eve")}


def coming(game):
    return " ".join(turn.leader for turn in game.state.order.turns[game.state.turn :])


def teams(game):
    return game.events("round")[-1]["teams"]


def test_a_newcomer_starts_at_nothing_sits_last_and_leads_in_each_open_round():
    game = listen_up(*FOUR).play(*FIRST_TURN, "Ada: referee, add Eve")
    assert game.scores == {"Ada": 2, "Ben": 1, "Cleo": 0, "Dan": 1, "Eve": 0}
    assert coming(game) == "Ben Cleo Dan Eve Ada Ben Cleo Dan Eve"


def test_one_who_leaves_is_out_of_scores_and_order_and_has_the_points_back_on_returning():
    game = listen_up(*FOUR).play(*FIRST_TURN, "Ben: referee, remove Ada")
    assert (game.scores, coming(game)) == ({"Ben": 1, "Cleo": 0, "Dan": 1}, "Ben Cleo Dan Ben Cleo Dan")
    game.play("Ben: referee, add ada")
    assert (game.scores["Ada"], coming(game)) == (2, "Ben Cleo Dan Ben Cleo Dan Ada")


@pytest.mark.parametrize(("before", "card"), [((), "kite"), (("my card",), "castle"), (("ready",), "castle")])
@pytest.mark.parametrize("request_", ["remove Ada", "skip Ada"])
def test_a_card_passes_on_only_if_its_leader_has_not_seen_it(before, card, request_):
    game = listen_up(*FOUR).play(*before, f"Ben: referee, {request_}")
    assert (game.prompt, game.host.evening.activity.card.answer) == (("ready", "Ben"), card)
    assert "kite" not in game.public


def test_a_skipped_leader_leads_at_the_end_of_the_round_or_else_one_turn_later():
    game = listen_up().play("Ben: referee, skip Ada")
    assert coming(game) == "Ben Cleo Ada Ada Ben Cleo"
    game.play(*("ready", "finished", "pass", "pass") * 2, "Ben: referee, skip Ada")
    assert game.prompt == ("ready", "Ben") and coming(game).count("Ada") == 2


def test_the_roll_call_goes_on_without_one_who_leaves():
    game = listen_up(*FOUR).play("ready", "finished", "kite", "Ada: referee, remove Cleo")
    assert game.prompt == ("answer", "Dan")
    assert game.play("Ada: referee, add Eve", "Ada: referee, remove Dan", "kite").scores["Ada"] == 2


def test_a_description_goes_on_while_others_come_and_go():
    game = listen_up(*FOUR).play("ready", "Ben: referee, add Eve", "Ben: referee, rename Ada to Addy")
    assert game.prompt == ("description", "Addy") and game.play("Addy: finished").prompt == ("answer", "Ben")


def test_a_new_name_keeps_the_points_the_ways_and_the_history():
    game = listen_up(*FOUR, by_ear=["Ben"]).play(*FIRST_TURN, "Ada: referee, rename Ben to McBen")
    assert game.scores["McBen"] == 1 and game.host.evening.table.player("McBen").by_ear
    assert game.play("Ada: referee, reject McBen").scores == {"Ada": 1, "McBen": 0, "Cleo": 0, "Dan": 1}


@pytest.mark.parametrize(
    "request_", ["add Eve", "remove Ben", "rename Ben to Benny", "skip Ben", "last round", "finish the game"]
)
def test_undo_takes_a_change_back_and_redo_makes_it_again(request_):
    game = listen_up(*FOUR).play(*FIRST_TURN)

    def standing():
        return game.scores, coming(game), game.host.evening.table, game.prompt

    before = standing()
    game.play(f"Ada: referee, {request_}")
    after = standing()
    game.play("referee, undo")
    assert standing() == before != after and "undone" in game.lines[0]
    game.play("referee, redo")
    assert standing() == after


def test_a_shared_source_needs_a_yes_and_two_changes_share_one():
    game = listen_up().play("referee, add Eve", "referee, remove Ben")
    assert game.values("seats.confirm_both") == {"joining": ("Eve",), "leaving": ("Ben",)}
    assert list(game.scores) == ["Ada", "Ben", "Cleo"]
    assert list(game.play("yes").scores) == ["Ada", "Cleo", "Eve"] and game.prompt == ("ready", "Ada")


@pytest.mark.parametrize("sit", [listen_up, draw_the_line])
def test_a_table_that_would_be_too_small_is_offered_a_finish(sit):
    game = sit().play("Ada: referee, remove Ben")
    assert game.lines == ["seats.too_few", "seats.offer_another", "host.confirm_finish"]
    assert "Ben" in game.play("no").host.evening.table.names and not game.state.over
    assert game.told("seats.stays", names=("Ben",))


@pytest.mark.parametrize("sit", [listen_up, draw_the_line])
def test_a_newcomer_may_save_a_table_that_would_be_too_small(sit):
    game = sit().play("referee, Ben has gone to bed", "referee, add Eve", "yes")
    names = game.host.evening.table.names
    assert "Eve" in names and "Ben" not in names and not game.host.evening.question
    assert not game.host.evening.table.teams or teams(game)["Red"] == ["Ada", "Eve"]


def test_a_request_that_play_leaves_behind_says_so_first():
    game = listen_up(*FOUR).play("ready", "referee, remove Dan").play("Ada: finished")
    assert (game.lines[0], game.prompt) == ("seats.stays", ("answer", "Ben"))


def test_coming_back_is_no_answer():
    game = listen_up(*FOUR).play("ready", "finished").play("referee, Ben's back")
    assert game.told("seats.here_already", name="Ben") and not game.state.answers


def test_a_later_leader_is_brought_forward():
    game = listen_up(*FOUR).play("referee, Cleo leads next", "yes")
    assert [it.leader for it in game.state.order.turns[:4]] == ["Cleo", "Dan", "Ada", "Ben"]
    assert game.play("referee, undo").told("listen-up.undone_next", name="Cleo")
    assert [it.leader for it in game.state.order.turns[:4]] == list(FOUR)
    assert game.play("referee, redo").prompt == ("ready", "Cleo")


def test_someone_joins_with_the_yes_to_a_rematch():
    game = listen_up().play("referee, finish the game", "yes").play("who won?")
    assert game.told("host.winners")
    assert list(game.play("yes, and Grandma too").scores) == ["Ada", "Ben", "Cleo", "Grandma"]
    assert game.prompt == ("ready", "Ada")


@pytest.mark.parametrize("request_", ["add Ben", "rename Ben to Cleo", "remove Zoltan", "add referee"])
def test_a_change_that_cannot_be_made_is_refused_aloud(request_):
    game = listen_up(*FOUR).play(f"Ada: referee, {request_}")
    assert game.said and game.host.evening.table.names == list(FOUR)


def test_a_newcomer_without_a_name_is_asked_for_it_and_gets_cards_as_the_others_do():
    game = listen_up(channel=Channel.BOOKLET).play("Ada: referee, we have one more player", "it's Xochitl")
    assert game.host.evening.table.player("Xochitl").channel is Channel.BOOKLET


def test_a_newcomer_guesses_for_the_smallest_team_and_the_race_goes_on():
    game = draw_the_line(FIVE).play("draw the line", "Ada: referee, add Fay")
    assert teams(game)["Red"] == ["Ada", "Ben", "Fay"] and game.state.sketchers == {
        "Red": "Ada",
        "Blue": "Cleo",
    }
    assert game.play("Fay: kite").scores == {"Red": 1, "Blue": 0}


def test_a_team_left_with_one_takes_a_guesser_or_joins_another():
    assert teams(draw_the_line(FIVE).play("Ada: referee, remove Ben")) == {
        "Red": ["Ada", "Eve"],
        "Blue": ["Cleo", "Dan"],
    }
    three = {"Red": ("Ada", "Ben"), "Blue": ("Cleo", "Dan"), "Green": ("Eve", "Fay")}
    game = draw_the_line(three).play("Ada: referee, remove Fay")
    assert game.told("draw-the-line.confirm_break_up", name="Eve", team="Red") and len(teams(game)) == 3
    assert teams(game.play("yes")) == {"Red": ["Ada", "Ben", "Eve"], "Blue": ["Cleo", "Dan"]}


def test_two_full_teams_make_a_third():
    game = draw_the_line(FIVE).play("Ada: referee, add Fay", "Ada: referee, add Gus")
    assert sorted(map(len, teams(game).values())) == [2, 2, 3] and game.scores["Green"] == 0


def test_swapping_guessers_keeps_the_word_but_a_guesser_never_holds_it():
    game = draw_the_line().play("my word", "Ada: referee, swap Ben and Dan")
    assert teams(game) == {"Red": ["Ada", "Dan"], "Blue": ["Cleo", "Ben"]}
    assert game.host.evening.activity.card.answer == "kite"
    game.play("Ada: referee, Dan sketches")
    assert game.events("round")[-1]["sketchers"] == {"Red": "Dan", "Blue": "Cleo"}
    assert game.host.evening.activity.card.answer == "castle" and "kite" not in game.public
    assert game.play("draw the line", "red guesses castle").state.sketchers == {"Red": "Ada", "Blue": "Ben"}


def test_undo_in_a_race_takes_the_newest_of_xs_and_changes():
    game = draw_the_line().play("draw the line", "Red: tent", "Ada: referee, add Eve", "Blue: sock")
    undone = [game.play("referee, undo").lines[0] for _ in range(3)]
    assert undone == ["draw-the-line.undone_x", "draw-the-line.undone_teams", "draw-the-line.undone_x"]
    game.play(*["referee, redo"] * 3)
    assert game.state.errors == {"Red": 1, "Blue": 1} and "Eve" in game.host.evening.table.names


def test_a_needless_yes_after_finishing_starts_no_rematch():
    game = listen_up(*FOUR).play(*FIRST_TURN, "Ada: referee, finish the game", "yes")
    assert game.state.over and any(game.scores.values())
    assert not game.play("yes").state.over


@pytest.mark.parametrize(
    ("said", "blue"),
    [("Eve joins the blue team", {"Cleo", "Dan", "Eve"}), ("put Ada and Dan together", {"Cleo", "Ben"})],
)
def test_teams_are_made_as_they_were_asked_for(said, blue):
    assert set(draw_the_line().play(f"referee, {said}", "yes").state.teams[1].players) == blue


@pytest.mark.parametrize(
    "said",
    ["don't remove Ben, remove Cleo", "Dan says Cleo has gone home", "Cleo's leaving but Ben is staying"],
)
def test_only_whoever_is_leaving_is_removed(said):
    assert list(listen_up(*FOUR).play(f"referee, {said}", "yes").scores) == ["Ada", "Ben", "Dan"]


@pytest.mark.parametrize("said", ["I don't want to play again", "let's not play again"])
def test_a_rematch_that_is_turned_down_does_not_start(said):
    assert listen_up().play("referee, finish the game", "yes", said).host.evening.games_opened == 1
