"""Proving that an earpiece is private: a chime is played in it, and the microphones must not hear it.

Names cannot prove this, since any output may be wired, mirrored or rerouted to a loudspeaker.
"""

from functools import cache

import numpy as np

from voicehost.core.samples import HEARING_RATE, PLAYING_RATE, Samples, frames
from voicehost.devices.sound.protocols import Output
from voicehost.voice.mixer import Clip

# In hertz. They leap about as no voice does, within what a Bluetooth headset carries.
NOTES = (750, 1750, 1000, 2375, 1312.5, 2812.5, 875, 2062.5)
NOTE = 0.08  # seconds
PEAK = 0.25  # as loud as the host's speech
LATEST = 1.0  # seconds by which a loudspeaker and the microphone may lag
PUTTING_IN = 3.0  # seconds before a second chime: the earpiece may still have been on the table
# A note is heard if it has so many times the power of the pitches beside it, and of its own pitch at
# other times. That is about where a listener starts to hear it.
_STANDS_OUT = 10.0
_ENOUGH = 5  # notes: a room swallows some pitches, and talk covers others
_WINDOW, _HOP = 1024, 256  # samples


@cache
def chime() -> Samples:
    time = np.arange(frames(NOTE)) / PLAYING_RATE
    envelope = np.minimum(1, np.minimum(time, NOTE - time) / 0.008)
    notes = [PEAK * envelope * np.sin(2 * np.pi * pitch * time) for pitch in NOTES]
    return np.concatenate(notes).astype(np.float32)[:, None]


def holds_chime(samples: Samples) -> bool:
    """Whether one microphone's sound has the notes in their rhythm. Reverberation and drift do not matter."""
    windows = np.lib.stride_tricks.sliding_window_view(samples, _WINDOW)[::_HOP]
    power = np.abs(np.fft.rfft(windows * np.hanning(_WINDOW))) ** 2
    step = round(NOTE * HEARING_RATE / _HOP)
    starts = len(power) - step * (len(NOTES) - 1)
    heard = np.zeros(starts, int)
    for index, pitch in enumerate(NOTES):
        place = round(pitch * _WINDOW / HEARING_RATE)
        beside = np.median(power[:, np.r_[place - 8 : place - 2, place + 3 : place + 9]], axis=1)
        stands_out = power[:, place] > _STANDS_OUT * np.maximum(beside, np.median(power[:, place]))
        heard += stands_out[index * step :][:starts]
    return bool(heard.max() >= _ENOUGH)


class Proof:
    """A trial of an output. It holds only until the output is opened again, perhaps as another device."""

    def __init__(self, output: Output, gain: float) -> None:
        self.private: bool | None = None  # None while it listens
        self._output, self._opening, self._gain = output, output.openings, np.float32(gain)
        self._last_chance = False
        self._heard: list[Samples] = []
        self._left = 0.0  # frames to listen for, once the chime has ended
        self._play(after=0.0)

    def is_of(self, output: Output) -> bool:
        return output is self._output and output.openings == self._opening

    def hear(self, samples: Samples) -> None:
        """Takes (frames, microphones) as they were recorded, with no echo cancelled."""
        self._heard.append(samples)
        self._left -= 0 if self._output.busy else len(samples)
        if self._left > 0:
            return
        overheard = any(map(holds_chime, np.concatenate(self._heard).T))
        if overheard and not self._last_chance:
            self._last_chance = True
            self._play(after=PUTTING_IN)
        else:
            self.private, self._heard = not overheard, []

    def _play(self, after: float) -> None:
        self._heard, self._left = [], LATEST * HEARING_RATE
        self._output.mixer.queue(Clip(chime() * self._gain), after)
        self._output.pump()
