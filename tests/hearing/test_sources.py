"""Phones as microphones. The voices are synthetic and the network simulated; the recogniser is real."""

import argparse
import math
import time

import numpy as np
import pytest
import soundfile
import soxr

from benchmarks import room, sources
from benchmarks.sources import BLOCK, hear, heard_at, phone
from tests.support.command import DECK, DRAW_THE_LINE, LISTEN_UP, run
from tests.support.voices import RATE, silence, speak
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Reading, Utterance, microphone
from voicehost.core.outputs import Say, Secret
from voicehost.core.remote import MOST_SOURCES
from voicehost.devices.sound.options import add_sound_options, open_room
from voicehost.devices.sound.remote import RemoteSound
from voicehost.hearing.frames import FRAME
from voicehost.hearing.leakage import Claim
from voicehost.hearing.listener import Listener
from voicehost.hearing.merge import Copy, Merger
from voicehost.hearing.remote import RemoteMicrophone
from voicehost.language.hints import Hints
from voicehost.language.understanding.phases import ANSWERING, RACE

pytestmark = pytest.mark.sampled
CUE = round(0.15 * RATE)  # samples, at most, of the chime that acknowledges an answer


@pytest.fixture(autouse=True)
def synthetic_rooms(monkeypatch):
    monkeypatch.setattr(room, "_recorded", lambda _: [])
    monkeypatch.setattr(sources, "NOISE", -35)


def voices(seconds, *calls):
    """Each call is a seat, a time and words."""
    laid = np.zeros((4, seconds * RATE), "float32")
    for seat, at, text in calls:
        said = room.levelled(speak(text, ("rms", "slt")[seat % 2]))
        laid[seat, round(at * RATE) :][: len(said)] += said
    return laid


def with_three_phones(model, laid, expect=ANSWERING, played=None):
    random = np.random.default_rng(0)
    return [
        one
        for one, _ in hear(Listener(model, Hints(expect)), heard_at(laid, 3, random, played), random, played)
    ]


def test_a_remark_is_one_utterance_and_belongs_to_the_nearest_phone_if_there_is_one(model):
    laid = voices(9, (1, 1, "umbrella"), (0, 3, "tractor"), (3, 5, "elephant"), (2, 7, "guitar"))
    heard = [(one.speaker, one.text) for one in with_three_phones(model, laid)]
    assert heard == [("1", "umbrella"), ("0", "tractor"), (None, "elephant"), ("2", "guitar")]


@pytest.mark.parametrize("seed", range(12))
def test_the_first_word_into_a_phone_is_heard_once_though_its_clock_is_not_yet_aligned(model, seed):
    random = np.random.default_rng(seed)
    channels = heard_at(voices(3, (1, 1, "cat")), 3, random)
    assert [one.speaker for one, _ in hear(Listener(model, Hints(ANSWERING)), channels, random)] == ["1"]


def copy(source, text, start, level, adrift=False):
    heard = Utterance(source, (Reading(text),), 0.9, start, start + 0.4)
    return Copy(heard, Claim(own=True, best=True, level=level, adrift=adrift), [], heard.end)


@pytest.mark.parametrize(("adrift", "speakers"), [(True, ["1"]), (False, ["1", "2"])])
def test_a_fainter_word_in_a_phone_is_its_owners_only_once_the_clocks_are_aligned(adrift, speakers):
    merger = Merger()
    merger.waiting += [copy(phone(1), "sandwich", 1, 100), copy(phone(2), "sand", 1.15, 10, adrift)]
    assert [it.heard.speaker for it in merger.release(3, [])] == speakers


@pytest.mark.parametrize(("level", "start", "once"), [(1, 1.5, True), (20, 1.5, False), (1, 2.2, False)])
def test_the_rooms_ringing_is_no_second_remark_but_a_reply_is(level, start, once):
    merger = Merger()
    merger.waiting += [copy(phone(1), "cloud", 1, 100), copy(microphone(), "wow", start, level)]
    assert len(merger.release(3, [])) == (1 if once else 2)


@pytest.mark.parametrize("first", [0, 1])
def test_whoever_began_first_is_known_despite_the_network(model, first):
    laid = voices(
        7, (2, 0.5, "are we all ready to draw the line"), (first, 4, "tractor"), (1 - first, 4.15, "banana")
    )
    race = sorted(with_three_phones(model, laid, RACE), key=lambda one: one.start)[-2:]
    assert [one.speaker for one in race] == [str(first), str(1 - first)]
    assert race[1].start - race[0].start == pytest.approx(0.15, abs=0.08)


@pytest.mark.slow
def test_of_two_who_say_the_same_word_the_second_does_not_start_with_the_firsts_leak(model):
    firsts = [it for seed in (2, 3) for it in sources.photo_finishes(model, np.random.default_rng(seed))]
    assert firsts.count(True) >= 22 and False not in firsts


@pytest.mark.slow
def test_the_hosts_voice_in_the_phones_does_nothing(model):
    played = voices(8, (0, 0.5, "Referee, pause. The card was a sailboat. Ben, what is your answer?"))[0]
    heard = with_three_phones(model, voices(8, (1, 6.5, "umbrella")), played=played)
    assert [(one.speaker, one.text) for one in heard] == [("1", "umbrella")]


def fed(listener, seconds, table=(), **sent):
    """The table hears its sound, and each phone sends its own for as long as that lasts."""
    hiss, found = np.random.default_rng(0).normal(0, 3e-4, (2, seconds * RATE)).astype("float32"), []
    hiss[0, : len(table)] += table
    for start in range(0, seconds * RATE, BLOCK):
        for name, samples in sent.items():
            if len(block := samples[start : start + BLOCK]):
                listener.feed_remote(phone(name).id, listener.now, block + hiss[1, start:][: len(block)])
        found += listener.feed(hiss[0, start : start + BLOCK])
    return [(one.speaker, one.text) for one in found]


def said(text):
    return np.concatenate([silence(0.3), room.levelled(speak(text, "rms")), silence(0.25)])


def test_phones_come_go_and_stall_and_the_table_is_always_heard(model):
    listener = Listener(model, Hints(ANSWERING))
    assert fed(listener, 2, said("tractor")) == [(None, "tractor")]
    listener.add(phone("ben"))
    listener.add(phone("stalled"))
    for held in ("guitar", "penguin"):  # nothing is sent between
        assert fed(listener, 3, said(held) / 4, ben=said(held)) == [("ben", held)]
    assert fed(listener, 2, said("banana")) == [(None, "banana")]
    fed(listener, 1, ben=said("helicopter"))
    listener.remove(phone("ben").id)
    listener.remove(phone("stalled").id)
    assert fed(listener, 2, said("elephant"), ben=said("elephant"))[-1] == (None, "elephant")


def test_a_flood_or_a_broken_stream_costs_only_its_own_phone():
    remote, block = RemoteSound(), np.zeros(RATE, "float32")
    assert not remote.add(phone(0), 1)
    assert [remote.add(phone(number), RATE) for number in range(MOST_SOURCES + 1)][-2:] == [True, False]
    for second in range(1000):
        remote.feed(phone(0).id, second, block)
    remote.feed(phone(1).id, float("nan"), block)
    remote.feed(phone(1).id, 0, np.tile(block, 3))
    remote.feed(phone(2).id, 0, block + np.inf)
    remote.feed("a stranger", 0, block)
    blocks = remote.take()[1]
    assert len(blocks) < 100
    assert {name for name, *_ in blocks} == {phone(0).id, phone(2).id}
    assert np.isfinite(blocks[-1][2]).all()


@pytest.mark.slow
def test_a_room_with_no_sound_device_hears_a_spare_phone_and_speaks_through_it(model_path):
    add_sound_options(parser := argparse.ArgumentParser())
    options = parser.parse_args(["--spare-phone", "--small", "--model", str(model_path)])
    sound, played, heard = open_room(options, print), [], []
    try:
        sound.remote.play_through(played.append)
        sound.remote.add(phone("ben"), 44100)
        sound.send(ANSWERING)
        sound.send(Secret("sailboat", "Ada", Channel.WHISPER))
        samples = soxr.resample(np.pad(said("umbrella"), (RATE, 60 * RATE)), RATE, 44100)
        began, sent = time.monotonic(), 0
        while not heard and (due := round((time.monotonic() - began) * 44100)) < len(samples):
            sound.remote.feed(phone("ben").id, sent / 44100, samples[sent:due])
            heard, sent = [one for one in sound.receive() if isinstance(one, Utterance)], due
        assert [(one.speaker, one.text) for one in heard] == [("ben", "umbrella")]
        assert sum(map(len, played)) <= CUE  # and so no secret
        sound.send(Say("Right."))
    finally:
        sound.close(finish=True)
    assert np.abs(np.concatenate(played)[CUE:]).max() > 0.1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (LISTEN_UP, ("ready", "finished", "a kite", "referee, score", "tractor")),
        (DRAW_THE_LINE, ("draw the line", "referee, score", "a kite", "blue")),
    ],
)
def test_a_stereo_recording_plays_as_mono_does(model_path, tmp_path, monkeypatch, game, lines):
    (tmp_path / "deck.csv").write_text(DECK)
    mono, events = np.concatenate([np.pad(said(text), RATE) for text in lines]), []
    for name, samples in (("mono", mono), ("stereo", np.stack([mono, 0.9 * mono], axis=1))):
        monkeypatch.setenv("VOICEHOST_HOME", str(tmp_path / name))
        soundfile.write(tmp_path / "table.wav", samples, RATE)
        options = ("--audio", tmp_path / "table.wav", "--deck", tmp_path / "deck.csv", "--model", model_path)
        events.append(run("play", *game, *options, "--small", "--mute", "--json", "--in-order", "--seed", 0))
    assert events[0].events == events[1].events
    assert any(events[0].scores.values())


def test_two_microphones_that_hear_the_same_give_one_utterance_and_name_neither(model):
    listener, mono = Listener(model, Hints(ANSWERING), 2), np.pad(said("tractor"), RATE)
    [heard] = listener.feed(np.stack([mono, np.roll(mono, 20)], axis=1))
    assert (heard.text, heard.source.channel) == ("tractor", None)


@pytest.mark.parametrize("seed", [0, 4, 7])
def test_jitter_never_sets_a_phones_clock_back(seed):
    """Each move puts the host's voice somewhere else in the phone's sound, past its echo canceller."""
    click = np.zeros(RATE, "float32")
    click[RATE // 2 : RATE // 2 + 8] = 1
    remote, clicks = RemoteMicrophone(0), []
    for arrival, at, block in sources.packets(np.tile(click, 150), 0, np.random.default_rng(seed)):
        now, before = math.ceil(arrival * 100), remote.end
        remote.receive(at, block, now * FRAME)
        remote.clean([(None, False)] * 200, now)
        clicks += [n for n, it in enumerate(remote.since(before), before) if it.samples.max() > 0.5]
    assert len(clicks) > 140
    assert np.diff(clicks).max() <= 101  # frames; a quicker block may still bring it forward


def test_a_phone_is_still_heard_when_the_network_slows_down_for_good():
    remote, tone = RemoteMicrophone(0), np.full(BLOCK, 0.1, "float32")
    for block in range(1000):
        now = 2 * block + (2 if block < 250 else 60)
        remote.receive(block * BLOCK / RATE, tone, now * FRAME)
        remote.clean([(None, False)] * 200, now)
    assert not any(it.missing for it in remote.since(remote.end - 100))


def test_a_guess_that_comes_late_is_acknowledged_after_a_shorter_pause(model):
    table, near = heard_at(voices(5, (0, 3, "umbrella")), 1, np.random.default_rng(0))

    def acknowledged(late):
        listener = Listener(model, Hints(ANSWERING))
        listener.add(phone(0))
        for at in range(0, len(table), BLOCK):
            sent = at - round(late * RATE) * (at > 2 * RATE)
            listener.feed_remote(phone(0).id, sent / RATE, near[sent : sent + BLOCK])
            listener.feed(table[at : at + BLOCK])
            if listener.attending():
                break
        return listener.now

    assert acknowledged(0.24) - acknowledged(0.04) == pytest.approx(0.2 - 0.05, abs=0.021)
