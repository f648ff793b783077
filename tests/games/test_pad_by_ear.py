"""Draw the Line by ear: sketching, prompts, placing icons, the noises, whole turns and a lone speaker."""

import re
from dataclasses import replace

import pytest

from tests.games.test_by_ear import PATHS, asks, table_with
from tests.support.table import draw_the_line, sit
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.grammar import line
from voicehost.core.outputs import Secret, Trace
from voicehost.core.pad import cell_name, numbered, pad
from voicehost.storage.decks.deck import built_in

PAGE = pad().pages[0]
TYPED = {"channel": Channel.SCREEN, "equipment": Equipment(screen=True), "cards": PATHS}
CALLS = numbered(PATHS[0].path)


def sketched(*lines):
    game = draw_the_line(by_ear=["Ada"], **TYPED).play("yes", *lines)
    return game, " / ".join(" ".join(map(cell_name, line)) for line in game.state.word.sketches["Red"])


def placed(game, name="Ben"):
    return [(called, PAGE.icon_at(cell).name) for called, cell in game.state.word.copies.get(name, ())]


def prompted(game):
    return int(game.secrets[-1].text.split(":")[0])


@pytest.mark.parametrize(
    ("lines", "path"),
    [
        (("start at D1", "down four", "two right and one up", "close the shape"), "D1 D5 F4 D1"),
        (("start at D1", "down right two", "two diagonally down left", "left by 1"), "D1 F3 D5 C5"),
        (("start at D1", "down 4", "left 2", "Ada: undo"), "D1 D5"),
        (("start at the cat", "right 2, down 3", "go to c six", "rub that out"), "A1 C4"),
        (("start at D1", "left 2 down 2", "down 2", "right 2", "mirror it"), "D1 B3 B5 D5 F5 F3 D1"),
        (("start at A4", "right 3 up 2", "right 3 down 2", "mirror it downward"), "A4 D2 G4 D6 A4"),
        (("start at D1", "down for four", "two to the left"), "D1 D5 B5"),
        (("draw by keys", "D1", "down 4", "new line", "elefant", "up 1", "undo", "done"), "D1 D5 / E7"),
        (("start at D1", "down 4", "left 1", "Ada: referee, undo"), "D1 D5"),
        (("start at D1", "down 4", "left 1", "Ada: referee, could you erase that last line", "yes"), "D1 D5"),
        (("start at D1", "down 4", "clear my path", "start at B2"), "B2"),
    ],
)
def test_a_path_is_typed_in_strokes_and_stays_out_of_the_transcript(lines, path):
    game, drawn = sketched(*lines)
    assert drawn == path
    assert not any(line.lower() in game.public for line in lines if re.search(r"\d|four", line))


@pytest.mark.parametrize("edit", ["down 7", "up one", "close the shape", "go to the moon", "go to D1"])
def test_an_edit_that_cannot_be_made_is_answered_and_changes_nothing(edit):
    game, drawn = sketched("start at D1")
    assert game.play(edit).secrets
    assert (drawn, game.state.word.sketches["Red"]) == ("D1", (((3, 0),),))


def test_spoken_strokes_bring_one_warning():
    game = draw_the_line(by_ear=["Ada"])
    assert game.speak("start at d one").lines[0] == "by-ear.overheard"
    assert "by-ear.overheard" not in game.speak("down four").lines


def test_a_line_that_starts_on_another_gives_no_icon_two_numbers():
    game, _ = sketched("draw by keys", "D1", "D5", "new line", "D3", "F3", "done")
    calls = re.findall(r"(\d+), (\w+)\.", game.secrets[-1].text)
    assert len(calls) == len({icon for _, icon in calls}) == 4


@pytest.mark.parametrize("channel", [Channel.PHONE, Channel.EARPIECE])
def test_a_sketcher_explores_the_pad_in_private(channel):
    game = draw_the_line(by_ear=["Ada"], **table_with(channel))
    asks(game, "Ada", "draw by questions")
    assert "F4" in asks(game, "Ada", "where is the cow")
    assert PAGE.rows[2][6].name in asks(game, "Ada", "row three")
    assert game.prompt == ("number", "Ada")


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("what's in column D", "column D"),
        ("referee, read me column four", "column D"),
        ("can you tell me what is on row 3 please", "row three"),
        ("which icons are in row three", "row three"),
        ("row three again", "row three"),
    ],
)
def test_a_row_or_column_is_asked_for_in_a_players_own_words(said, plain):
    def reply(line):
        return draw_the_line(by_ear=["Ben"]).play("draw the line", f"Ben: {line}").said

    assert reply(said) == reply(plain)
    assert PAGE.rows[2][3].name in reply(said)


def test_a_prompt_tells_of_the_next_icon_too_and_in_terse_mode_of_that_alone():
    names = [PAGE.icon_at(cell).name for _, cell in CALLS]
    game = draw_the_line(by_ear=["Ada"], **TYPED).play("yes", "draw the line")
    assert re.match(f"1: {names[0]}.*2: {names[1]}", game.secrets[-1].text)
    terse = game.play("referee, terse mode", "red next").secrets[-1].text
    assert (names[1] in terse, names[2] in terse) == (False, True)
    assert names[1] in game.play("red again").secrets[-1].text


def test_next_from_both_the_sketcher_and_her_guesser_skips_nothing():
    game = draw_the_line(by_ear=["Ada"], **TYPED).play("yes", "draw the line")
    assert prompted(game.play("Ben: next", 1, "Ada: referee, next")) == 2
    assert prompted(game.play(5, "Ada: referee, next", "Ben: next")) == 3
    assert prompted(game.play(5, "Ben: next", "Ben: next")) == CALLS[4][0]


def test_on_a_phone_the_prompts_follow_the_numbers_called():
    game = draw_the_line(by_ear=["Ada"], cards=PATHS, **table_with(Channel.PHONE)).play("draw the line")
    assert prompted(game.play("Ada: one", "Ben: next", 9, "Ben: next")) == 2
    assert prompted(game.play("Ada: two", "Ada: three", "Ben: next")) == 4


@pytest.mark.parametrize(
    ("words", "icon"),
    [
        ("one is a bell", "doorbell"),
        ("one is roar", "tiger"),
        ("one is the bee", "bumblebee"),
        ("one is say cheese", "camera"),
        ("one is C4", "wizard"),
        ("one is a four", "sausage"),
        ("one is column C, row 4", "wizard"),
        ("next is the train", "train"),
        ("Ben: choo choo", "train"),
    ],
)
def test_an_icon_is_placed_by_a_near_name_an_old_noise_or_its_cell(words, icon):
    assert placed(draw_the_line(by_ear=["Ben"]).play("draw the line", words)) == [(1, icon)]


@pytest.mark.parametrize("words", ["three is banana", "three is H9", "seventy is the cow"])
def test_a_placement_that_fails_is_answered(words):
    game = draw_the_line(by_ear=["Ben"]).play("draw the line").speak(words)
    assert (bool(game.said), placed(game), game.state.errors["Red"]) == (True, [], 0)


def test_a_guesser_hears_when_a_shape_closes_and_in_terse_mode_only_the_stroke():
    game = draw_the_line(by_ear=["Ben"]).play("draw the line", "one is A1", "two is C1")
    assert "closed" not in game.play("three is C3").said
    assert game.play("referee, terse mode").play("back to one").said == "two left two up, closed."
    assert not any(isinstance(it, Trace) for it in game.latest)


def test_an_earlier_number_is_corrected_or_filled_in_where_it_stands():
    game = draw_the_line(by_ear=["Ben"]).play("draw the line", "one is moo", "three is oink", "one is meow")
    assert placed(game.play("two is woof")) == [(1, "cat"), (2, "dog"), (3, "pig")]


def test_the_noises_are_learnt_by_row_and_by_asking():
    game = draw_the_line(by_ear=["Ben"])
    rows = " ".join(game.play(f"noises of row {row}").said for row in range(1, 8))
    assert all(f"{icon.name}: {icon.noises[0]}." in rows for icon in pad().icons)
    for asked in ("what does the cow say", "what goes moo", "what noise does a cow make?"):
        assert re.search("cow.*moo moo", game.play(asked).said)


def test_the_quiz_asks_five_noises_and_returns_to_the_game():
    game = draw_the_line(by_ear=["Ben"]).play("quiz me")
    for _ in range(4):
        game.speak(pad().named(game.values("by-ear.quiz_ask")["noise"]).name)
    assert game.play("pass").values("by-ear.quiz_score") == {"right": 4, "count": 5}
    assert game.prompt == ("ready", None)


@pytest.mark.parametrize(("confidence", "named"), [(0.97, False), (0.7, True)])
def test_a_spoken_icon_is_named_back_only_if_it_may_have_been_misheard(confidence, named):
    game = draw_the_line(by_ear=["Ben"]).play("draw the line", "one is the cat")
    game.send(replace(game.spoken("two is the pig"), confidence=confidence))
    assert ("pig" in game.said) is named
    assert placed(game) == [(1, "cat"), (2, "pig")]


def test_an_icon_in_natural_words_is_placed_and_is_no_guess():
    game = draw_the_line(by_ear=["Ben"]).play("draw the line", "Ben: that's the train", "Ben: it's the cow")
    assert (placed(game), game.state.errors["Red"]) == ([(1, "train"), (2, "cow")], 0)


def test_an_icon_that_is_the_word_is_a_guess():
    game = draw_the_line(cards=[replace(it, answer="train") for it in PATHS[:2]], by_ear=["Ben"])
    assert game.play("draw the line", "Ben: it's the train").told("draw-the-line.right", team="Red")


def test_a_guesser_who_is_lost_is_told_where_a_number_is():
    game = draw_the_line(by_ear=["Ben"]).play("draw the line", "one is moo", "two is woof")
    assert game.play("Ben: referee, where am I?").said == line(
        "by-ear.recalled", number=2, icon="dog", cell="E2"
    )
    assert game.play("Ben: what was one?").said == line("by-ear.recalled", number=1, icon="cow", cell="F4")
    assert game.play("three is moo").said == line("by-ear.taken", icon="cow", number=1)
    assert len(placed(game)) == 2


def test_whole_turns_count_what_was_prompted_and_what_was_placed():
    game = draw_the_line(by_ear=["Ada", "Dan"], **TYPED)
    game.play("Ada: my word", "yes", "Ada: ready path", "draw the line", "Ben: next", "Ben: next")
    assert game.play("referee, where are we").values("draw-the-line.where")["number"] == 3
    game.play(f"Ben: red guesses {PATHS[0].answer}", "Cleo: my word", "draw the line", "yes")
    game.play("Dan: one is moo", "Dan: two is woof", "Dan: three is oink", "Dan: four is quack")
    assert game.play("referee, where are we").values("draw-the-line.where")["number"] == 4
    game.play(f"Dan: blue guesses {PATHS[1].answer}")
    assert (game.values("draw-the-line.icons_used")["count"], game.scores) == (4, {"Red": 1, "Blue": 0})


@pytest.mark.parametrize(
    ("by_ear", "lines", "count"),
    [
        ("Ada", ("Ada: one", "Ben: next", "Ada: two", "Ben: next"), 2),
        (
            "Ben",
            ("Ada: one", "one is A1", "Ada: two", "two is B1", "Ada: three", "three is C1", "4 is C3"),
            3,
        ),
    ],
)
def test_a_whole_turn_does_not_count_an_uncalled_prompt_or_an_icon_on_a_straight(by_ear, lines, count):
    game = draw_the_line(by_ear=[by_ear], rules={"whole-turns": "on"}, **TYPED)
    game.play("yes", "draw the line", *lines, f"red guesses {PATHS[0].answer}")
    assert game.values("draw-the-line.icons_used")["count"] == count


def test_a_table_with_a_player_by_ear_is_offered_whole_turns_or_hidden_pads():
    assert "by-ear.offer_fair_race" not in draw_the_line(**table_with(Channel.PHONE)).lines
    game = draw_the_line(by_ear=["Ben"], **table_with(Channel.PHONE))
    assert "by-ear.offer_fair_race" in game.lines
    assert game.play("referee, whole turns").state.playing == ["Red"]
    assert game.play("referee, race again", "referee, hidden pads").state.playing == ["Red", "Blue"]
    assert game.host.evening.table.house.advanced


@pytest.mark.parametrize("reply", [("yes",), ("no",), ()])
def test_the_screen_reader_question_comes_before_the_start_and_never_holds_it_up(reply):
    game = draw_the_line(by_ear=["Ben"], **TYPED)
    assert game.lines[-1] == "secrets.headphones"
    assert game.play(*reply).play("draw the line").prompt == ("race", None)
    assert "secrets.headphones" not in game.lines
    assert placed(game.play("one is moo")) == [(1, "cow")]


def test_a_guessers_earpiece_is_checked_before_the_start():
    game = draw_the_line(by_ear=["Ben"], channel=Channel.EARPIECE)
    asks(game, "Ada", "my word")
    assert game.speak("draw the line").prompt == ("race", None)


@pytest.mark.parametrize("advanced", ["off", "on"])
def test_with_one_speaker_the_word_is_whispered_once_and_the_host_calls_the_path(advanced):
    game = draw_the_line(by_ear=["Ada", "Ben"], cards=PATHS, rules={"advanced": advanced})
    assert "secrets.better_ear" in game.speak("my word").lines
    game.speak("row one").speak("ready path").speak("draw the line")
    for _ in CALLS:
        call = game.values("by-ear.called")
        game.speak(f"{call['number']} is {call['noise']}").speak("next")
    assert game.lines == ["by-ear.no_more_icons"]
    assert game.state.word.copies["Ben"] == CALLS
    assert [it["number"] for it in game.events("icon")] == [called for called, _ in CALLS]
    assert [it.text for it in game.outputs if isinstance(it, Secret)] == [f"{PATHS[0].answer}."]
    assert PATHS[0].answer not in game.public
    game.speak(f"red guesses {PATHS[0].answer}")
    assert game.values("draw-the-line.icons_used")["count"] == len(dict(CALLS))


def test_with_one_speaker_typed_strokes_are_not_read_out():
    game = draw_the_line(by_ear=["Ada"]).play("draw by keys").play("C1", "down 4")
    assert (game.said, game.secrets, game.cues) == ("", [], ["heard", "heard"])
    assert game.play("draw by questions").lines == ["by-ear.no_questions"]


def test_an_icons_name_still_wins_if_it_is_the_word():
    game = draw_the_line(by_ear=["Ben"], cards=[replace(it, answer="cow") for it in PATHS[:2]])
    assert "draw-the-line.right" in game.play("draw the line", "Ben: cow").lines


def test_the_practice_turn_takes_placings_and_rows_and_rules_neither_a_guess():
    game = sit("draw-the-line", ["Ada"], cards=None, rules={"host-leads": "on"}).play("referee, teach us")
    noise = PAGE.icon_at(numbered(game.host.evening.activity.card.path)[0][1]).noises[0]
    assert game.play(f"one is {noise}").lines == ["led.placed_right"]
    assert game.play("one is moo", "nine is moo", "moo").lines == ["led.placed_wrong", "led.not_called"]
    assert PAGE.rows[0][6].name in game.play("row one").said
    assert game.state.tries == ()


def test_a_booklet_of_the_first_release_is_accepted():
    assert built_in("draw-the-line").edition != 4331
    game = draw_the_line(channel=Channel.BOOKLET, cards=None).play("my word", "4331")
    assert "secrets.right_edition" in game.lines


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("I'll just go with your drawing", PATHS[0].path),
        ("now join it up to where I began", (((3, 0), (1, 2), (3, 4), (3, 0)),)),
        ("make the other side the same", (((3, 0), (1, 2), (3, 4), (5, 2), (3, 0)),)),
    ],
)
def test_a_sketcher_need_not_know_the_phrases(words, path):
    game, _ = sketched("start at D1", "go to B3", "go to D5", f"Ada: referee, {words}")
    assert game.state.word.sketches["Red"] == path


def test_nor_need_a_guesser():
    game = draw_the_line(by_ear=["Ben"]).play("draw the line", "one is A1", "two is G1")
    assert game.play("Ben: what does mine look like so far?").said == game.play("describe my drawing").said
