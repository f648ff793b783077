"""The host's cues, synthesised. Each differs from the rest in rhythm or direction, not in pitch alone."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from voicehost.core.outputs import Earcon
from voicehost.core.samples import PLAYING_RATE, frames
from voicehost.voice.mixer import Clip

# A timbre is its partials: the multiple of the note's frequency, and the strength.
Timbre = tuple[tuple[float, float], ...]
PURE: Timbre = ((1, 1),)
WOOD: Timbre = ((1, 1), (4, 0.2))
CHIME: Timbre = ((1, 1), (2, 0.35), (3, 0.12))
REED: Timbre = ((1, 1), (2, 0.3), (3, 0.55), (5, 0.25), (7, 0.1))
BRASS: Timbre = ((1, 1), (2, 0.7), (3, 0.45), (4, 0.25), (5, 0.12))
BELL: Timbre = ((1, 1), (2.0, 0.5), (2.76, 0.45), (4.07, 0.2), (5.4, 0.12))


@dataclass(frozen=True)
class Figure:
    timbre: Timbre
    notes: tuple[tuple[float, int], ...]  # when each is struck, in seconds, and its MIDI number
    ring: float  # seconds for a note to die away
    peak: float
    clear: float = 0.08  # seconds after the last note from which speech may start over it


FIGURES = {
    Earcon.HEARD: Figure(WOOD, ((0, 81),), 0.09, 0.35, clear=0.05),
    Earcon.LISTENING: Figure(PURE, ((0, 79), (0.06, 86)), 0.08, 0.3),
    Earcon.RIGHT: Figure(CHIME, ((0, 79), (0.05, 84), (0.1, 88)), 0.4, 0.55, clear=0.06),
    Earcon.WRONG: Figure(REED, ((0, 58), (0.09, 53)), 0.25, 0.5, clear=0.07),
    Earcon.THING: Figure(BELL, ((0, 88),), 0.35, 0.35),
    Earcon.PENALTY: Figure(REED, ((0, 50), (0.12, 50), (0.24, 50)), 0.15, 0.55),
    Earcon.START: Figure(BRASS, ((0, 67), (0.14, 67), (0.28, 79)), 0.3, 0.6),
    # Too short to be a syllable, and above the pitch of any voice.
    Earcon.TICK: Figure(PURE, ((0, 98),), 0.025, 0.1, clear=0.025),
    Earcon.SIXTY: Figure(CHIME, ((0, 72),), 0.6, 0.45),
    Earcon.THIRTY: Figure(CHIME, ((0, 76), (0.2, 76)), 0.35, 0.45),
    Earcon.TEN: Figure(CHIME, ((0, 83), (0.12, 83), (0.24, 83)), 0.2, 0.5),
    Earcon.BELL: Figure(BELL, ((0, 81), (0.16, 81), (0.32, 81)), 1.0, 0.8, clear=0.4),
    Earcon.UNCOVER: Figure(BRASS, ((0, 84), (0.2, 76), (0.4, 84), (0.6, 76)), 0.6, 0.98, clear=0.5),
    Earcon.FANFARE: Figure(
        BRASS,
        ((0, 67), (0.13, 72), (0.26, 76), (0.39, 79), (0.65, 76), (0.78, 79), (0.78, 84)),
        0.7,
        0.7,
        0.4,
    ),
    Earcon.WAKE: Figure(WOOD, ((0, 64), (0.1, 71), (0.2, 76)), 0.3, 0.45),
    Earcon.SLEEP: Figure(WOOD, ((0, 76), (0.16, 71), (0.32, 64)), 0.45, 0.4),
}


@cache
def earcon(name: Earcon) -> Clip:
    figure = FIGURES[name]
    time = np.arange(frames(figure.ring)) / PLAYING_RATE
    envelope = np.minimum(1, time / 0.003) * (1 - time / figure.ring)
    last = figure.notes[-1][0]
    sound = np.zeros(frames(last) + len(time))
    for start, note in figure.notes:
        pitch = 440 * 2 ** ((note - 69) / 12)
        for multiple, strength in figure.timbre:
            decay = np.exp(-(2 + multiple / 2) * time / figure.ring)  # high partials die first
            wave = np.sin(2 * np.pi * pitch * multiple * time)
            sound[frames(start) :][: len(time)] += strength * envelope * decay * wave
    samples = (sound * figure.peak / np.abs(sound).max()).astype(np.float32)[:, None]
    return Clip(samples, hold=frames(last + figure.clear), lasting=name is Earcon.UNCOVER)
