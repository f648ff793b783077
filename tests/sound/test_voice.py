import itertools
import os
import threading
import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.listening import transcribe
from voicehost.core.inputs import Utterance
from voicehost.core.outputs import Earcon
from voicehost.core.problem import Problem
from voicehost.core.samples import PLAYING_RATE, resample
from voicehost.devices.sound.lockstep import recording
from voicehost.devices.sound.room import simulated_room
from voicehost.language.understanding.phases import ANSWERING, DESCRIBING, RACE
from voicehost.voice import voice as voices
from voicehost.voice.earcons import earcon
from voicehost.voice.piper import find_voice, stretch
from voicehost.voice.text import LONGEST, plain, sentences
from voicehost.voice.trace import trace
from voicehost.voice.voice import Voice


@pytest.fixture(scope="module")
def voice():
    voice = Voice()
    yield voice
    voice.close()


def pitch(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * PLAYING_RATE / len(samples)


def test_rates_are_words_a_minute_within_bounds(voice):
    text = "The leader describes a hidden picture in geometric terms and the artists draw what they hear"
    seconds = {rate: len(voice.render(text, rate).result()) / PLAYING_RATE for rate in (1, 120, 450, 9999)}
    for rate in (120, 450):
        assert 16 / seconds[rate] * 60 == pytest.approx(rate, rel=0.25)
    assert seconds[1] == pytest.approx(seconds[120], rel=0.05)
    assert seconds[9999] == pytest.approx(seconds[450], rel=0.05)


@pytest.mark.parametrize("name", ["\x01450S Ada", "<silence msec='1'/>Ada", "Ada\0", "[[Ada]]", "\ud800Ada"])
def test_a_name_cannot_command_or_cut_off_the_engine(voice, name):
    usual = len(voice.render("Ada gets one point and leads next", 175).result())
    assert len(voice.render(f"{name} gets one point and leads next", 175).result()) > 0.9 * usual


@given(st.text(st.characters() | st.sampled_from("<[]>\x01. ")))
def test_any_text_becomes_short_plain_pieces(text):
    for piece in sentences(text * 20, clauses=True):
        assert len(piece) <= LONGEST and piece.isprintable() and not set(piece) & set("<>[]")


def test_no_sentence_is_lost_in_a_rush(voice):
    rendered = [voice.render("Right.", 175) for _ in range(100)]
    lengths = [len(each.result()) for each in rendered]
    assert min(lengths) > 0.8 * max(lengths) > 0


def test_sentences():
    assert sentences("Dr. Who gets 1.5. Right! ... Cleo?") == ["Dr. Who gets 1.5.", "Right!", "Cleo?"]
    assert plain("Zoë\u200b\n  ＜b＞") == "Zoë b"


def test_a_missing_engine_is_told_and_never_waited_for(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise RuntimeError('no espeak')")
    monkeypatch.syspath_prepend(tmp_path)
    voice = Voice()
    assert not voice.works.result()
    assert not len(voice.render("Hello.", 175).result())
    voice.close()


def test_earcons_differ_and_do_not_click():
    clips = {name: earcon(name).samples[:, 0] for name in Earcon}
    for samples in clips.values():
        assert abs(samples[0]) < 0.01 and abs(samples[-1]) < 0.01 and np.abs(samples).max() <= 1
    shapes = [np.pad(samples, (0, 2 * PLAYING_RATE - len(samples))) for samples in clips.values()]
    for one, other in itertools.combinations(shapes, 2):
        assert abs(one @ other) < 0.7 * np.linalg.norm(one) * np.linalg.norm(other)
    by_peak = sorted(clips, key=lambda name: np.abs(clips[name]).max())
    assert (by_peak[0], by_peak[-1]) == (Earcon.TICK, Earcon.UNCOVER)


@pytest.mark.parametrize("listen", [ANSWERING, DESCRIBING, RACE])
@pytest.mark.sampled
def test_ticking_is_not_speech_even_with_no_echo_cancelling(model_path, listen):
    tick = resample(earcon(Earcon.TICK).samples[:, 0], PLAYING_RATE, 16000)
    ticking = np.tile(np.pad(tick, (8000 - len(tick), 0)), 10)
    hiss = np.random.default_rng(0).normal(0, 0.001, len(ticking))
    room = simulated_room(model_path, recording([(ticking + hiss).astype("float32")]))
    room.send(listen)
    assert not [each for found in iter(room.receive, None) for each in found if isinstance(each, Utterance)]


def test_a_trace_rises_as_it_goes_up_and_pans_as_it_goes_across():
    sound = trace([[(0, 100), (100, 0)]])
    sound = sound[: np.flatnonzero(sound.any(axis=1))[-1]]
    first, last = sound[:4800], sound[-4800:]
    assert pitch(last[:, 1]) == pytest.approx(3.7 * pitch(first[:, 0]), rel=0.1)
    assert first[:, 0].std() > 5 * first[:, 1].std() and last[:, 1].std() > 5 * last[:, 0].std()


def test_a_trace_takes_dots_and_is_bounded():
    assert trace([[(5, 5)], []]).any()
    assert len(trace([[(0, 0), (1e9, float("nan"))]] * 300)) <= 20.1 * PLAYING_RATE


@pytest.mark.parametrize("factor", [0.5, 1.4])
def test_stretching_keeps_the_pitch(factor):
    tone = np.sin(2 * np.pi * 200 * np.arange(PLAYING_RATE) / PLAYING_RATE).astype("float32")
    stretched = stretch(tone, factor, PLAYING_RATE)
    assert len(stretched) == factor * PLAYING_RATE
    assert pitch(stretched) == pytest.approx(200, abs=3)


def test_a_piper_voice_that_will_not_load_leaves_the_system_voice(tmp_path):
    voice = Voice()
    voice.prefer(tmp_path / "broken.onnx")
    assert not voice.works.result()
    assert voice.render("Hello.", 175).result().any()
    voice.close()


@pytest.mark.parametrize("name", ["john", "../x", "~nobody-at-all/x", "x" * 5000])
def test_a_voice_that_is_neither_a_name_nor_a_folder(name):
    with pytest.raises(Problem, match=r"no voice|needs Piper"):
        find_voice(name, print)


@pytest.mark.skipif(
    "VOICEHOST_TEST_VOICE" not in os.environ, reason="VOICEHOST_TEST_VOICE names no Piper voice"
)
def test_piper_speaks_remembers_only_public_lines_and_forgets_the_oldest(model_path, monkeypatch):
    voice = Voice()
    voice.prefer(find_voice(os.environ["VOICEHOST_TEST_VOICE"], print))
    assert voice.works.result()
    said = voice.render("Everybody gets two points.", 175).result()
    assert "two points" in transcribe(model_path, resample(said[:, 0], PLAYING_RATE, 16000))

    def recalled(text, before):
        # Piper never renders a line the same way twice.
        return np.allclose(voice.render(text, 175).result()[:9000], before[:9000], atol=1e-3)

    assert recalled("Everybody gets two points.", said)
    secret = voice.render("A sailboat.", 175, secret=True).result()
    assert not recalled("A sailboat.", secret)
    monkeypatch.setattr(voices, "CACHE_BYTES", 2 * len(said))
    voice.render("Next.", 175).result()
    assert not recalled("Everybody gets two points.", said)
    voice.close()


def test_closing_waits_for_the_sentence_in_hand(monkeypatch):
    """Left in the resampler at exit, the voice's thread would abort the process."""
    inside, steps = threading.Event(), []

    def slowly(*arguments):
        inside.set()
        time.sleep(0.5)
        steps.append("resampled")
        return resample(*arguments)

    monkeypatch.setattr(voices, "resample", slowly)
    voice = Voice()
    assert inside.wait(60)
    voice.close()
    assert steps == ["resampled"]
