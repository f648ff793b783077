import numpy as np
import pytest
import soundfile

from tests.support.voices import silence, speak
from voicehost.core.problem import Problem
from voicehost.core.samples import Downsampler
from voicehost.devices.audio.dead_microphone import ZeroWatch
from voicehost.devices.audio.files import read_sound
from voicehost.devices.audio.timeline import SLACK, Track, align


def tone(pitch, rate, seconds=1.5):
    return (0.5 * np.sin(2 * np.pi * pitch * np.arange(round(rate * seconds)) / rate)).astype("float32")


@pytest.mark.parametrize(
    ("name", "rate"), [("a.wav", 8000), ("a.flac", 44100), ("a.ogg", 48000), ("é.aiff", 16000)]
)
def test_any_file_is_read_at_the_rate_of_hearing(tmp_path, name, rate):
    soundfile.write(tmp_path / name, np.stack([tone(440, rate), 0 * tone(440, rate)], axis=1), rate)
    samples = read_sound(tmp_path / name)
    assert samples.shape == (24000, 2) and samples.dtype == np.float32
    assert np.abs(samples[:, 0] - tone(440, 16000))[500:-500].max() < 0.05


def test_empty_and_wild_files(tmp_path):
    soundfile.write(tmp_path / "empty.wav", np.zeros(0), 44100)
    assert read_sound(tmp_path / "empty.wav").shape == (0, 1)
    soundfile.write(tmp_path / "wild.wav", np.array([np.nan, np.inf, -9]), 16000, "FLOAT")
    assert read_sound(tmp_path / "wild.wav").ravel().tolist() == [0, 1, -1]


@pytest.mark.parametrize("name", ["missing.wav", ".", "text.wav", "slow.wav", "torn.flac"])
def test_a_file_that_cannot_be_heard(tmp_path, name):
    (tmp_path / "text.wav").write_text("not sound")
    soundfile.write(tmp_path / "slow.wav", np.zeros(100), 1)
    soundfile.write(tmp_path / "torn.flac", np.random.default_rng(0).normal(0, 0.1, 64000), 16000)
    (tmp_path / "torn.flac").write_bytes((tmp_path / "torn.flac").read_bytes()[:50000])
    with pytest.raises(Problem, match="sound file"):
        read_sound(tmp_path / name)


@pytest.mark.parametrize("rate", [44100, 48000, 96000])
@pytest.mark.parametrize(("pitch", "level"), [(3000, 0.5), (11000, 0)])
def test_downsampling_keeps_speech_and_lets_nothing_fold_into_it(rate, pitch, level):
    downsample = Downsampler(rate, 1)
    samples = np.concatenate([downsample(block) for block in np.array_split(tone(pitch, rate)[:, None], 77)])
    assert len(samples) == pytest.approx(24000, abs=400)
    assert samples[500:].std() * 2**0.5 == pytest.approx(level, abs=0.01)


@pytest.mark.parametrize(("drift", "error"), [(1.0, 16), (1.003, SLACK + 100)])
def test_two_devices_stay_side_by_side_despite_jitter_drift_and_a_dropout(drift, error):
    """Each device records the true time, so a difference between them is a misalignment."""
    late = np.random.default_rng(0).exponential(0.005, (3000, 2))
    tracks, position, gaps = [Track(1), Track(1)], 0, []
    for number in range(3000):
        for which, (track, pace) in enumerate(zip(tracks, (1, drift), strict=True)):
            if not (which == 0 and 1000 <= number < 1010):
                frames = (number * 320 + np.arange(320, dtype="float32")[:, None]) * pace
                track.add(frames, frames[0, 0] / 16000 + (late[number, which] if number else 0))
        align(tracks)
        end = max(position, min(track.end for track in tracks))
        one, other = (track.take(position, end)[:, 0] for track in tracks)
        position = end
        if not 1000 <= number < 1120:
            gaps += list(np.abs(one - other)[(one > 0) & (other > 0)])
    assert max(gaps) <= error
    assert position == pytest.approx(60 * 16000, abs=800)


HISS = np.random.default_rng(0).normal(0, 0.001, 32000).astype("float32")


@pytest.mark.parametrize(
    ("before", "fine", "dead"),
    [
        (lambda: HISS, 2, 4),
        (lambda: silence(0), 7, 9),
        (lambda: speak("a large circle in the middle"), 125, 160),
    ],
    ids=["hissing", "denied", "gated"],
)
def test_how_long_zeros_may_last(before, fine, dead):
    watch = ZeroWatch()
    for samples in (before(), silence(fine)):
        watch.feed(samples, host_speaking=False)
    watch.feed(silence(60), host_speaking=True)
    assert not watch.dead
    watch.feed(silence(dead - fine), host_speaking=False)
    assert watch.dead
    watch.feed(HISS[:320], host_speaking=False)
    assert not watch.dead
