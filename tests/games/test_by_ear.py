"""Each role without sight. A player here knows only what is spoken to them or to the table."""

import re
from dataclasses import replace

import pytest

from tests.support.artist import distance, redraw
from tests.support.sketching import sketch_by_questions
from tests.support.table import ROOM, draw_the_line, listen_up
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.inputs import Medium, Source, Tick, typed
from voicehost.core.outputs import Replay, Secret, Trace
from voicehost.core.pad import cell_name, numbered, pad
from voicehost.core.picture import strokes
from voicehost.language.pictures.cells import cell_said
from voicehost.language.pictures.geometry import steps
from voicehost.language.words.numbers import number
from voicehost.storage.decks.deck import built_in

PICTURES = [card for card in built_in("listen-up").cards if card.picture]
PATHS = [card for card in built_in("draw-the-line").cards if card.path and card.side == "pink"]
SPEED_CARD = next(card for card in PICTURES if card.kind == "speed")

CHECK = r"\w+, say (\d+)\."

each_channel = pytest.mark.parametrize("channel", [Channel.PHONE, Channel.EARPIECE])


def table_with(channel):
    return {"channel": channel, "equipment": replace(ROOM, phones=channel is Channel.PHONE)}


def asks(game, name, words):
    """Says it, or taps it on a phone, then passes the earbud round as the host directs."""
    start = len(game.outputs)
    if game.host.evening.table.player(name).channel is Channel.PHONE:
        game.send(typed(words, game.now, Source("phone", Medium.TYPED, name, True, True)), Tick(game.now))
    else:
        game.speak(words)
    while game.secrets and (check := re.fullmatch(CHECK, game.secrets[-1].text)):
        game.speak(check[1])
    game.mark = start
    return " ".join(it.text for it in game.secrets if it.to == name and not re.fullmatch(CHECK, it.text))


def assert_private(game, *holders):
    secrets = [it for it in game.outputs if isinstance(it, Secret)]
    assert {it.to for it in secrets} <= set(holders)
    assert {it.channel for it in secrets} <= {Channel.PHONE, Channel.EARPIECE}


def recognise(instructions):
    copy = redraw(instructions)
    return min(PICTURES, key=lambda card: distance(strokes(card.picture), copy)).answer


@each_channel
def test_the_leader_gets_the_picture_a_shape_at_a_time(channel):
    game = listen_up(cards=[SPEED_CARD, *PICTURES], by_ear=["Ada"], **table_with(channel))
    assert re.match(f"{SPEED_CARD.answer}.*{SPEED_CARD.gist}", asks(game, "Ada", "my card"))
    asks(game, "Ada", "exact steps")
    first = asks(game, "Ada", "next")
    assert asks(game, "Ada", "next") != first
    assert asks(game, "Ada", "back") == asks(game, "Ada", "again") == first
    assert not game.play(200).events("timer")
    assert first.lower() not in game.public
    asks(game, "Ada", "ready")
    told = [first]
    while "That was the last." not in told[-1]:
        told.append(asks(game, "Ada", "referee next"))
    told[-1] = told[-1].removesuffix(" That was the last.")
    game.play(*(f"Ada: {shape}" for shape in told), "Ada: finished")
    assert SPEED_CARD.answer not in game.public
    assert game.events("foul") == []
    game.play(f"Ben: {recognise(told)}", "Cleo: pass")
    assert game.scores == {"Ada": 2, "Ben": 2, "Cleo": 0}
    assert_private(game, "Ada")


@each_channel
def test_the_artist_hears_it_again_commits_an_answer_and_shares_the_reveal(channel):
    card = PICTURES[3]
    game = listen_up(cards=PICTURES[3:], by_ear=["Cleo"], **table_with(channel))
    asks(game, "Ada", "my card")
    game.speak("ready")
    replayed = []
    for shape in steps(card.picture):
        game.play(f"Ada: {shape}")
        asks(game, "Cleo", "referee say that again")
        replayed += [it.text for it in game.latest if isinstance(it, Replay)]
    assert game.speak("finished").prompt == ("answer", "Cleo")
    asks(game, "Cleo", recognise(replayed))
    assert (card.answer in game.public) == (channel is Channel.EARPIECE)  # aloud only once pencils are down
    asks(game, "Ben", "sock")
    assert game.scores["Cleo"] > 0 == game.scores["Ben"]
    assert sum(isinstance(it, Trace) for it in game.latest) == len(card.picture)
    assert all(part.name in game.said for part in card.picture)
    assert_private(game, "Ada")


def test_several_artists_who_do_not_write_answer_together_first():
    game = listen_up("Ada", "Ben", "Cleo", "Dan", by_ear=["Cleo", "Dan"]).play("ready", "finished")
    assert game.told("listen-up.together", names=["Cleo", "Dan"])
    assert [game.prompt[1], game.play("sock").prompt[1], game.play("sock").prompt[1]] == [
        "Cleo",
        "Dan",
        "Ben",
    ]


def word_with(cells):
    return next(card.answer for card in PATHS if [cell for _, cell in numbered(card.path)] == cells)


@each_channel
def test_the_sketcher_is_prompted_with_each_number_icon_and_noise(channel):
    game = draw_the_line(cards=None, seed=3, by_ear=["Ada"], **table_with(channel))
    word = asks(game, "Ada", "my word").rstrip(".")
    assert "calls" in asks(game, "Ada", "ready path")
    prompt, cells = asks(game, "Ada", "draw the line"), []
    while "last icon" not in prompt:
        called, _, noise = re.match(r"(\d+): ([^.]+)\. ([^.]+)\.", prompt).groups()
        game.play(f"Ada: {called}", f"Ada: {noise}")
        assert game.said == ""
        cells.append(pad().pages[0].cell_of(pad().named(noise)))  # Ben finds the noise on his pad
        prompt = asks(game, "Ada", "red next")
    assert not re.search(rf"\b{word}\b", game.public)
    assert game.speak(f"red guesses {word_with(cells)}").scores == {"Red": 1, "Blue": 0}
    assert_private(game, "Ada", "Cleo")


def follow(words, at):
    if start := re.search(r"\bat ([^.]+)", words):
        return cell_said(start[1])
    moves = {way: number(count) for count, way in re.findall(r"(\w+) (left|right|up|down)\b", words)}
    return at[0] + moves.get("right", 0) - moves.get("left", 0), at[1] + moves.get("down", 0) - moves.get(
        "up", 0
    )


@each_channel
def test_the_guesser_places_each_noise_and_follows_the_strokes(channel):
    game = draw_the_line(cards=PATHS[5:], by_ear=["Ben"], **table_with(channel))
    assert game.told("draw-the-line.make_noises", names=["Ben"])
    asks(game, "Ada", "my word")
    asks(game, "Ben", "draw the line")
    cells = []
    for called, cell in numbered(PATHS[5].path):
        noise = pad().pages[0].icon_at(cell).noises[0]
        cells.append(follow(asks(game, "Ben", f"{called} is {noise}"), cells[-1] if cells else None))
        assert (game.said, len(game.secrets[0].strokes)) == ("", 1)
    whole = asks(game, "Ben", "describe my drawing")
    assert whole
    assert PATHS[5].answer not in whole + game.public
    assert game.speak(f"red guesses {word_with(cells)}").scores == {"Red": 1, "Blue": 0}
    assert any(isinstance(it, Trace) for it in game.latest)
    assert_private(game, "Ada", "Ben", "Cleo")


def test_the_pad_is_explored_by_row_column_and_icon():
    game = draw_the_line(by_ear=["Ben"])
    page = pad().pages[0]
    assert cell_name(page.cell_of(pad().named("cow"))) in game.speak("where is the cow").said
    assert ", ".join(icon.name for icon in page.rows[2]) in game.speak("row three").said
    assert ", ".join(row[1].name for row in page.rows) in game.speak("column two").said
    assert game.speak("column b").said == game.play("Column B").said == game.play("column 2").said
    assert game.speak("row nine").said == line("by-ear.off_the_pad", size=7)


def test_a_placing_is_corrected_rubbed_out_and_returned_to():
    game = draw_the_line(by_ear=["Ben"]).play(
        "draw the line", "one is the cow", "two is the pig", "two is the train"
    )
    game.play("three is the dog", "rub that out", "back to one")
    cow, train = (pad().pages[0].cell_of(pad().named(name)) for name in ("cow", "train"))
    assert game.state.word.copies["Ben"] == ((1, cow), (2, train), (1, cow))


@pytest.mark.parametrize(("advanced", "heard_by_all"), [("off", True), ("on", False)])
def test_only_open_pads_are_there_for_all_to_hear(advanced, heard_by_all):
    game = draw_the_line(by_ear=["Ben", "Dan"], rules={"advanced": advanced}, **table_with(Channel.PHONE))
    game.play("draw the line", "Ben: one is the cow", "Ben: two is the train").play(
        "Dan: describe the red drawing"
    )
    assert any(isinstance(it, Trace) for it in game.latest) == heard_by_all
    assert not game.secrets


def test_a_path_is_keyed_in_private_with_undo_and_read_back():
    game = draw_the_line(by_ear=["Ada"], channel=Channel.EARPIECE)
    asks(game, "Ada", "draw by keys")
    game.play("A1", "B3", "cow", "undo", "new line", "G7", "Ada: F5")
    assert "101, " in game.play("done").secrets[0].text
    assert game.state.word.sketches["Red"] == (((0, 0), (1, 2)), ((6, 6), (5, 4)))
    assert not re.search("a1|b3|cow|g7|f5", game.public)


def test_a_path_is_built_by_numbers_which_do_not_tell_the_table_its_ways():
    down, firsts = (((3, 0), (3, 4)),), set()
    for seed in range(1, 25):
        game = draw_the_line(by_ear=["Ada"], channel=Channel.EARPIECE, seed=seed)
        replies = sketch_by_questions(lambda words, game=game: asks(game, "Ada", words), down)
        assert game.state.word.sketches["Red"] == down
        firsts.add(replies[2])
    assert firsts == {"one", "two", "three", "four"}


def test_a_sword_takes_at_most_25_replies():
    sword = next(card for card in built_in("draw-the-line").cards if card.answer == "sword")
    game = draw_the_line(by_ear=["Ada"], channel=Channel.EARPIECE)
    assert len(sketch_by_questions(lambda words: asks(game, "Ada", words), sword.path)) <= 25
    assert game.state.word.sketches["Red"] == sword.path
    assert game.lines == ["by-ear.path_done"]


@pytest.mark.parametrize("reply", ["nine", "one two three", "twelve"])
def test_an_answer_that_does_not_fit_is_asked_again(reply):
    game = draw_the_line(by_ear=["Ada"], channel=Channel.EARPIECE)
    asks(game, "Ada", "draw by questions")
    assert re.match("That does not fit.*row", asks(game, "Ada", reply))
    assert game.state.word.sketches["Red"] == ()


def test_a_sketcher_by_ear_is_dealt_ready_paths_unless_they_ask_otherwise():
    cards = [replace(PATHS[0], path=()), PATHS[1]]
    assert draw_the_line(cards=cards, by_ear=["Ada"]).host.evening.activity.card == PATHS[1]
    assert not draw_the_line(
        cards=cards, by_ear=["Ada"], rules={"any-word": "on"}
    ).host.evening.activity.card.path


@pytest.mark.parametrize(("icons", "winner"), [((3, 2), "Blue"), ((2, 2), None), ((5, None), "Red")])
def test_with_one_earbud_for_two_teams_take_whole_turns_and_the_fewest_icons_win(icons, winner):
    game = draw_the_line(cards=PATHS, by_ear=["Ada", "Dan"], channel=Channel.EARPIECE)
    assert "draw-the-line.whole_turns" in game.lines
    words = []
    for sketcher, count in zip(("Ada", "Cleo"), icons, strict=True):
        words.append(asks(game, sketcher, "my word").rstrip("."))
        assert {it.to for it in game.secrets if it.card} == {sketcher}
        asks(game, sketcher, "draw the line")
        game.play(*(map(str, range(1, count + 1)) if count else ["sock", "sock", "sock"]))
        game.play(*[words[-1]] if count else [])
    assert words[0] != words[1]
    assert game.scores == {"Red": int(winner == "Red"), "Blue": int(winner == "Blue")}
    assert game.state.round == 1
