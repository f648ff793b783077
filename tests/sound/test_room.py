"""The room in lockstep, with the real voice and recogniser."""

import subprocess
import sys
from collections import deque
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from tests.support.listening import RATE, sounds, transcribe
from tests.support.voices import silence, speak
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Fault, Tick, Trouble, Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.outputs import Cue, Earcon, Hush, Replay, Say, Secret, Trace, Tune
from voicehost.core.problem import Problem
from voicehost.devices.sound.opening import microphones
from voicehost.devices.sound.options import open_room
from voicehost.devices.sound.room import simulated_room
from voicehost.language.understanding.phases import YES_NO

LONG = "The leader describes a hidden picture in geometric terms. The artists draw what they hear. " * 2


class Table:
    def __init__(self, model_path):
        self.voices = deque()
        self.speaker, self.ear = [], []
        self.earpieces = {"Ear": self.ear.append}
        self.room = simulated_room(
            model_path, self._microphone, self.speaker.append, earpieces=self.earpieces
        )
        self.inputs = []

    def _microphone(self, count):
        return np.array([self.voices.popleft() if self.voices else 0 for _ in range(count)], "float32")

    def loudspeaker(self, stereo):
        """An earpiece that the microphone hears."""
        self.ear.append(stereo)
        if stereo.any():
            self.voices += list(stereo.mean(axis=1) / 10)

    def reset(self):
        self.room.send(Hush())
        self.room.send(Tune(0.8, 175))
        self.room.send(YES_NO)
        self.earpieces["Ear"] = self.ear.append
        self.run(2)
        for record in (self.speaker, self.ear, self.inputs):
            record.clear()

    def run(self, seconds):
        for _ in range(round(seconds * 50)):
            *found, self.tick = self.room.receive()
            self.inputs += found

    def play(self, *messages):
        for message in messages:
            self.room.send(message)
        while self.room.queue.busy or self.voices:
            self.run(0.1)
        self.run(0.1)
        return np.concatenate(self.speaker).mean(axis=1)


@pytest.fixture(scope="module")
def shared_table(model_path):
    table = Table(model_path)
    yield table
    table.room.close(finish=False)


@pytest.fixture
def table(shared_table):
    shared_table.reset()
    return shared_table


def test_lines_are_spoken_in_order_and_at_once(table, model_path):
    played = table.play(Say("Ben gets one point."), Say("What did you draw?"))
    said = ["ben gets one point", "what did you draw"]
    assert transcribe(model_path, played, said) == " ".join(said)
    assert sounds(played)[0][0] < 0.02


def test_a_reply_follows_its_cue_without_a_gap(table):
    table.play(Say("Ben?"))
    table.speaker.clear()
    assert len(sounds(table.play(Cue(Earcon.HEARD, at_once=True), Say("Moon.")), gap=0.03)) == 1


def test_tune_changes_only_what_follows_it(table):
    played = table.play(Say("Mellow yellow lemon."), Tune(0.4, 350), Say("Mellow yellow lemon."))
    usual, tuned = (played[round(a * RATE) : round(b * RATE)] for a, b in sounds(played))
    assert len(tuned) == pytest.approx(len(usual) / 2, rel=0.25)
    assert np.abs(tuned).max() == pytest.approx(np.abs(usual).max() / 4, rel=0.1)


def test_a_cue_at_once_is_mixed_over_speech(table):
    alone = table.play(Say(LONG))
    table.reset()
    mixed = table.play(Say(LONG), Cue(Earcon.BELL, at_once=True))
    assert np.abs(mixed - alone)[: RATE // 2].max() > 0.3


def test_a_whisper_is_soft_short_and_leaves_time_to_cover_ears(table):
    card = "A lighthouse: tower, lamp, door, three windows, railing, two beams, and rocks."
    played = table.play(Say("Cover."), Secret(card, "Ada", Channel.WHISPER), Cue(Earcon.UNCOVER))
    (_, asked), (start, _), *_, (_, end), (chime, _) = sounds(played, gap=0.1, level=0.0005)
    assert start - asked >= 1.5
    assert 3 < end - start <= 5
    whisper = np.abs(played[round(start * RATE) : round(end * RATE)]).max()
    assert whisper < np.abs(played[: round(asked * RATE)]).max() / 5
    assert np.abs(played[round(chime * RATE) :]).max() > 5 * whisper


def test_a_hush_drops_all_but_the_chime_that_uncovers_ears(table):
    for message in (Secret(LONG, "Ada", Channel.WHISPER), Cue(Earcon.UNCOVER), Say(LONG)):
        table.room.send(message)
    table.run(2)
    table.speaker.clear()
    played = table.play(Hush())
    [(_, end)] = sounds(played)
    assert end < 1.3 and np.abs(played).max() > 0.5


def test_the_wake_word_silences_the_host(table):
    table.voices += [*silence(1), *speak("referee")]
    assert sounds(table.play(Say(LONG)))[-1][1] < 2.5


def test_an_earpiece_secret_keeps_its_place_and_its_output(table):
    stroke = ((0, 0), (100, 100))
    secret = Secret("A sailboat.", "Ada", Channel.EARPIECE, device="Ear", strokes=(stroke,))
    played = table.play(Say("Expect."), secret, Say("Ready?"))
    (_, before), (after, _) = sounds(played, gap=0.5)
    in_ear = sounds(np.concatenate(table.ear).mean(axis=1), gap=1)
    assert 2 < in_ear[0][1] - in_ear[0][0] <= after - before


CARD = Secret("A sailboat.", "Ada", Channel.EARPIECE, Card("sailboat"), "Ear")


def in_ear(table):
    """How long each sound in the earpiece lasted."""
    return [end - start for start, end in sounds(np.concatenate(table.ear).mean(axis=1), gap=0.9)]


def test_a_card_is_withheld_once_the_earpiece_has_turned_into_a_loudspeaker(table):
    table.play(CARD)
    assert len(in_ear(table)) == 2 and not table.inputs
    table.ear.clear()
    table.earpieces["Ear"] = table.loudspeaker  # a jack was pulled, and the system told nobody
    table.play(replace(CARD, text=LONG))
    assert in_ear(table) == [pytest.approx(0.64, abs=0.05)] * 2
    assert Trouble(Fault.PUBLIC_EARPIECE) in table.inputs
    table.earpieces["Ear"] = table.ear.append
    table.play(CARD)
    assert table.inputs[-1] == Trouble(Fault.PUBLIC_EARPIECE, over=True)


def test_an_earpiece_that_is_put_in_late_has_a_second_chance(table):
    table.earpieces["Ear"] = table.loudspeaker
    table.room.send(CARD)
    table.run(2)
    table.earpieces["Ear"] = table.ear.append
    table.play()
    assert len(in_ear(table)) == 3 and Trouble(Fault.PUBLIC_EARPIECE) not in table.inputs


def test_the_search_for_the_earpiece_passes_over_a_loudspeaker_without_a_fault(table):
    table.earpieces["Ear"] = table.loudspeaker
    table.play(Secret(LONG, "", Channel.EARPIECE, device="Ear"))
    assert max(in_ear(table)) < 1 and Trouble(Fault.PUBLIC_EARPIECE) not in table.inputs


@pytest.mark.parametrize("device", ["Ear", "Other", None])
def test_a_secret_without_its_earpiece_is_reported_each_time_and_never_played(table, device):
    del table.earpieces["Ear"]
    for _ in range(2):
        table.run(0.1)
        table.inputs.clear()
        assert not table.play(Secret("A sailboat.", "Ada", Channel.EARPIECE, device=device)).any()
        assert table.inputs == [Trouble(Fault.EARPIECE)]
    assert not table.ear


@pytest.mark.parametrize("channel", [Channel.PHONE, Channel.SCREEN, Channel.BOOKLET, Channel.OWN])
def test_other_channels_make_no_sound(table, channel):
    assert not table.play(Secret("A sailboat.", "Ada", channel, device="Ear")).any()
    assert not np.any(table.ear)


@pytest.mark.parametrize(("repeats", "spoken"), [(1, True), (4, False)])
def test_an_unhurried_line_waits_for_a_pause_but_not_for_ever(table, repeats, spoken):
    talk = speak("draw a long line along the lower edge and " * repeats)
    table.voices += list(talk)
    table.run(0.5)
    table.room.send(Say("Thirty seconds.", unhurried=True))
    table.run(len(talk) / RATE + 2)
    starts = [start for start, _ in sounds(table.play())]
    assert bool(starts) == spoken
    assert all(start > len(talk) / RATE for start in starts)


def test_a_kept_voice_is_replayed_and_otherwise_its_text_is_read(table, model_path):
    table.room.send(Expect(("always",), Speech.DESCRIPTION, keep_voice=True))
    table.voices += list(speak("a large circle"))
    table.run(3)
    [heard] = table.inputs
    replay, among = Replay(heard.start, heard.end, "A small square."), ["a large circle", "a small square"]
    assert "large circle" in transcribe(model_path, table.play(replay), among)
    table.reset()
    assert "small square" in transcribe(model_path, table.play(replay), among)


def test_a_trace_reaches_the_speaker_in_stereo(table):
    table.play(Trace((((0, 50), (0, 20)),)))
    left, right = np.abs(np.concatenate(table.speaker)).max(axis=0)
    assert left > 0.1 and right < 0.001


@pytest.mark.slow
def test_a_recording_is_the_clock_with_a_channel_for_each_microphone(options, tmp_path):
    yes, no = speak("yes"), speak("no")
    first, second = np.r_[silence(0.5), yes, silence(1), 0 * no], np.r_[silence(1.5), 0 * yes, no]
    soundfile.write(tmp_path / "two.wav", np.stack([first, second], axis=1), RATE)
    room = open_room(options("--audio", tmp_path / "two.wav", "--mute"), print)
    room.send(YES_NO)
    room.send(Say(LONG))
    inputs = [each for found in iter(room.receive, None) for each in found]
    room.close(finish=True)
    heard = [(each.text, each.source.channel) for each in inputs if isinstance(each, Utterance)]
    assert heard == [("yes", 0), ("no", 1)]
    assert inputs[-1] == Tick(len(first) / RATE)
    assert not any(each.host_speaking for each in inputs if isinstance(each, Tick))


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        (None, [(None, 0)]),
        (["USB:1", "USB:2"], [("USB", 1), ("USB", 2)]),
        ([":2", "default:1"], [(None, 2), (None, 1)]),
        (["hw:1", "hw:2,0:2"], [("hw:1", 0), ("hw:2,0", 2)]),
    ],
)
def test_naming_microphones(given, meant):
    assert microphones(given) == meant


@pytest.mark.parametrize("given", [["USB", "USB"], ["USB", "USB:1"], ["USB:0"], list("abcde")])
def test_microphones_that_make_no_sense(given):
    with pytest.raises(Problem):
        microphones(given)


def test_typed_play_loads_nothing_of_sound():
    check = (
        "import sys, voicehost.devices.sound.options; assert not {'numpy', 'sounddevice'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
