from dataclasses import replace

import pytest

from tests.support.table import CARDS, draw_the_line
from voicehost.core.card import Card, Side
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Reading, Tick, microphone

THREE_TEAMS = {"Red": ("Ada", "Ben"), "Blue": ("Cleo", "Dan"), "Green": ("Eve", "Fay", "Gus")}


def racing(*args, **details):
    return draw_the_line(*args, **details).play("draw the line")


def icons(game):
    return [(it["team"], it["number"], it["move"]) for it in game.events("icon")]


def errors(game):
    return game.events("round")[-1]["errors"]


def win(game, team):
    return game.play("draw the line", f"{team} guesses {game.host.evening.activity.card.answer}")


def test_numbers_are_followed_for_each_team_in_silence():
    game = racing().play(*(f"Ada: {n}" for n in ("one", "2", "three", "two", "number four", "seven")))
    game.play("Cleo: one two", "Ada: a hundred and one", "Ada: one oh two", "Ada: 201", "blue three")
    assert [move for team, _, move in icons(game) if team == "Red"] == [
        *("next", "next", "next", "back", "next", "skip", "new-line", "next", "new-line")
    ]
    assert [number for team, number, _ in icons(game) if team == "Blue"] == [1, 2, 3]
    assert (game.said, game.scores) == ("", {"Red": 0, "Blue": 0})
    assert game.play("Dan: referee, where are we?").told("draw-the-line.where", team="Blue", number=3)


def test_the_number_that_is_due_has_the_benefit_of_the_doubt():
    game = racing(microphones=2).speak("one two three").speak("door", ("four", 4))
    game.speak("fifteen", ("five", 1)).speak("sixteen", ("six", 3)).speak("one oh one")
    game.speak("one oh ten", ("one oh two", 1))
    assert [number for _, number, _ in icons(game)] == [1, 2, 3, 4, 5, 16, 101, 102]
    assert errors(game.play(5)) == {"Red": 0, "Blue": 0}


def test_a_guess_is_not_taken_for_a_number_that_is_not_due_nor_a_right_one_for_any():
    game = racing(microphones=2).speak("one two three").speak("door", ("four", 4), channel=1).play(5)
    assert errors(game) == {"Red": 0, "Blue": 1}
    game.speak(game.host.evening.activity.card.answer, ("four", 4)).play(5)
    assert game.scores == {"Red": 1, "Blue": 0}


def test_a_guessers_own_guess_is_not_lost_to_a_number_but_an_echoed_number_is_no_guess():
    game, phone = racing(), microphone().owned_by("Dan")
    for text, other, wrong in (("one", "wand", 0), ("penguin", "and one", 1)):
        game.send(replace(game.spoken(text, (other, 2.5)), source=phone)).play(5)
        assert errors(game) == {"Red": 0, "Blue": wrong}
    answer = game.host.evening.activity.card.answer
    game.send(replace(game.spoken("penguin", ("one", 0.1), (answer, 0.2)), source=phone)).play(5)
    assert game.scores == {"Red": 0, "Blue": 1}


@pytest.mark.parametrize(("thing", "gap", "points"), [("bed", 4, 1), ("bed", 5, 0), ("bat", 1.5, 0)])
def test_a_word_of_talk_wins_if_it_may_well_have_been_the_card_and_never_costs(thing, gap, points):
    game = racing(microphones=2, cards=(Card("bed"), *CARDS)).speak("bad", (thing, gap)).play(5)
    assert game.scores == {"Red": points, "Blue": 0}
    assert "draw-the-line.wrong" not in game.all_lines


@pytest.mark.parametrize("said", ["one jaguar", "jaguar one"])
def test_a_number_and_a_guess_with_no_pause_between_are_both_heard(said):
    game = racing(microphones=2, cards=(Card("jaguar"), *CARDS)).speak(said).play(5)
    assert [it["number"] for it in game.events("icon")] == [1]
    assert game.scores == {"Red": 1, "Blue": 0}


def test_a_card_whose_name_holds_a_number_is_one_guess():
    game = racing(microphones=2, cards=(Card("Eight ball"), *CARDS)).speak("eight ball").play(5)
    assert game.events("icon") == [] and game.scores == {"Red": 1, "Blue": 0}


def test_a_guess_that_sounds_like_a_number_and_a_thing_is_not_ruled_wrong_as_that_thing():
    game = racing(microphones=2, cards=(Card("tulip"), *CARDS)).speak("two ship", ("tulip", 2)).play(5)
    assert "draw-the-line.again" in game.all_lines and errors(game) == {"Red": 0, "Blue": 0}


def test_a_deck_word_after_the_wake_word_is_a_guess_though_it_hints_at_a_command():
    game = racing(microphones=2, cards=(Card("exit sign"), *CARDS)).speak("referee exit sign").play(5)
    assert game.scores == {"Red": 1, "Blue": 0}


def test_a_number_from_nobody_in_particular_or_a_guesser_goes_to_no_team():
    game = racing().speak("three").play("Ben: four", "Ben: three again", "Dan: next")
    assert icons(game) == []
    assert [(it["team"], it["wants"], it["number"]) for it in game.events("request")] == [
        ("Red", "again", 3),
        ("Blue", "next", None),
    ]
    assert errors(game) == {"Red": 0, "Blue": 0}


def test_taking_turns_places_numbers_and_rotates_who_starts():
    game = racing(rules={"take-turns": "on"}).speak("one").speak("two").speak("next").speak("one")
    assert game.play(13).told("draw-the-line.team_turn", team="Red")
    game.speak("two")
    assert [(team, number) for team, number, _ in icons(game)] == [("Red", 1), ("Blue", 1), ("Red", 2)]
    game.play("red guesses kite", "draw the line").speak("one")
    assert icons(game)[-1][0] == "Blue"


def test_three_wins_take_the_game_and_only_winners_turn_the_page():
    game = draw_the_line(THREE_TEAMS)
    for team in ("green", "red", "green"):
        win(game, team)
    rounds = game.events("round")
    assert [it["sketchers"]["Green"] for it in rounds] == ["Eve", "Fay", "Gus", "Eve"]
    assert rounds[-1]["pages"] == {"Red": 2, "Blue": 1, "Green": 3}
    assert win(game, "green").events("game_over") == [{"winners": ["Green"]}]


def test_a_wrong_guess_gets_its_cue_its_count_and_the_hint():
    game = racing().play("Ben: a sock?")
    assert game.told("draw-the-line.wrong", team="Red", said="sock") and game.cues[-1] == "wrong"
    assert game.told("draw-the-line.xs", count=1) and game.told("draw-the-line.hint", hint="Toys")
    game.play("Ben: sock", "Ben: sock", "Ben: kite")
    assert (errors(game), game.scores) == ({"Red": 3, "Blue": 0}, {"Red": 0, "Blue": 0})
    game.play(*["Dan: sock"] * 3)
    assert game.events("round")[-1]["sketchers"] == {"Red": "Ben", "Blue": "Dan"}
    assert game.told("draw-the-line.nobody_won")


@pytest.mark.parametrize(
    "words",
    ["moo", "choo choo", "cow", "is it the cow?", "hmm", "a bit slower", "no idea", "not a sock", "oh no"],
)
def test_noises_and_asides_are_no_guesses(words):
    game = racing().play(f"Ben: {words}")
    assert errors(game) == {"Red": 0, "Blue": 0}
    assert game.play(words).prompt == ("race", None)


def test_a_noise_heard_as_a_thing_is_no_guess():
    game = racing(microphones=2).speak("moon", ("moo", 0.4))
    assert errors(game) == {"Red": 0, "Blue": 0}


def test_guesses_count_only_in_the_race():
    game = draw_the_line().play("Ben: kite", "draw the line", "not yet", "red guesses kite")
    assert game.scores == {"Red": 0, "Blue": 0}


def test_the_earlier_start_wins_though_it_ends_later():
    game = racing(microphones=2)
    game.send(game.spoken("kite", start=5.3, channel=0), Tick(6.3, speech_since=5.0))
    assert game.scores == {"Red": 0, "Blue": 0}
    game.send(game.spoken("i think it's a kite", start=5.0, channel=1), Tick(7.3))
    assert game.scores == {"Red": 0, "Blue": 1}


def test_a_dead_heat_is_replayed_on_a_new_word():
    game = racing(microphones=2)
    game.send(game.spoken("kite", start=5.0), game.spoken("kite", start=5.04, channel=1), Tick(7))
    assert game.told("draw-the-line.dead_heat")
    assert (game.scores, game.state.round, game.state.word.card) == ({"Red": 0, "Blue": 0}, 0, 1)


@pytest.mark.parametrize(
    "first", [{"text": "coat", "others": [("boat", 0.2)]}, {"text": "sock", "over_host": True}]
)
def test_a_guess_that_is_asked_again_keeps_its_time(first):
    game = racing(microphones=2)
    game.speak(first["text"], *first.get("others", ()), over_host="over_host" in first)
    assert game.lines == ["draw-the-line.again"] and game.told("draw-the-line.again", team="Red")
    game.speak("kite", channel=1).speak("two").speak("kite")
    assert game.scores == {"Red": 1, "Blue": 0}


def test_a_guess_that_is_not_repeated_lets_the_race_go_on():
    game = racing(microphones=2).speak("coat", ("boat", 0.2)).speak("kite", channel=1).play(8)
    assert game.scores == {"Red": 0, "Blue": 1}


def test_whose_guess_is_asked_alike_for_right_and_wrong():
    right, wrong = racing().speak("a kite"), racing().speak("a sock")
    assert (right.said, right.cues, right.prompt) == (wrong.said, wrong.cues, ("who", None))
    assert right.speak("dan").scores == {"Red": 0, "Blue": 1}
    assert errors(wrong.speak("red")) == {"Red": 1, "Blue": 0}


def test_a_table_that_keeps_answering_nobody_is_switched_to_named_guesses():
    game = racing().play(*["a sock", "nobody"] * 3)
    assert game.told("draw-the-line.named_only")
    assert game.play("a kite").said == ""
    assert game.play("blue guesses kite").scores["Blue"] == 1


def test_a_misheard_guess_is_corrected_at_no_cost():
    game = racing().speak("red guesses cat").speak("no i said sock")
    assert errors(game) == {"Red": 1, "Blue": 0}
    assert game.speak("no i said kite").scores["Red"] == 1


def test_lookalikes_count_and_only_a_sketcher_overrules():
    assert racing(cards=CARDS[2:]).play("Ben: missile").scores["Red"] == 1
    game = racing().play("Dan: glider", "Dan: referee, accept that")
    assert game.scores["Blue"] == 0
    assert game.play("Cleo: referee, accept that").scores["Blue"] == 1
    assert game.play("Ada: referee, reject that").scores["Blue"] == 0
    assert game.play("referee, undo").scores["Blue"] == 1


def test_a_sketchers_words_get_a_warning_and_the_word_spoils_the_card():
    game = racing().play("Ada: moo")
    assert game.said == ""
    assert game.play("Ada: it is up in the air").told("draw-the-line.stray", name="Ada")
    game.play("Cleo: like a kite")
    assert (game.scores, game.state.round, game.state.word.card) == ({"Red": 0, "Blue": 0}, 0, 1)
    assert racing(microphones=2).speak("no the other one", channel=1).told("draw-the-line.stray", name="Cleo")


def test_undo_erases_an_x_then_a_round_whose_word_is_not_dealt_again():
    game = win(draw_the_line(), "red").play("draw the line", "Ada: sock", "referee, undo")
    assert errors(game) == {"Red": 0, "Blue": 0}
    game.play("not yet", "referee, undo")
    assert game.events("round")[-1]["pages"] == {"Red": 1, "Blue": 1}
    assert (game.state.round, game.host.evening.activity.card.answer) == (0, "rocket")


def test_undoing_the_winning_round_reopens_the_game():
    game = draw_the_line()
    for _ in range(3):
        win(game, "red")
    assert game.play("referee, undo").prompt == ("ready", None)
    assert win(game, "red").events("game_over") == [{"winners": ["Red"]}] * 2


def test_a_round_ends_when_given_up_or_out_of_time():
    assert racing().play("referee, give up", "yes").state.round == 1
    game = racing(rules={"round-timer": "90"}).play(91)
    assert [it["left"] for it in game.events("timer")] == [90, 60, 30, 10, 0]
    assert game.state.round == 1


def test_the_other_side_is_offered_when_one_runs_out():
    cards = [replace(card, side=list(Side)[place % 2]) for place, card in enumerate(CARDS[:4])]
    game = win(win(draw_the_line(cards=cards), "red"), "blue")
    assert game.told("draw-the-line.side_ran_out")
    assert game.play("yes").host.evening.activity.card.answer == "castle"


def test_a_side_is_chosen_aloud():
    cards = [replace(card, side=list(Side)[place % 2]) for place, card in enumerate(CARDS[:4])]
    game = draw_the_line(cards=cards)
    assert game.host.evening.activity.card.side is Side.PINK
    assert game.play("referee, use the blue side").host.evening.activity.card.side is Side.BLUE


def test_a_whole_game_from_the_tables_own_box():
    game = draw_the_line(channel=Channel.OWN, cards=None)
    for _ in range(3):
        assert game.play("draw the line", "blue guesses sock", "no").told("draw-the-line.read_hint")
        game.play("red guesses moon", "yes")
    assert game.events("game_over") == [{"winners": ["Red"]}]


def test_miming_that_goes_on_does_not_keep_a_question_open():
    game = racing().speak("a sock")
    for _ in range(8):
        game.send(Tick(game.now + 0.5, speech_since=game.now)).speak("[unk]")
    assert game.prompt == ("race", None)


@pytest.mark.parametrize(
    "words",
    [
        *("the red team guesses kite", "red guess is kite", "red's guess is a kite", "Red guesses: kite"),
        *("red thinks it's a kite", "Ben says kite", "Red, kite!", "Red: kite"),
    ],
)
def test_a_team_names_itself_in_many_ways(words):
    assert racing().play(words).scores == {"Red": 1, "Blue": 0}


def test_a_sketcher_cannot_guess():
    game = racing().play("Ada guesses kite")
    assert (game.told("draw-the-line.spoiled"), game.scores["Red"]) == (True, 0)


def test_guesses_wait_in_order_for_a_sketchers_ruling_and_no_guesser_gives_it():
    game = racing(channel=Channel.OWN).play("Ben: tent", "Dan: moon", "Dan: yes", "Ben: yes")
    assert game.scores == {"Red": 0, "Blue": 0}
    assert game.play("Ada: yes").scores == {"Red": 1, "Blue": 0}


def test_a_whole_turn_can_be_undone():
    game = racing(by_ear=["Ben", "Dan"]).play("one", "Ben: kite", "referee, undo")
    assert (game.state.playing, game.state.turns) == (["Red"], ())


def test_a_guess_does_not_wait_behind_a_request_that_is_being_checked():
    game = racing()
    doubted = (Reading("referee slower"), Reading("referee score", 1))
    assert game.speak("referee slower", transcripts=doubted).told("meanings.check", phrase="Talk slower")
    assert game.speak("red guesses kite").scores["Red"] == 1
