from collections import Counter
from dataclasses import replace

import pytest

from voicehost.core.card import Card
from voicehost.core.inputs import Reading, Utterance, microphone, typed
from voicehost.language.understanding.phases import ANSWERING, DESCRIBING, RACE, YES_NO
from voicehost.language.understanding.reading import (
    Ruling,
    narrow,
    read_guess,
    read_intent,
    read_letters,
    read_numbers,
)
from voicehost.language.understanding.vocabulary import may_go_on, phrases

TEAMS = replace(RACE, teams=("red", "blue"))
MOON = Card("moon", lookalikes=("banana",))


def recognised(readings):
    """From "moon | spoon 1.2": each reading, with its gap behind the first."""
    best, *others = readings.split(" | ")
    behind = (Reading(text, float(gap)) for text, _, gap in (one.rpartition(" ") for one in others))
    return Utterance(microphone(), (Reading(best, 0), *behind), 0.9)


@pytest.mark.parametrize(
    ("readings", "verdict", "said"),
    [
        ("it's a moon", "correct", "moon"),
        ("spoon | moon 0.2", "correct", "moon"),
        ("dune | moon 1.5", "correct", "moon"),  # few people guess a dune
        ("dune | spoon 0.5 | moon 1.5", "again", ""),
        ("spoon | dune 1.5", "wrong", "spoon"),
        ("dune | spoon 3", "again", ""),
        ("spoon | broom 2.5", "wrong", "spoon"),
        ("spoon | broom 2.5 | balloon 2.5", "again", ""),  # the rivals count together
        ("soon | moon 1.4", "correct", "moon"),
        ("spoon | moon 1.2", "again", ""),
        ("spoon | moon 3", "wrong", "spoon"),
        ("spoon | the spoon 0.2 | spoons 0.4", "wrong", "spoon"),
        ("flower | flour 0", "wrong", "flower"),
        ("stonehenge", "wrong", "stonehenge"),
        ("add | moon 2", "correct", "moon"),
        ("add | spoon 2", "again", ""),
        ("ten", "again", ""),
        ("hang on a second", "again", ""),
        ("[unk]", "again", ""),
        ("um", "nothing", ""),
        ("i don't know", "passed", ""),
        ("pass | grass 1", "again", ""),
        ("pass | grass 3", "passed", ""),
        ("pass | i pass 0.2 | past 0.5", "passed", ""),
    ],
)
def test_recognised_guesses(readings, verdict, said):
    assert read_guess(recognised(readings), MOON, ["stonehenge"]) == Ruling(verdict, said)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Mooon!", "correct"),
        ("hang on", "wrong"),
        ("not a moon", "wrong"),
        ("", "nothing"),
        ("pass", "passed"),
    ],
)
def test_typed_guesses_are_taken_at_their_word(text, verdict):
    assert read_guess(typed(text), MOON).verdict == verdict


def test_a_doubtful_pass_stands_when_it_is_said_again():
    heard = recognised("pass | grass 0.5")
    assert read_guess(heard, MOON, earlier=[heard]).verdict == "passed"


def test_an_unusual_answer_is_as_readily_accepted_as_a_favourite():
    for answer in ("moon", "dune"):
        assert read_guess(recognised(f"spoon | {answer} 0.2"), Card(answer)).verdict == "correct"
        assert read_guess(recognised(f"spoon | {answer} 0.5"), Card(answer)).verdict == "again"


def test_where_a_guess_is_due_a_number_is_no_likelier_than_a_thing():
    listed = phrases(replace(ANSWERING, contexts=(*ANSWERING.contexts, *RACE.contexts)))
    assert 0 < listed.count("three") <= listed.count("giraffe")
    assert phrases(RACE).count("three") > 10 * phrases(RACE).count("giraffe")


def test_lookalikes_count_only_when_asked():
    assert read_guess(recognised("banana"), MOON).verdict == "wrong"
    assert read_guess(recognised("banana"), MOON, lookalikes=True).verdict == "correct"


@pytest.mark.parametrize("gap", [1.1, 1.4, 2.1, 2.3, 4])
def test_a_close_wrong_guess_is_treated_like_a_far_one(gap):
    heard = recognised(f"spoon | moon {gap}")
    assert read_guess(heard, MOON) == read_guess(heard, Card("giraffe"))
    assert "moon" not in read_guess(heard, MOON).said


def test_narrowing_keeps_the_alternatives_of_the_slot():
    heard = recognised(
        "red guesses spoon | bread guesses spoon 0.1 | red guesses moon 0.5 | red says spoon 1"
    )
    assert narrow(heard, TEAMS, "thing") == recognised("spoon | moon 0.5")
    assert narrow(typed("Red guesses moon"), TEAMS, "thing") == typed("moon")
    assert narrow(typed("moon"), TEAMS, "thing") == typed("moon")


@pytest.mark.parametrize(
    ("text", "run"),
    [("to", [2]), ("too", [2]), ("for", [4]), ("won", [1]), ("ate", [8]), ("12.", [12]), ("oh", [])],
)
def test_typed_numbers(text, run):
    assert read_numbers(typed(text)) == run


@pytest.mark.parametrize(
    ("readings", "run"), [("by | five 2", [5]), ("door | four 2", []), ("door | four 1", [4])]
)
def test_a_number_behind_a_thing_must_be_closer_than_one_behind_talk(readings, run):
    assert read_numbers(recognised(readings)) == run


@pytest.mark.parametrize(
    ("heard", "name"),
    [
        (typed("Yes."), "yes"),
        (typed(" NO! "), "no"),
        (typed("not okay"), "no"),
        (typed("don't"), "no"),
        (typed("don’t do it"), "no"),
        (recognised("now | no 3"), "no"),
        (recognised("cat | yep 3"), None),
        (recognised("yeah | nah 1"), None),
        (recognised("not [unk] | okay 0.5"), None),
        (recognised("referee police | referee pause 2"), "pause"),
        (recognised("referee banana"), "unknown"),
        (recognised("rather not | referee undo 2"), None),
    ],
)
def test_intents(heard, name):
    intent = read_intent(heard, YES_NO)
    assert (intent and intent.name) == name


@pytest.mark.parametrize(
    ("heard", "word"),
    [
        (recognised("m double o n"), "moon"),
        (recognised("bravo oscar x ray"), "box"),
        (recognised("t [unk] e a space p o t"), "tea pot"),
        (recognised("c a d | c a t 1"), "cat"),
        (recognised("me o x | v o x 1"), "vox"),
        (typed("M-O-O-N"), "moon"),
        (typed("Moon"), "moon"),
        (typed("hotel"), "hotel"),
    ],
)
def test_letters(heard, word):
    assert read_letters(heard) == word


@pytest.mark.parametrize(
    ("text", "goes_on"),
    [
        ("red guesses", True),
        ("referee", True),
        ("referee what's the", True),
        ("one hundred", True),
        ("is it", True),
        ("referee pause", False),
        ("red guesses moon", False),
        ("moon", False),
        ("one", False),
    ],
)
def test_what_may_go_on(text, goes_on):
    assert may_go_on(text, TEAMS) == goes_on


def test_finished_is_not_kept_waiting():
    assert not may_go_on("finished", DESCRIBING)


def test_the_dealt_card_has_no_advantage_in_the_grammar():
    assert phrases(replace(ANSWERING, things=("moon",))) == phrases(ANSWERING)
    endings = Counter(one.split()[-1] for one in phrases(replace(ANSWERING, things=("stonehenge",))))
    assert endings["stonehenge"] == endings["giraffe"] == endings["band"]
