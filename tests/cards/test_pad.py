import json
from itertools import combinations, pairwise, product
from pathlib import Path

import pytest
import vosk
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from voicehost.core.calls import lines_of
from voicehost.core.grammar import DATA
from voicehost.core.pad import SIZE, cell_name, cell_named, numbered, pad
from voicehost.core.path import closed, closes, ink, mirrored, stroked
from voicehost.core.picture import bounds, strokes
from voicehost.core.text import normal, words
from voicehost.language.pictures.cells import cell_aloud, cell_said, column_said
from voicehost.language.words.lexicon import sounds
from voicehost.language.words.numbers import numbers
from voicehost.storage.decks.deck import built_in, read_deck

CELLS = list(product(range(SIZE), repeat=2))
RELEASED = json.loads((Path(__file__).parents[1] / "fixtures" / "released-paper.json").read_text("utf-8"))


def forms(icon):
    return (icon.name, *icon.aliases, *icon.noises)


def path(text):
    return tuple(tuple(map(cell_named, line.split())) for line in text.split("/"))


def calls(*lines):
    return " ".join(f"{number}:{cell_name(cell)}" for number, cell in numbered(path("/".join(lines))))


def test_each_of_three_pages_holds_all_49_icons():
    assert len({icon.name for icon in pad().icons}) == SIZE * SIZE == 49
    assert len(pad().pages) == 3
    for page in pad().pages:
        assert [len(row) for row in page.rows] == [SIZE] * SIZE
        assert {page.icon_at(cell) for cell in CELLS} == set(pad().icons)
        assert all(page.cell_of(page.icon_at(cell)) == cell for cell in CELLS)


def test_a_cell_is_a_column_then_a_row():
    page = pad().pages[0]
    assert page.icon_at(cell_named("C1")) == page.rows[0][2]


def test_knowing_one_page_is_no_help_on_the_next():
    def neighbours(page):
        lines = (*page.rows, *zip(*page.rows, strict=True))
        return {frozenset(pair) for line in lines for pair in pairwise(line)}

    for one, other in combinations(pad().pages, 2):
        assert not neighbours(one) & neighbours(other)
        for icon in pad().icons:
            assert all(a != b for a, b in zip(one.cell_of(icon), other.cell_of(icon), strict=True)), icon.name


def test_every_name_and_noise_finds_its_own_icon_and_is_no_number():
    for icon in pad().icons:
        for form in forms(icon):
            assert pad().named(form) == pad().named(f"the {normal(form)}") == icon
            assert not numbers(form)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("a cow", "cow"),
        ("An Elephant!", "elephant"),
        ("moo", "cow"),
        ("moo moo moo", "cow"),
        ("Moooooo", "cow"),
        ("grrrrr", "tiger"),
        ("choo-choo", "train"),
        ("choochoo", "train"),
        ("door bell", "doorbell"),
        ("ding dong ding dong", "doorbell"),
        ("ring ring ring", "telephone"),
        ("frog", "bullfrog"),
    ],
)
def test_icons_are_named_as_people_say_and_type_them(text, name):
    assert pad().named(text).name == name


@pytest.mark.parametrize(
    "text", ["", "a", "the", "moon", "moose", "ring", "his", "hot dog", "cow cat", "moo woof", "not a cow"]
)
def test_other_words_name_no_icon(text):
    assert pad().named(text) is None


def test_no_two_icons_share_a_mime_or_sound_alike():
    assert len({icon.mime for icon in pad().icons}) == len(pad().icons)
    for one, other in combinations(pad().icons, 2):
        for texts in ((one.name, other.name), (one.noises[0], other.noises[0])):
            for a, b in product(*map(sounds, texts)):
                assert Levenshtein.distance(a.split(), b.split()) > 1, texts


def test_the_recogniser_can_write_every_name_and_a_noise_of_every_icon(model_path):
    model = vosk.Model(str(model_path))

    def known(text):
        return all(model.vosk_model_find_word(word) >= 0 for word in words(text))

    assert [i.name for i in pad().icons if not (known(i.name) and any(map(known, i.noises)))] == []


def test_every_icon_has_a_picture_of_its_own_that_fills_its_square():
    assert len({icon.picture for icon in pad().icons}) == len(pad().icons)
    for icon in pad().icons:
        left, top, right, bottom = bounds(point for stroke in strokes(icon.picture) for point in stroke)
        assert max(right - left, bottom - top) >= 75, icon.name
        assert min(left, top) >= 2, icon.name  # room for a bold line
        assert max(right, bottom) <= 98, icon.name


def test_cells_are_named_from_a1_at_the_top_left():
    assert [cell_name(cell) for cell in ((0, 0), (2, 3), (6, 6))] == ["A1", "C4", "G7"]
    assert all(cell_named(cell_name(cell)) == cell for cell in CELLS)
    assert cell_named(" c 4 ") == (2, 3)


@pytest.mark.parametrize("text", ["", "C", "4", "4C", "H1", "A0", "A8", "A11", "A1 B2", "A²"])
def test_other_text_names_no_cell(text):
    assert cell_named(text) is None


def test_a_return_says_the_icons_number_again():
    assert calls("A1 B2 C2 C3 B2 A3") == "1:A1 2:B2 3:C2 4:C3 2:B2 5:A3"


def test_further_lines_start_at_101_and_201():
    assert calls("A1 B1", "A3 B3", "A5 B5") == "1:A1 2:B1 101:A3 102:B3 201:A5 202:B5"


def test_only_corners_are_called():
    assert calls("A1 B1 C1 G3 F6") == "1:A1 2:C1 3:G3 4:F6"
    assert calls("A1 E1 C1") == "1:A1 2:E1 3:C1"


@pytest.mark.parametrize(
    ("lines", "called"),
    [
        (("D1 D5", "D3 F3"), "1:D1 2:D5 101:D3 102:F3"),
        (("D1 D3 B5", "D3 F3"), "1:D1 2:D3 3:B5 101:F3 2:D3"),
        (("A1 B1 C2", "C2 C5"), "1:A1 2:B1 3:C2 4:C5"),
        (("A1 B1 C2", "B1 B2 A1"), "1:A1 2:B1 3:C2 2:B1 4:B2 1:A1"),
    ],
)
def test_a_line_that_starts_on_another_gives_no_icon_two_numbers(lines, called):
    assert calls(*lines) == called


@pytest.mark.parametrize(
    ("lines", "closing"),
    [
        ("A1 C1 C3 A1", ["A1"]),
        ("B7 B1 F1 F4 B4", ["B4"]),
        ("A1 C1 C3 C1", []),
        ("A1 C1 / A3 A1", []),
        ("A1 C1 C3 / B1 B3 C3", ["C3"]),
    ],
)
def test_a_call_knows_when_it_closes_a_shape(lines, closing):
    called = numbered(path(lines))
    assert [
        cell_name(cell) for at, (_, cell) in enumerate(called, 1) if closes(lines_of(called[:at]))
    ] == closing


def test_empty_lines_and_repeated_corners_make_no_calls():
    assert calls() == ""
    assert calls("", "A1 A1 B1", "D4") == "1:A1 2:B1 101:D4"


@given(st.lists(st.lists(st.sampled_from(CELLS[:10] + CELLS[14:17]), max_size=6).map(tuple), max_size=5))
def test_the_calls_redraw_any_path_and_give_each_icon_one_number(lines):
    called = numbered(tuple(lines))
    assert len(set(called)) == len(dict(called)) == len({cell for _, cell in called})
    assert ink(lines_of(called)) == ink(tuple(lines))


def test_a_stroke_goes_on_from_the_pencil_and_stays_on_the_pad():
    assert stroked(path("D1"), ("down", 4)) == path("D1 D5")
    assert stroked(path("A1 B1 / D3"), ("right", 2), ("up", 1)) == path("A1 B1 / D3 F2")
    assert [stroked(path(text), ("up", 1)) for text in ("D1", "", "A2 A3 /")] == [None] * 3


def test_closing_takes_the_newest_line_back_to_its_start():
    assert closed(path("G1 G2 / A1 C1 C3")) == path("G1 G2 / A1 C1 C3 A1")
    assert [closed(path(text)) for text in ("", "A1 B1 C1", "A1 C1 C3 A1")] == [None] * 3


@pytest.mark.parametrize(
    ("half", "whole"),
    [
        ("D1 F3 F6 D6", "D1 F3 F6 D6 B6 B3 D1"),
        ("B1 C3 B5", "B1 C3 B5 A3 B1"),
        ("D1 F3", "F3 D1 B3"),
        ("A1 B3", "A1 B3 C1"),
        ("B1 A2 C3 B4", "B1 A2 C3 B4 / F1 G2 E3 F4"),
        ("D1 D7 / D5 F5", "D1 D7 / F5 D5 B5"),
    ],
)
def test_mirroring_finishes_half_a_drawing(half, whole):
    assert mirrored(path(half)) == path(whole)


def test_mirroring_downward_or_to_no_effect():
    assert mirrored(path("A4 D2 G4"), downward=True) == path("A4 D2 G4 D6 A4")
    assert [mirrored(path(text)) for text in ("", "D1 D7", "B3 D1 F3")] == [None] * 3


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("the bee", "bumblebee"),
        ("a bell", "doorbell"),
        ("roar", "tiger"),
        ("the big dog", "dog"),
        ("elefant", "elephant"),
        ("cows", "cow"),
        ("banana", None),
        ("cow cat", None),
        ("", None),
    ],
)
def test_a_near_name_finds_its_icon(text, name):
    assert getattr(pad().nearest(text), "name", None) == name


def test_a_near_name_is_one_icons_and_stays_free_to_be_a_guess():
    for icon in pad().icons:
        assert all(pad().nearest(name) == icon and pad().named(name) is None for name in icon.near), icon.name


def test_pads_printed_by_the_first_release_still_play():
    assert [[[icon.name for icon in row] for row in page.rows] for page in pad().pages] == RELEASED["pages"]
    assert {pad().named(noise).name: noise for noise in RELEASED["noises"].values()} == RELEASED["noises"]


@pytest.mark.parametrize("game", ["listen-up", "draw-the-line"])
def test_booklets_printed_by_the_first_release_still_play(game):
    deck = built_in(game)
    assert RELEASED[game]["edition"] in deck.editions
    assert [card.answer for card in sorted(deck.cards, key=lambda it: it.number)] == RELEASED[game]["answers"]


def test_a_copy_of_the_deck_with_another_word_does_not_accept_them(tmp_path):
    copy = tmp_path / "copy.toml"
    copy.write_text((DATA / "decks" / "draw-the-line.toml").read_text("utf-8").replace('"mermaid"', '"elf"'))
    assert RELEASED["draw-the-line"]["edition"] not in read_deck(copy).editions


@pytest.mark.parametrize("text", ["C4", "c four", "see four", "column C, row 4", "row four column three"])
def test_a_cell_is_understood_by_letter_or_by_number(text):
    assert cell_said(text) == (2, 3)


def test_every_cell_is_understood_as_it_is_said():
    assert (cell_aloud((2, 3)), cell_aloud((0, 3))) == ("C4", "column A, row 4")
    assert [cell_said(cell_aloud(cell)) for cell in CELLS] == CELLS
    assert [cell_said(text) for text in ("", "three four", "h four", "c eight", "a cow")] == [None] * 5
    assert [column_said(text) for text in ("D", "column dee", "four", "H", "eight")] == [3, 3, 3, None, None]
