import numpy as np

from benchmarks import room
from tests.support.voices import speak
from voicehost.hearing.frames import FRAME
from voicehost.hearing.recognisers.filters import brightener


def frames(samples):
    return samples[: len(samples) // FRAME * FRAME].astype("float32").reshape(-1, FRAME)


def test_the_treble_is_raised_unless_it_hisses():
    voice = np.pad(room.levelled(speak("umbrella")), 6400)
    noise = room.synthetic_noise(len(voice), np.random.default_rng(0))

    def rise(noise_below):
        taps = brightener(frames(voice + noise * 10 ** ((room.VOICE_LEVEL - noise_below) / 20)))
        gains = np.abs(np.fft.rfft(taps))
        return 20 * np.log10(gains[32] / gains[4])  # from 500 to 4,000 Hz

    assert rise(40) > 5
    assert abs(rise(10)) < 0.1
