"""What is particular to a sentence that came by sound: it has rivals, and no commas."""

import pytest

from benchmarks.commands import gist, host_at
from voicehost.core.card import Card
from voicehost.core.inputs import Reading, Utterance, microphone
from voicehost.core.pad import pad
from voicehost.language.hints import Hints
from voicehost.language.understanding import language_model
from voicehost.language.understanding.head_starts import head_start
from voicehost.language.understanding.reading import Verdict, read_guess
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


def cost(text, moment):
    return language_model.cost(text, host_at(moment).expect)


@pytest.mark.parametrize(
    ("moment", "likely", "alike"),
    [
        ("before-turn", "referee can joe join us", "referee can job join us"),
        ("before-turn", "referee ben gets two more", "referee been gets two more"),
        ("before-race", "get set draw the line", "get set broad line"),
        ("answering", "i think it's a fire engine", "i think it's a far engine"),
        ("giving-names", "it's noah and emma", "it's no and emma"),
    ],
)
def test_a_sentence_that_people_say_is_likelier_than_one_that_sounds_like_it(moment, likely, alike):
    assert cost(likely, moment) + 2 < cost(alike, moment)


def test_what_is_known_of_one_player_or_thing_holds_for_all():
    assert cost("referee give ada a point", "after-turn") == cost("referee give dan a point", "after-turn")
    assert cost("is it a walrus", "answering") == cost("is it a trombone", "answering")


def test_a_reply_is_likelier_when_it_is_due_but_a_request_is_as_likely_in_every_phase():
    assert cost("yes that's right", "yes-no") + 1 < cost("yes that's right", "race")
    assert len({cost("referee accept cleo", it) for it in ("yes-no", "answering", "after-turn")}) == 1


@pytest.mark.parametrize(
    ("moment", "reading", "transcript", "kept"),
    [
        ("answering", "is it loaf", "is it a cloth", "is it a cloth"),
        ("race", "blue guess is our", "blue guesses tower", "blue guesses tower"),
        ("race", "blue guesses carrot", "blue guesses count it", "blue guesses carrot"),
    ],
)
def test_a_wrapped_guess_is_read_from_the_transcript_if_that_has_a_thing(moment, reading, transcript, kept):
    readings = Hints(host_at(moment).expect).reconciled((Reading(reading),), (Reading(transcript),))
    assert readings[0].text == kept


def test_in_a_race_a_word_that_may_be_a_teams_name_waits_for_its_guess():
    hints = Hints(host_at("race").expect)
    assert hints.may_be_clause((Reading("bread"), Reading("red", 1.0)), ())
    assert not hints.may_be_clause((Reading("bread"), Reading("thread", 1.0)), ())


def test_a_sentence_from_the_radio_is_no_reply_though_it_denies_something():
    assert meant("yes-no", "no such treaty was ever ratified by the senate", "[unk]") is None
    assert meant("yes-no", "no i really don't think that one should count", "[unk]") == ("no",)


def test_a_lone_word_is_not_drawn_toward_the_reply_that_is_due_as_a_sentence_is():
    def likeliest(*texts):
        found = Hints(host_at("yes-no").expect).reweighed((Reading(texts[0]), Reading(texts[1], 4.0)))
        return min(found, key=lambda it: it.gap).text

    assert likeliest("cat", "okay") == "cat"
    assert likeliest("yet that's kite", "yes that's right") == "yes that's right"


def test_an_icons_noise_is_not_overruled_by_a_transcript_that_makes_a_guess_of_it():
    noise = next(it for icon in pad().icons for it in icon.noises if " " in it)
    readings = Hints(host_at("race").expect).reconciled((Reading(noise),), (Reading("a kite"),))
    assert readings[0].text == noise


@pytest.mark.parametrize(
    ("reading", "card", "verdict"),
    [
        ("is it a wok", "hawk", Verdict.WRONG),
        ("is it a hawk", "hawk", Verdict.AGAIN),
        ("is it a hawk", "tent", Verdict.AGAIN),
        ("is it a hawk", "wok", Verdict.CORRECT),
    ],
)
def test_a_guess_is_ruled_wrong_only_if_both_grammars_heard_it(reading, card, verdict):
    transcripts = (Reading("is it a wok"), Reading("it is a wok", 3.0))
    readings = Hints(host_at("answering").expect).reconciled((Reading(reading),), transcripts)
    heard = Utterance(microphone(0), readings, 0.9, 0, 1, False, transcripts)
    assert read_guess(heard, Card(card)).verdict is verdict
