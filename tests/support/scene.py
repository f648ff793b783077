"""A few seconds at a table, on one time line, heard through the real recogniser."""

import numpy as np
import soxr

from benchmarks import room
from tests.support.voices import RATE, speak
from voicehost.core.inputs import Trouble, Utterance
from voicehost.core.samples import PLAYING_RATE
from voicehost.hearing.listener import Listener
from voicehost.language.hints import Hints
from voicehost.voice.earcons import earcon

HOST = "awb"  # no player has this voice in a scene with the host
LEAK = 0.25  # 12 dB down


class Scene:
    """Each method that adds a sound returns the time at which it ends."""

    def __init__(self, seconds, microphones=1):
        self.voices = np.zeros((microphones, round(seconds * RATE)), "float32")
        self.played = np.zeros(self.voices.shape[1], "float32")
        self.speaking = np.zeros(len(self.played), bool)
        self.echo = np.zeros_like(self.played)

    def add(self, at, samples, microphone=0):
        self.voices[microphone, round(at * RATE) :][: len(samples)] += samples
        return at + len(samples) / RATE

    def say(self, at, text, voice="rms", microphone=0, louder=0):
        return self.add(at, room.levelled(speak(text, voice), room.VOICE_LEVEL + louder), microphone)

    def host(self, at, text):
        samples = room.levelled(speak(text, HOST), room.VOICE_LEVEL + 10)
        self.speaking[round(at * RATE) :][: len(samples)] = True
        return self._play(at, samples)

    def cue(self, at, name):
        return self._play(at, soxr.resample(earcon(name).samples[:, 0], PLAYING_RATE, RATE))

    def _play(self, at, samples):
        self.played[round(at * RATE) :][: len(samples)] += samples
        return at + len(samples) / RATE

    def feed_back(self, late, since=0.0, gain=1.0):
        """From `since` on, the speaker reaches the microphone through a room, 10 dB above the players."""
        delayed = np.pad(self.played, (round(late * RATE), 0))[: len(self.played)]
        echo = gain * room.reverberant(delayed, room.synthetic_room(np.random.default_rng(3)))
        self.echo[round(since * RATE) :] = echo[round(since * RATE) :]

    def samples(self, noise_below=25):
        random = np.random.default_rng(0)
        neighbours = np.roll(self.voices.sum(axis=0) - self.voices, 50, axis=1)
        noise = np.array([room.synthetic_noise(len(self.played), random) for _ in self.voices])
        noise *= 10 ** ((room.VOICE_LEVEL - noise_below) / 20)
        return np.clip(self.voices + LEAK * neighbours + self.echo + noise, -1, 1).T.astype("float32")

    def hear(self, model, listen, block=320, then=None, noise_below=25):
        """Sets `troubles`, `stops` and `delivered` too. `then` is a time and the Expect from then on."""
        self.hearing = hearing = Listener(model, Hints(listen), len(self.voices))
        samples, found, self.stops, self.delivered = self.samples(noise_below), [], [], []
        for start in range(0, len(samples), block):
            if then and start <= then[0] * RATE < start + block:
                hearing.listen(Hints(then[1]))
            span = slice(start, start + block)
            news = hearing.feed(samples[span], self.played[span], self.speaking[start])
            found += news
            self.delivered += [hearing.now for one in news if isinstance(one, Utterance)]
            if hearing.interrupted():
                self.stops.append(hearing.now)
        found += hearing.flush()
        self.troubles = [one for one in found if isinstance(one, Trouble)]
        return [one for one in found if isinstance(one, Utterance)]


def texts(heard):
    return [one.text for one in heard]
