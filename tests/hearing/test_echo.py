"""The host's own sound, coming back through the microphone 10 dB above the players."""

import numpy as np
import pytest

from benchmarks import room
from tests.support.scene import Scene, texts
from voicehost.core.inputs import Fault, Trouble
from voicehost.core.outputs import Earcon
from voicehost.language.understanding.phases import ANSWERING, DESCRIBING, RACE
from voicehost.language.understanding.reading import read_numbers

pytestmark = pytest.mark.sampled

WELCOME = "The leader describes the picture in shapes, and everybody else draws what they hear."
BAIT = "Referee, stop. Say stop or repeat. Red guesses moon. Six."


@pytest.mark.parametrize("late", [0.02, 0.3, 1.0])
def test_the_host_never_hears_itself_and_hears_the_reply(model, late):
    scene = Scene(11)
    end = scene.host(scene.host(0.5, "Moon.") + 1.5, BAIT)
    scene.say(end + late + 0.4, "tractor")
    scene.feed_back(late)
    assert texts(scene.hear(model, RACE)) == ["tractor"]
    assert scene.stops == []
    assert scene.troubles == ([Trouble(Fault.ECHO)] if late == 1 else [])


@pytest.mark.parametrize(("late", "gain"), [(0.05, 2.5), (0.25, 1), (1.0, 1)])
def test_the_speaker_is_turned_up_moved_or_swapped(model, late, gain):
    scene = Scene(17)
    end = scene.host(0.5, WELCOME)
    scene.host(scene.host(end + 0.5, BAIT), BAIT)
    scene.feed_back(0.05)
    scene.feed_back(late, since=end + 0.4, gain=gain)
    assert (scene.hear(model, RACE), scene.stops) == ([], [])


@pytest.mark.parametrize("gain", [0.3, 0.6])
def test_a_last_syllable_that_the_filter_did_not_foresee_is_no_word(model, gain):
    scene = Scene(11)
    end = scene.host(scene.host(0.5, WELCOME) + 0.5, "Your turn, Ben.")
    scene.feed_back(0.05)
    syllable = np.roll(scene.played * (np.arange(len(scene.played)) > (end - 0.15) * room.RATE), 1200)
    scene.echo += gain * room.reverberant(syllable, room.synthetic_room(np.random.default_rng(4)))
    assert scene.hear(model, ANSWERING) == []


def test_the_host_stops_taking_turns_when_the_speaker_is_prompt_again(model):
    scene, at = Scene(24), 0.5
    while at < 18:
        at = scene.host(at, WELCOME) + 0.3
    scene.feed_back(1.0)
    scene.feed_back(0.05, since=6)
    assert scene.hear(model, RACE) == []
    assert scene.troubles == [Trouble(Fault.ECHO), Trouble(Fault.ECHO, over=True)]


@pytest.mark.parametrize("late", [0.05, 1.0])
def test_players_may_interrupt_once_the_echo_has_gone(model, late):
    scene, at = Scene(28), 0.5
    while at < 22:
        at = scene.host(at, WELCOME) + 0.3
    scene.say(at - 3, "referee")
    scene.feed_back(late)
    scene.feed_back(late, since=6, gain=0)
    assert (texts(scene.hear(model, RACE)), len(scene.stops)) == (["referee"], 1)
    assert scene.troubles == ([Trouble(Fault.ECHO), Trouble(Fault.ECHO, over=True)] if late == 1 else [])


# These pairs of voices happen to match a little, about a second apart.
@pytest.mark.parametrize(
    ("word", "voice"), [("spatula", "rms"), ("rainforest", "rms"), ("keyboard", "slt"), ("newspaper", "rms")]
)
def test_a_player_is_not_taken_for_a_late_echo(model, word, voice):
    scene = Scene(4)
    scene.say(scene.host(0.5, f"Ben says {word}.") + 0.2, word, voice)
    assert (texts(scene.hear(model, ANSWERING, noise_below=45)), scene.troubles) == ([word], [])


@pytest.mark.parametrize("late", [0.02, 1.0])
def test_no_cue_is_a_word(model, late):
    scene, at = Scene(26), 0.5
    for name in Earcon:
        at = scene.cue(at, name) + 0.9
    scene.feed_back(late)
    assert scene.hear(model, RACE) == []


@pytest.mark.parametrize("gap", [-0.3, 0, 0.3])
@pytest.mark.parametrize("name", [Earcon.UNCOVER, Earcon.SIXTY, Earcon.BELL])
def test_words_that_follow_a_chime_are_not_taken_for_its_echo(model, name, gap):
    scene = Scene(10)
    scene.say(scene.cue(scene.host(0.5, WELCOME) + 0.3, name) + gap, "draw the line")
    scene.feed_back(0.06)
    assert texts(scene.hear(model, RACE)) == ["draw the line"]


def test_the_listening_cue_a_pause_then_moon(model):
    scene = Scene(4)
    scene.say(scene.cue(0.5, Earcon.LISTENING) + 1.2, "moon")
    scene.feed_back(0.05)
    assert texts(scene.hear(model, ANSWERING)) == ["moon"]


@pytest.mark.parametrize("gap", [0, 0.05, 0.15])
@pytest.mark.parametrize("late", [None, 0.03, 0.3])
def test_six_just_as_the_host_stops(model, gap, late):
    scene = Scene(8)
    scene.say(scene.host(0.5, WELCOME) + gap, "six")
    if late:
        scene.feed_back(late)
    [heard] = scene.hear(model, RACE)
    assert read_numbers(heard) == [6]
    assert not heard.over_host


@pytest.mark.parametrize("beat", [1, 0.5, 0.25])
def test_ticks_are_no_late_echo_and_hide_no_word(model, beat):
    scene = Scene(14)
    end = scene.host(0.5, WELCOME)
    for at in np.arange(end, 13.5, beat):
        scene.cue(at, Earcon.TICK)
    scene.say(12, "finished")
    scene.feed_back(0.02)
    assert (texts(scene.hear(model, DESCRIBING)), scene.troubles) == (["finished"], [])


def over_the_host(model, words, listen, late=0.1):
    scene = Scene(13)
    at = scene.host(0.5, WELCOME) + 0.5
    scene.host(at, WELCOME)
    end = scene.say(at + 1, words)
    scene.feed_back(late)
    return scene, scene.hear(model, listen), end


@pytest.mark.parametrize("late", [0.02, 0.3])
def test_the_wake_word_silences_the_host_within_half_a_second(model, late):
    scene, heard, end = over_the_host(model, "referee", DESCRIBING, late)
    [stop] = scene.stops
    assert stop < end + 0.5
    assert [(one.text, one.over_host) for one in heard] == [("referee", True)]


def test_a_command_over_the_host_is_understood(model):
    scene, [heard], end = over_the_host(model, "referee, how much time is left", DESCRIBING)
    assert scene.stops[0] < end
    assert heard.text.startswith("referee") and "much time" in heard.transcripts[0].text


@pytest.mark.parametrize(
    ("words", "listen", "stops"), [("tractor", RACE, 1), ("seven", RACE, 0), ("tractor", ANSWERING, 0)]
)
def test_only_a_guess_in_a_race_also_silences_the_host(model, words, listen, stops):
    scene, [heard], _ = over_the_host(model, words, listen)
    assert (heard.text, heard.over_host, len(scene.stops)) == (words, True, stops)
