"""What is particular to a sentence that came by sound: it has rivals, and no commas."""

import pytest

from benchmarks.commands import gist, host_at
from voicehost.core.inputs import Reading, Utterance, microphone
from voicehost.language.understanding.head_starts import head_start
from voicehost.language.words.sentences import offer


def meant(moment, transcript, reading=None):
    readings, transcripts = (Reading(reading or transcript),), (Reading(transcript),)
    return gist(Utterance(microphone(0), readings, 0.9, 0, 1, False, transcripts), moment)


@pytest.mark.parametrize(
    ("moment", "due", "alike"),
    [
        ("yes-no", "no way", "no weigh"),
        ("paused", "play on", "clay on"),
        ("describing", "all done", "all dumb"),
    ],
)
def test_a_brief_reply_has_a_head_start_only_when_it_is_due(moment, due, alike):
    now, racing = host_at(moment).expect, host_at("race").expect
    assert head_start(due, now) > head_start(alike, now)
    assert head_start(due, racing) == head_start(alike, racing)


@pytest.mark.parametrize("said", ["referee pause please", "pause referee", "referee please pause"])
def test_a_request_is_as_likely_with_a_please_or_with_the_wake_word_last(said):
    expect = host_at("before-turn").expect
    assert head_start(said, expect) == head_start("referee pause", expect) > 0


@pytest.mark.parametrize(
    ("moment", "transcript", "reading", "wanted"),
    [
        ("yes-no", "no way she never wrote that", None, ("no",)),
        ("yes-no", "certainly not darling", None, ("no",)),
        ("yes-no", "oh dear", None, None),
        ("answering", "a ladder a ladder it's a ladder", None, ("ladder",)),
        ("answering", "ben says ladder and dan has got tent", None, ("answer", "Ben", "ladder")),
        ("race", "red says a ladder i think", "red says ladder i fig", ("guess", "Red", "ladder")),
    ],
)
def test_a_sentence_needs_no_commas_and_the_grammar_forces_no_thing_into_it(
    moment, transcript, reading, wanted
):
    assert meant(moment, transcript, reading) == wanted


def test_a_thing_after_but_is_put_forward_whatever_verb_came_before():
    assert offer("i lost track at the end but a ladder").thing == "ladder"


def test_a_team_may_be_named_in_the_plural():
    assert meant("race", "reds have got it it's a ladder") == ("guess", "Red", "ladder")
