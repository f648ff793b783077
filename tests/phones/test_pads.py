"""How a Guesser's taps get their numbers, and what Undo takes back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import trials
from tests.phones.hosted import cards, table
from tests.phones.party import Party
from tests.support.table import TWO_TEAMS
from voicehost.conversation.pad_pages import copied
from voicehost.core.pad import numbered
from voicehost.core.touches import Action, Touched
from voicehost.storage.decks.deck import built_in

TEAMS = table("draw-the-line", teams=TWO_TEAMS)
PATHS = [card.path for card in built_in("draw-the-line").cards if card.path]


def follow(path, lags, repeats=lambda: 1):
    """The copy of a Guesser who taps each icon when the Sketcher is so many calls further on."""
    calls, copy = numbered(path), ()
    heard, upto = [[number] * repeats() for number, _ in calls], 0
    for place, (_, cell) in enumerate(calls, 1):
        upto = max(upto, place + lags())
        said = [number for call in heard[:upto] for number in call]
        copy = copied(copy, Touched("", Action.TAP, cell=cell), said)
    return copy


@pytest.mark.parametrize("lag", [0, 1, 2, 99])
def test_every_ready_path_is_copied_from_a_steady_distance(lag):
    assert [path for path in PATHS if follow(path, lambda: lag) != numbered(path)] == []


@given(st.sampled_from(PATHS), st.randoms(use_true_random=False))
def test_a_guesser_who_lags_by_fits_and_starts_ends_with_the_sketchers_drawing(path, dice):
    assert follow(path, lambda: dice.randrange(6), lambda: dice.choice((1, 1, 2))) == numbered(path)


def numbers(party, name="Ben"):
    return [number for number, _ in party.view(name)["pad"]["calls"]]


def test_a_skipped_icon_is_filled_in_where_it_belongs_and_undo_takes_back_that_tap():
    party = Party(TEAMS).play("draw the line").tap("Ben", (0, 0), (1, 2))
    party.touch("Ben", "tap", cell=(3, 3), number=4).touch("Ben", "tap", cell=(2, 0), number=3)
    assert numbers(party.tap("Ben", (5, 4))) == [1, 2, 3, 4, 5]
    assert numbers(party.touch("Ben", "rub-out").touch("Ben", "rub-out")) == [1, 2, 4]


def test_a_misheard_number_does_not_bend_the_line():
    party = Party(TEAMS).play("draw the line", "Ada: one", "Ada: two", "Ada: thirteen", "Ada: four")
    cells = [[0, 0], [1, 2], [3, 3], [5, 4]]
    assert party.tap("Ben", *map(tuple, cells)).view("Ben")["pad"]["lines"] == [cells]


def test_an_icon_that_is_asked_for_again_is_no_return():
    party = Party(TEAMS).play("draw the line", *(f"Ada: {it}" for it in (1, 2, 3, 2, 4)))
    assert numbers(party.tap("Ben", (0, 0), (1, 2), (3, 3), (5, 4))) == [1, 2, 3, 4]


def test_going_back_before_the_race_empties_the_guessers_pads():
    party = Party(TEAMS).play("draw the line").tap("Ben", (0, 0), (1, 2))
    party.press("Ada", "Not ready after all").press("Ada", "Yes").play("draw the line", "Ada: one")
    assert numbers(party.tap("Ben", (4, 4))) == [1]


def test_a_sketcher_is_told_the_whole_stroke():
    assert "two right" in Party(TEAMS).tap("Ada", (0, 0), (2, 0)).last_line("Ada")


def test_stepping_back_from_the_last_icon_earns_no_early_bonus():
    deck = cards("draw-the-line", "necktie", "fish")
    party = Party(table("draw-the-line", "Ada", host_leads="on"), cards=deck)
    for _ in party.host.evening.activity.steps[1:]:
        party.press("Ada", "Next")
    assert party.press("Ada", "Back").touch("Ada", "answer", text="necktie").scores == {"Ada": 1}


@given(st.lists(st.none() | st.tuples(st.integers(0, 2), st.integers(0, 2)), max_size=10))
@settings(max_examples=trials(25))
def test_a_sketch_comes_back_from_clear_however_its_lines_cross(taps):
    party = Party(TEAMS, seated=["Ada"]).tap("Ada", (0, 0))
    for cell in taps:
        party.tap("Ada", cell) if cell else party.touch("Ada", "new-line")
    assert party.touch("Ada", "clear").touch("Ada", "rub-out").state.word.sketches["Red"][0][0] == (0, 0)
