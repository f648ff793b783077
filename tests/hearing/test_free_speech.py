"""Whatever is said means by sound what it means typed. The voices are synthetic; the recognisers are real."""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks import commands, room
from benchmarks.commands import MOMENTS, gist, host_at
from tests.support.scene import Scene
from voicehost.app.evaluate import Awaited, judge, seated
from voicehost.core.card import Card
from voicehost.core.inputs import typed
from voicehost.core.outputs import Event, Say
from voicehost.hearing.listener import Listener
from voicehost.hearing.model import find_models, load_model
from voicehost.language.hints import Hints
from voicehost.language.understanding.intents import live_sentences, parse, sentences_of

FAULTS = [
    ("before-turn", "referee five minute timer", ("timer", "300")),
    ("before-turn", "referee shut up", ("stop-talking",)),
    ("yes-no", "yes, that's right", ("yes",)),
    ("answering", "Cleo says she's hungry", None),
    ("answering", "referee, accept Cleo", ("too-late", "Cleo")),
]
COSTLY = {"quit", "undo", "give-point", "take-point", "remove-player", "finish-game", "timer", "house-rule"}
FILLINGS = {"number": "two", "thing": "tractor", "time": "five minute", "newcomer": "emily", "icon": "dog"}


@pytest.fixture(scope="module")
def both(model_path):
    return load_model(find_models(model_path, print))


def said(model, moment, text, voice):
    scene = Scene(len(room.speak(text, voice)) / room.RATE + 2.5)
    scene.say(1, text, voice)
    return scene.hear(model, host_at(moment).expect, noise_below=30)


def meant(model, moment, text, voice):
    return [it for heard in said(model, moment, text, voice) if (it := gist(heard, moment))]


@pytest.mark.slow
@pytest.mark.parametrize("voice", room.VOICES)
@pytest.mark.parametrize(("moment", "text", "wanted"), FAULTS)
def test_a_request_is_not_forced_into_another(both, moment, text, wanted, voice):
    assert set(meant(both, moment, text, voice)) == {wanted} - {None}


@pytest.mark.slow
@pytest.mark.parametrize("voice", room.VOICES)
def test_score_never_slows_the_host_unasked(both, voice):
    """In one of the voices, it sounds more like "slower"."""
    [heard] = said(both, "after-turn", "referee, score", voice)
    host = host_at.__wrapped__("after-turn")
    before = host.evening.preferences
    spoken = [it.key for it in host.handle(heard) if isinstance(it, Say)]
    assert host.evening.preferences == before
    assert spoken[0] in ("host.scores", "meanings.check")


@pytest.mark.slow
@pytest.mark.parametrize("voice", room.VOICES)
def test_pass_is_no_thing(both, voice):
    assert [one.text for one in said(both, "answering", "pass", voice)] == ["pass"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moment", "text"),
    [
        ("after-turn", "how are we all doing for points, referee"),
        ("after-turn", "referee, my sister Emily would like to join in"),
        ("before-turn", "well, I suppose I'm about ready now"),
        ("answering", "I might be wrong, but I reckon it's a tractor"),
        ("giving-names", "Emily, Oliver and Priya"),
        ("giving-names", "Ada, Ben, Cleo and Dan"),
    ],
)
def test_a_sentence_in_ones_own_words_is_one_utterance(both, moment, text):
    [heard] = said(both, moment, text, "rms")
    assert gist(heard, moment) == gist(typed(text), moment) is not None


@pytest.mark.slow
@pytest.mark.parametrize("voice", room.VOICES)
def test_names_are_put_right_by_sound(both, voice):
    host = host_at.__wrapped__("giving-names")
    host.handle(typed("Emily, Oliver and Harry"))
    for text in ("no, it's Henry", "you forgot Peter", "there's no Oliver"):
        for heard in said(both, "giving-names", text, voice):
            host.handle(heard)
    assert host.evening.table.names == ["Emily", "Henry", "Peter"]


@pytest.mark.slow
@pytest.mark.parametrize("voice", room.VOICES)
@pytest.mark.parametrize(
    ("text", "count"), [("there are four of us", 4), ("five", 5), ("three of us", 3), ("six of us", 6)]
)
def test_a_head_count_is_taken_by_sound(both, voice, text, count):
    host = host_at.__wrapped__("giving-names")
    host.handle(typed("just start"))
    scene = Scene(6)
    scene.say(1, text, voice=voice)
    for heard in scene.hear(both, host.expect):
        host.handle(heard)
    assert len(host.evening.table.names) == count


def test_a_list_of_names_is_waited_for_until_its_and(model):
    scene = Scene(7)
    end = scene.say(scene.say(1, "Emily, Oliver") + 0.75, "Margaret and Peter")
    [heard] = scene.hear(model, host_at("giving-names").expect)
    assert gist(heard, "giving-names") == ("Emily", "Oliver", "Margaret", "Peter")
    assert scene.delivered[0] - end < 0.75


def plain_forms():
    """The shortest sentence of each addressed intent, in any phase."""
    expect, shortest = host_at("race").expect, {}
    contexts = tuple(
        name for name, section in sentences_of(expect.language).items() if "addressed" in section
    )
    expect = replace(expect, contexts=contexts, names=("cleo",))
    for sentence in sorted(live_sentences(expect), key=len):
        if sentence.startswith("referee ") and "{words}" not in sentence:
            text = sentence.format_map(FILLINGS | {"other": "ben"})
            shortest.setdefault(parse(text, expect).name, text.replace("referee", "referee,"))
    return list(shortest.values())


@pytest.mark.slow
@pytest.mark.timeout(3600)
def test_the_plain_forms_are_heard_as_themselves_whether_or_not_they_are_legal(both):
    forms, failed, taken = plain_forms(), [], set()
    for first, moment in enumerate(MOMENTS):
        for turn, text in enumerate(forms, first):
            heard = said(both, moment, text, room.VOICES[turn % len(room.VOICES)])
            if commands.outcome(heard, moment, text)[1] not in ("caught", "let pass"):
                failed.append((moment, text, [one.text for one in heard]))
                unasked = {it[0] for one in heard if (it := gist(one, moment, asking=False))}
                taken |= unasked - set(gist(typed(text), moment) or ())
    assert len(failed) <= 0.05 * len(MOMENTS) * len(forms), failed
    assert not taken & COSTLY, failed


def test_a_request_is_acknowledged_before_its_pause_has_been_waited_through(model):
    scene = Scene(5)
    scene.say(1, "referee, I wonder if you could tell me who has the most points")
    [heard] = scene.hear(model, host_at("after-turn").expect)
    assert "most points" in heard.transcripts[0].text
    assert scene.hearing.attending()


def test_a_murmur_before_a_guess_is_dropped_and_one_after_it_does_not_hold_it_up(model):
    scene = Scene(7)
    scene.say(
        1, "shall we have some more of that soup before it goes cold and then some bread", "slt", louder=-17
    )
    end = scene.say(2.5, "umbrella")
    heard = scene.hear(model, host_at("answering").expect)
    assert [one.text for one in heard] == ["umbrella"]
    assert scene.delivered[0] - end < 0.6


@pytest.mark.parametrize(
    ("moment", "text"),
    [("describing", "finished"), ("answering", "an elephant"), ("answering", "a castle")],
)
def test_a_plain_move_is_not_held_for_a_comma(model, moment, text):
    scene = Scene(4)
    end = scene.say(1, text)
    [heard] = scene.hear(model, host_at(moment).expect)
    assert heard.text.endswith(text.split()[-1])
    assert scene.delivered[0] - end < 0.4


@pytest.mark.parametrize(
    ("moment", "text", "cued"),
    [
        ("describing", "finished", True),
        ("answering", "a window", True),
        ("describing", "a window", False),
        ("answering", "okay", False),
    ],
)
def test_a_plain_move_is_acknowledged_within_the_pause_that_ends_it(model, moment, text, cued):
    scene = Scene(3)
    scene.say(1, text)
    hearing, samples = Listener(model, Hints(host_at(moment).expect)), scene.samples(noise_below=35)
    early = False
    for block in np.array_split(samples, 300):
        if hearing.feed(block):
            break
        early |= hearing.attending()
    assert early == cued


def test_an_answer_in_a_sentence_is_acknowledged_and_shown_as_it_was_said(model):
    scene = Scene(5)
    scene.say(1, "I reckon it has to be a mountain")
    [heard] = scene.hear(model, host_at("answering").expect)
    assert scene.hearing.attending()
    events = [it for it in host_at.__wrapped__("answering").handle(heard) if isinstance(it, Event)]
    assert events[0].fields["text"] == "i reckon it has to be a mountain"


@pytest.mark.parametrize("text", ["oh dear", "cheers", "who knows", "careful"])
def test_an_exclamation_uses_up_no_answer(both, text):
    scene = Scene(4)
    scene.say(1, text)
    [heard] = scene.hear(both, seated(Awaited.GUESS).expect)
    assert judge([heard], Awaited.GUESS, Card("zebra")) == "again"
