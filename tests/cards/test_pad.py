from itertools import combinations, pairwise, product

import pytest
import vosk
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

from voicehost.core.pad import SIZE, cell_name, cell_named, numbered, pad
from voicehost.core.picture import bounds, strokes
from voicehost.core.text import normal, words
from voicehost.language.words.lexicon import sounds
from voicehost.language.words.numbers import numbers

CELLS = list(product(range(SIZE), repeat=2))


def forms(icon):
    return (icon.name, *icon.aliases, *icon.noises)


def calls(*lines):
    path = tuple(tuple(map(cell_named, line.split())) for line in lines)
    return " ".join(f"{number}:{cell_name(cell)}" for number, cell in numbered(path))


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


def test_a_stroke_numbers_the_icons_exactly_on_it():
    assert calls("A1 C1 G3 F6") == "1:A1 2:B1 3:C1 4:E2 5:G3 6:F6"


def test_a_line_that_crosses_another_keeps_the_first_number():
    assert calls("A2 C2", "B1 B3") == "1:A2 2:B2 3:C2 101:B1 2:B2 102:B3"


def test_a_line_that_starts_on_a_numbered_icon_still_lifts_the_pencil():
    assert calls("A1 B1 C2", "B1 B2 A1") == "1:A1 2:B1 3:C2 101:B1 102:B2 1:A1"


def test_empty_lines_and_repeated_corners_make_no_calls():
    assert calls() == ""
    assert calls("", "A1 A1 B1", "D4") == "1:A1 2:B1 101:D4"


@given(st.lists(st.sampled_from(CELLS), min_size=1, max_size=12))
def test_one_line_gives_each_icon_one_number_counting_from_one(line):
    called = numbered((tuple(line),))
    firsts = list(dict.fromkeys(called))
    assert [number for number, _ in firsts] == list(range(1, len(firsts) + 1))
    assert len({cell for _, cell in firsts}) == len(firsts)
    assert set(line) <= {cell for _, cell in called}
    assert numbered((tuple(cell for _, cell in called),)) == called
