"""Where utterances begin and end. The voices are synthetic; the recogniser is real."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support.scene import Scene, texts
from tests.support.voices import RATE, speak
from voicehost.core.meanings import Expect, Speech
from voicehost.hearing.listener import Listener
from voicehost.language.descriptions.referee import notice
from voicehost.language.hints import Hints
from voicehost.language.understanding.phases import ANSWERING, DESCRIBING, RACE, YES_NO
from voicehost.language.understanding.reading import narrow, read_intent, read_letters, read_numbers

pytestmark = pytest.mark.sampled

TEAMS = replace(RACE, teams=("red", "blue"))


def one_line(model, text, listen, voice="rms", **how):
    scene = Scene(5)
    scene.say(1, text, voice, **how)
    return scene.hear(model, listen)


@pytest.mark.parametrize("word", ["moon", "tractor", "umbrella"])
def test_a_word_has_its_true_times_and_is_delivered_soon(model, word):
    scene = Scene(3)
    end = scene.say(1, word)
    [heard] = scene.hear(model, ANSWERING)
    assert (heard.text, heard.source.channel, heard.over_host) == (word, 0, False)
    assert heard.readings[0].text == word
    assert heard.start == pytest.approx(1, abs=0.05)
    assert heard.end == pytest.approx(end, abs=0.1)
    assert scene.delivered[0] - end < 0.27  # on the samples' clock


def test_the_size_of_the_blocks_changes_nothing(model):
    scene = Scene(6)
    scene.say(scene.say(1, "draw a large circle in the middle of the page") + 1, "finished")
    assert scene.hear(model, DESCRIBING, block=77) == scene.hear(model, DESCRIBING, block=6 * RATE) != []


def test_speech_is_pending_until_it_is_delivered(model):
    hearing, scene = Listener(model, Hints(ANSWERING)), Scene(3)
    scene.say(1, "elephant")
    before, during, after = np.split(scene.samples(), [RATE, round(1.3 * RATE)])
    assert (hearing.feed(before), hearing.speech_since, hearing.now) == ([], None, 1)
    assert (hearing.feed(during), hearing.speech_since) == ([], pytest.approx(1, abs=0.05))
    assert (texts(hearing.feed(after)), hearing.speech_since) == (["elephant"], None)


def test_a_recording_with_no_silence_at_either_end(model):
    hearing = Listener(model, Hints(ANSWERING))
    assert texts(hearing.feed(speak("tractor")[:, None]) + hearing.flush()) == ["tractor"]


@pytest.mark.parametrize("gain", [0.03, 0.1, 12])
def test_faint_and_clipping_microphones(model, gain):
    hearing, scene = Listener(model, Hints(ANSWERING)), Scene(3)
    scene.say(1, "penguin")
    assert texts(hearing.feed(np.clip(scene.samples() * gain, -1, 1))) == ["penguin"]


@pytest.mark.parametrize("level", [0, 0.001, 0.1])
def test_thirty_seconds_of_silence_or_hiss_are_no_answer(model, level):
    hearing = Listener(model, Hints(ANSWERING))
    hiss = np.random.default_rng(0).standard_normal((30 * RATE, 1)).astype("float32") * level
    assert (hearing.feed(hiss), hearing.speech_since) == ([], None)


def test_a_clap_and_a_knock_are_no_answer(model):
    scene, time = Scene(4), np.arange(RATE // 2) / RATE
    scene.add(1, 0.5 * np.random.default_rng(0).standard_normal(len(time)) * np.exp(-60 * time))
    scene.add(2.5, 0.5 * np.sin(2 * np.pi * 310 * time) * np.exp(-35 * time))
    assert scene.hear(model, ANSWERING) == []


def test_a_fan_that_comes_on_is_soon_ignored(model):
    scene = Scene(11)
    scene.add(2, 0.008 * np.random.default_rng(0).standard_normal(9 * RATE))
    end = scene.say(9, "umbrella", louder=10)
    assert texts(scene.hear(model, ANSWERING)) == ["umbrella"]
    assert scene.delivered[0] - end < 0.3


def test_broken_samples_do_no_lasting_harm(model):
    hearing, scene = Listener(model, Hints(ANSWERING)), Scene(3)
    scene.say(1.5, "tractor")
    samples = scene.samples()
    samples[100:110], samples[200] = np.nan, np.inf
    assert texts(hearing.feed(samples[:0]) + hearing.feed(samples)) == ["tractor"]


@pytest.mark.slow
def test_endless_speech_is_cut(model):
    scene, at = Scene(22), 1
    while at < 18:
        at = scene.say(at, "draw a long line from the top left corner and then")
    heard = scene.hear(model, DESCRIBING)
    assert len(heard) > 1
    assert all(one.end - one.start <= 15.5 for one in heard)
    assert " ".join(texts(heard)).count("left corner") >= 5


def with_a_pause(model, first, seconds, second, listen):
    scene = Scene(6)
    scene.say(scene.say(1, first, "rms") + seconds, second, "rms")
    return scene.hear(model, listen)


def test_one_hundred_a_pause_and_two_is_102_once(model):
    assert [read_numbers(one) for one in with_a_pause(model, "one hundred", 0.7, "and two", RACE)] == [[102]]


def test_one_hundred_alone_is_delivered_in_the_end(model):
    assert [read_numbers(one) for one in one_line(model, "one hundred", RACE)] == [[100]]


def test_a_pause_after_red_guesses(model):
    [heard] = with_a_pause(model, "red guesses", 0.7, "moon", TEAMS)
    assert narrow(heard, TEAMS, "thing").text == "moon"
    assert heard.start == pytest.approx(1, abs=0.05)


def test_a_pause_after_the_wake_word(model):
    [heard] = with_a_pause(model, "referee", 0.7, "whose turn is it", DESCRIBING)
    assert read_intent(heard, DESCRIBING).name == "whose-turn"


def test_a_pause_inside_a_command_that_is_worded_freely(model):
    [heard] = with_a_pause(model, "referee, could you speak", 0.5, "louder", ANSWERING)
    assert read_intent(heard, ANSWERING).name == "louder"


def test_a_pause_inside_when_you_have_finished_that(model):
    heard = with_a_pause(model, "when you have finished", 0.6, "that, draw a line", DESCRIBING)
    assert [notice(one, None).finished for one in heard] == [False]


def test_two_guesses_are_not_run_together(model):
    assert texts(with_a_pause(model, "tractor", 0.4, "guitar", ANSWERING)) == ["tractor", "guitar"]


@pytest.mark.parametrize("said", ["one oh one", "a hundred and one", "one hundred one"])
def test_ways_to_say_101(model, said):
    assert [read_numbers(one) for one in one_line(model, said, RACE)] == [[101]]


def test_a_lone_oh_is_no_number(model):
    assert not any(read_numbers(one) for one in one_line(model, "oh", RACE))


@pytest.mark.parametrize("said", ["not okay", "don't", "don't do it", "hang on", "what", "a cat"])
@pytest.mark.parametrize("voice", ["slt", "rms"])
def test_what_is_never_yes(model, said, voice):
    intents = [read_intent(one, YES_NO) for one in one_line(model, said, YES_NO, voice)]
    assert "yes" not in [intent.name for intent in intents if intent]


def test_an_answer_begun_before_the_listen_changes_is_kept(model):
    scene = Scene(5)
    scene.say(1, "I think it's Stonehenge")
    heard = scene.hear(model, YES_NO, then=(2.5, replace(ANSWERING, things=("stonehenge",))))
    assert [text.replace(" a ", " ") for text in texts(heard)] == ["i think it's stonehenge"]


def test_the_open_vocabulary_hears_names_and_still_commands(model):
    listen = Expect(("always", "naming"), Speech.ANYTHING)
    scene = Scene(9)
    at = 1
    for text in ("my name is Jennifer", "that's everyone", "referee, undo"):
        at = scene.say(at, text, "rms") + 1
    intents = [read_intent(one, listen) for one in scene.hear(model, listen)]
    assert [intent.name for intent in intents] == ["introduce", "everyone", "undo"]
    assert intents[0].slots == {"words": "jennifer"}


@pytest.mark.parametrize("letters", [("M.", "double O.", "N."), ("mike", "oscar", "oscar", "november")])
def test_spelling_survives_the_pauses_between_letters(model, letters):
    scene, at = Scene(8), 1
    for letter in letters:
        at = scene.say(at, letter, "rms") + 0.6
    assert [read_letters(one) for one in scene.hear(model, Expect(("always",), Speech.LETTERS))] == ["moon"]


def test_a_voice_is_kept_only_while_that_is_asked(model):
    scene = Scene(3)
    end = scene.say(1, "a circle")
    scene.hear(model, DESCRIBING)
    assert scene.hearing.voice(0, 3) is None
    [heard] = scene.hear(model, replace(DESCRIBING, keep_voice=True))
    assert end - 1 < len(scene.hearing.voice(heard.start, heard.end)) / RATE < end
    assert scene.hearing.voice(2.5, 3) is None
    scene.hearing.listen(Hints(DESCRIBING))
    assert scene.hearing.voice(0, 3) is None


def test_each_team_is_heard_on_its_own_microphone_while_both_talk(model):
    scene = Scene(9, microphones=2)
    for turn, (red, blue) in enumerate([("three", "seven"), ("nine", "five"), ("eleven", "six")]):
        scene.say(1 + 2 * turn, red, "slt", microphone=0)
        scene.say(1.1 + 2 * turn, blue, "rms", microphone=1)
    scene.say(7, "guitar", "rms", microphone=1)
    heard = scene.hear(model, RACE)
    assert texts(one for one in heard if one.source.channel == 0) == ["three", "nine", "eleven"]
    assert texts(one for one in heard if one.source.channel == 1) == ["seven", "five", "six", "guitar"]


def test_the_earlier_start_is_known_though_it_ends_later(model):
    scene = Scene(4, microphones=2)
    scene.say(1, "I think it's a helicopter", "slt", microphone=0)
    scene.say(1.3, "guitar", "rms", microphone=1)
    blue, red = scene.hear(model, RACE)
    assert (blue.text, red.text.split()[-1]) == ("guitar", "helicopter")
    assert blue.start - red.start == pytest.approx(0.3, abs=0.05)


@pytest.mark.parametrize(("first", "rest"), [("fire", "engine"), ("dragon", "fly"), ("snow", "man")])
def test_a_pause_inside_a_name_does_not_make_a_guess_of_its_first_half(model, first, rest):
    scene = Scene(4)
    scene.say(scene.say(1, first) + 0.35, rest)
    [heard] = scene.hear(model, ANSWERING)
    assert heard.text.replace(" ", "") == f"{first}{rest}".replace(" ", "")
