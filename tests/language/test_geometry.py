import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import trials
from tests.support.artist import distance, redraw
from voicehost.core.card import Card
from voicehost.core.inputs import typed
from voicehost.core.picture import Part, parse_shape, strokes
from voicehost.language.descriptions.referee import Notice, Strictness, notice
from voicehost.language.pictures.geometry import overview, parts_named, path_in_shapes, steps, stroke_words
from voicehost.language.pictures.mind import gist, short_steps, step_of_part, usually_drawn, where_is
from voicehost.language.pictures.paths import drawing_in_shapes
from voicehost.storage.decks.deck import built_in

CARDS = [card for card in built_in("listen-up").cards if card.picture]
CLOSE = 3.5  # hundredths of the page: under two widths of the printed line
each_card = pytest.mark.parametrize("card", CARDS, ids=lambda card: card.answer)
told = cache(steps)


def picture(*shapes):
    return (Part("part", tuple(map(parse_shape, shapes))),)


def remarks(text, card=None):
    return notice(typed(text), card, Strictness.STRICT)


@each_card
@pytest.mark.sampled
def test_the_strictest_referee_has_nothing_to_say(card):
    for text in [overview(card.picture), *told(card.picture), " ".join(told(card.picture))]:
        assert remarks(text, card) == Notice(), text


def test_that_referee_would_catch_a_part_name():
    assert remarks("On top of the square, draw a roof.").concrete == ("roof",)


@each_card
def test_an_artist_redraws_the_picture_from_the_words(card):
    copy = redraw(told(card.picture))
    assert len(copy) == len(strokes(card.picture))
    assert distance(strokes(card.picture), copy) < CLOSE


@each_card
@pytest.mark.sampled
def test_the_copy_looks_more_like_its_card_than_like_any_other(card):
    copy = redraw(told(card.picture))
    assert min(CARDS, key=lambda other: distance(strokes(other.picture), copy)) is card


def test_the_wrong_words_do_not_come_close():
    for card, other in pairwise(CARDS):
        assert distance(strokes(card.picture), redraw(told(other.picture))) > CLOSE, (
            card.answer,
            other.answer,
        )


@each_card
def test_a_description_is_short_enough_to_follow(card):
    assert len(told(card.picture)) <= 10
    assert max(len(step.split()) for step in told(card.picture)) <= 45


def test_part_names_change_nothing():
    renamed = tuple(Part("secret", part.shapes) for part in CARDS[0].picture)
    assert (overview(renamed), steps(renamed)) == (overview(CARDS[0].picture), steps(CARDS[0].picture))


def test_shapes_are_placed_by_one_another_and_twins_share_a_step():
    assert steps(picture("rectangle 50 64 50 50", "triangle 50 26.5 50 25", "dot 36 50", "dot 64 50")) == [
        "A bit below the middle of the page, draw a square, half the page wide.",
        "On top of the square, draw a wide triangle pointing up, half the page wide.",
        "Inside the square, near the top, on the left, draw a dot. Mirror that on the right.",
    ]


def test_a_row_is_told_once():
    row = [f"circle 50 {y} 5" for y in (25, 50, 75)]
    assert steps(picture("rectangle 50 50 28 88", *row))[1:] == [
        "Inside the rectangle, near the top, draw a very small circle. Add two more circles the same, "
        "evenly spaced. Put the last one inside the rectangle, near the bottom."
    ]


def test_the_overview():
    assert overview(picture("oval 50 50 80 40", "dot 40 50", "dot 60 50")) == (
        "There are three shapes: an oval and two dots. The whole is wider than it is tall. "
        "Its left and right halves match."
    )
    assert overview(picture("triangle 50 50 20 60 left")) == (
        "There is one shape: a triangle. The whole is taller than it is wide."
    )


def test_a_card_without_a_picture_has_nothing_to_tell():
    assert (overview(()), steps(()), parts_named(())) == ("", [], [])


def test_the_reveal_names_each_part_with_its_strokes():
    body = Part("body", (parse_shape("oval 50 50 80 40"),))
    face = Part("face", tuple(map(parse_shape, ["dot 40 50", "dot 60 50", "arc 50 60 20 5 down"])))
    assert parts_named((body, face)) == [
        ("The oval was the body.", strokes((body,))),
        ("The two dots and the arc were the face.", strokes((face,))),
    ]


def test_the_reveal_keeps_the_word_that_a_written_step_gave_a_shape():
    towers = Part("towers", tuple(map(parse_shape, ["rectangle 20 50 5 60", "rectangle 80 50 5 60"])))
    told = ["Two tall columns stand on the bar."]
    assert parts_named((towers,), told)[0][0] == "The columns were the towers."


def test_a_line_that_ends_on_another_is_said_to_join_it():
    upright = ((3, 0), (3, 4))
    assert "joined" in path_in_shapes((upright, ((3, 2), (5, 2))))
    assert "joined" not in path_in_shapes((upright, ((4, 2), (6, 2))))


at, size, count = st.integers(25, 75), st.integers(1, 34), st.integers(2, 10)
facing = st.sampled_from(["up", "right", "down", "left"])
any_shape = st.one_of(
    st.tuples(st.just("dot"), at, at),
    st.tuples(st.sampled_from(["circle", "spiral"]), at, at, st.integers(1, 25)),
    st.tuples(st.just("rays"), at, at, st.integers(0, 9), st.integers(10, 25), count),
    st.tuples(st.sampled_from(["oval", "rectangle"]), at, at, size, size, st.integers(-90, 90)),
    st.tuples(st.just("diamond"), at, at, size, size),
    st.tuples(st.sampled_from(["triangle", "trapezoid", "half-circle", "arc"]), at, at, size, size, facing),
    st.tuples(st.sampled_from(["arcs", "zigzag", "wave"]), at, at, size, size, count, facing),
    st.tuples(st.just("line"), at, at, at, at),
    st.tuples(st.sampled_from(["line", "polygon"]), at, at, at, at, at, at),
    st.tuples(st.just("polygon"), at, at, at, at, at, at, at, at),
).map(lambda fields: " ".join(map(str, fields)))


@settings(max_examples=trials(120))
@given(st.lists(any_shape, min_size=1, max_size=6))
def test_any_picture_is_told_in_legal_words_that_an_artist_can_follow(shapes):
    drawn = picture(*shapes)
    assert len(redraw(steps(drawn))) == len(strokes(drawn))
    assert remarks(" ".join([overview(drawn), *steps(drawn)])) == Notice()


@pytest.mark.parametrize(
    ("start", "end", "said"),
    [
        ((1, 1), (3, 4), "two right three down"),
        ((6, 6), (0, 5), "six left one up"),
        ((2, 3), (2, 1), "two up"),
        ((2, 3), (2, 3), "no move"),
    ],
)
def test_a_stroke(start, end, said):
    assert stroke_words(start, end) == said


def path(text):
    """Lines are split at a slash, and a cell is its column and its row: "00 20 / 33"."""
    return tuple(tuple((int(x), int(y)) for x, y in cells.split()) for cells in text.split("/"))


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ("", "Nothing is drawn yet."),
        ("06", "A dot, at the bottom left."),
        ("03 33 63", "A long, level line, in the middle."),
        ("12 30 52 12", "A wide triangle pointing up, at the top."),
        ("50 60 62 42 40 50", "A small square, at the top right."),
        ("04 06 66 64 04", "A big, flat rectangle, at the bottom."),
        ("31 53 35 13 31", "A rhombus, in the middle."),
        ("04 64 56 16 04", "A big, flat trapezoid narrowing toward the bottom, at the bottom."),
        ("01 10 21 30 41", "A long, level zigzag, at the top left."),
        ("14 26 46 54", "An arc bulging down, at the bottom."),
        ("22 24 44 42", "A small, open rectangle with no top side, in the middle."),
        ("42 63 44", "A small angle pointing right, on the right."),
        (
            "11 51 55 15 11 / 31 35 / 13 53",
            "A square, split into four parts, in the middle. Lines cross once.",
        ),
        (
            "30 56 02 62 16 30",
            "A big, five-pointed shape spreading all around, in the middle. Lines cross in five places. "
            "Its left and right halves match.",
        ),
        (
            "36 33 10 50 33",
            "A triangle pointing down. Under the triangle, an upright line. Its left and right halves match.",
        ),
        (
            "02 42 41 63 45 44 04 02",
            "A tall triangle pointing right. Left of the triangle, a wide rectangle. "
            "Its upper and lower halves match.",
        ),
        (
            "00 60 66 06 00 / 22 / 42",
            "A big square. High inside the square, two dots. Its left and right halves match.",
        ),
    ],
)
def test_a_path_in_shapes(cells, said):
    assert path_in_shapes(path(cells)) == said


def test_going_back_over_a_stroke_adds_nothing():
    assert path_in_shapes(path("00 30 00 30")) == path_in_shapes(path("00 30"))


def test_a_star_is_not_called_round():
    assert "round shape" in path_in_shapes(path("20 40 62 64 46 26 04 02 20"))
    assert "round shape" not in path_in_shapes(path("20 64 04 40 46 02 62 26 20"))


def test_a_whole_ready_path_is_told_in_its_cards_words_however_it_was_drawn():
    card = next(card for card in built_in("draw-the-line").cards if card.answer == "flag")
    assert drawing_in_shapes((card.path[0][::-1],), card) == card.gist
    assert drawing_in_shapes((card.path[0][:-1],), card) == path_in_shapes((card.path[0][:-1],))


def test_the_dictation_places_nothing_just_above_near_something():
    for card in CARDS:
        assert not re.search(
            r"(above|below|of|from|on) (near|a third|two thirds) (the \w+ end|of the way)",
            " ".join(told(card.picture)),
        )


def test_every_ready_path_is_told_legally_at_every_stage(scaled):
    for card in built_in("draw-the-line").cards[: scaled(220)]:
        for done, cells in enumerate(card.path):
            for length in range(1, len(cells) + 1):
                said = path_in_shapes((*card.path[:done], cells[:length]))
                assert remarks(said, card) == Notice(), said


@settings(max_examples=trials(300))
@given(
    st.lists(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=12).map(tuple), max_size=3)
)
def test_any_path_is_told_legally(lines):
    said = path_in_shapes(tuple(lines))
    assert said.endswith(".")
    assert remarks(said) == Notice()
    assert path_in_shapes(tuple(line[::-1] for line in lines)) == said


def without_words(card):
    return replace(card, gist="", steps=())


def check_for_the_mind(card):
    told = short_steps(card)
    assert 0 < len(gist(card).split()) <= 30
    assert max(len(step.text.split()) for step in told) <= 15
    assert tuple(stroke for step in told for stroke in step.strokes) == strokes(card.picture)
    for text in (gist(card), *(step.text for step in told)):
        assert remarks(text, card) == Notice(), text
        assert not re.search(r"\b(page|second|third|fourth|quarter|fifth|tenth)\b", text), text


@each_card
def test_a_gist_and_its_steps_are_short_legal_and_leave_out_no_shape(card):
    check_for_the_mind(card)
    check_for_the_mind(without_words(card))


@settings(max_examples=trials(60))
@given(st.lists(any_shape, min_size=1, max_size=12))
def test_so_are_those_made_for_any_picture(shapes):
    check_for_the_mind(Card("zebra", picture=picture(*shapes)))


def test_the_whole_takes_a_median_of_sixty_words_at_most():
    wholes = (" ".join([gist(card), *(step.text for step in short_steps(card))]) for card in CARDS)
    assert median(len(whole.split()) for whole in wholes) <= 60


def named(answer):
    return next(card for card in built_in("listen-up").cards if card.answer == answer)


def test_steps_are_made_for_a_picture_without_any():
    assert [step.private for step in short_steps(without_words(named("mushroom")))] == [
        "Cap: a big, wide half circle bulging up.",
        "Stalk: under the half circle, a trapezoid narrowing toward the top.",
        "Spots: inside the half circle, three small circles.",
    ]


@pytest.mark.parametrize(
    ("asked", "parts"),
    [
        ("the square", ["hat"]),
        ("the big circle", ["body"]),
        ("the circles", ["body", "head"]),
        ("a dot", ["eyes"]),
        ("the oval", []),
        ("the hat", []),
    ],
)
def test_where_a_shape_is(asked, parts):
    assert [step.part for step in where_is(short_steps(named("snowman")), asked)] == parts


def test_a_shape_still_to_come_is_nowhere():
    assert where_is(short_steps(named("snowman"))[:2], "the triangle") == []


def test_a_leader_finds_a_part_by_its_name():
    told = short_steps(named("snowman"))
    assert [step_of_part(told, text) for text in ("the body", "an eye", "the wheel")] == [0, 4, None]


def test_only_a_card_without_a_picture_says_how_it_is_usually_drawn():
    assert "curve" in usually_drawn(named("banana"))
    assert (gist(named("banana")), short_steps(named("banana")), usually_drawn(named("cat"))) == ("", (), "")
