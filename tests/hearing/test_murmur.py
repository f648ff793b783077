"""Players over other people's talk. The voices are synthetic; the recogniser is real."""

import numpy as np
import pytest

from benchmarks import room
from benchmarks.commands import gist, host_at
from tests.support.scene import Scene, texts
from tests.support.voices import VOICES, speak

pytestmark = pytest.mark.sampled

TALK = (
    "shall we have some more of that soup before it goes cold and then some bread",
    "the traffic on the way here was dreadful because they have dug up the high street",
    "my sister says that she is moving to the coast as soon as the flat is sold",
    "did anybody see where I left my reading glasses after lunch on Sunday",
)


def at_a_party(seconds):
    """Four people talk throughout, together 15 dB below a player."""
    scene = Scene(seconds)
    length = scene.voices.shape[1]
    talk = sum(np.resize(room.levelled(speak(text, VOICES[n % 3])), length) for n, text in enumerate(TALK))
    scene.add(0, room.levelled(talk, room.VOICE_LEVEL - 15))
    return scene


@pytest.mark.parametrize("word", ["umbrella", "elephant", "a castle"])
def test_a_guess_over_a_murmur_is_heard_alone_and_at_once(model, word):
    scene = at_a_party(8)
    end = scene.say(4, word)
    heard = scene.hear(model, host_at("answering").expect)
    [(guess, delivered)] = [it for it in zip(heard, scene.delivered, strict=False) if it[0].end > 4]
    assert gist(guess, "answering") == (word.split()[-1],)
    assert guess.start == pytest.approx(4, abs=0.15)
    assert delivered - end < 0.6


def test_a_request_over_a_murmur_is_heard_whole(model):
    scene = at_a_party(9)
    scene.say(4, "referee, how long have we got left")
    [heard] = [it for it in scene.hear(model, host_at("describing").expect) if it.end > 4]
    assert gist(heard, "describing") == ("time-left",)


def test_a_soft_voice_that_was_shouted_down_is_heard_again(model):
    scene = Scene(10)
    scene.say(1, TALK[0], "slt", louder=-8)
    scene.say(4.5, "umbrella", louder=6)
    scene.say(8, "tractor", "slt", louder=-8)
    assert texts(scene.hear(model, host_at("answering").expect, noise_below=40))[-1] == "tractor"


def test_a_shouted_word_keeps_the_words_before_it(model):
    scene = Scene(6)
    scene.say(scene.say(2, "referee", louder=-6), "pause", louder=6)
    assert [gist(it, "describing") for it in scene.hear(model, host_at("describing").expect)] == [("pause",)]
