"""How often an output is refused as an earpiece, by how loud it is at the table's microphone.

python -m benchmarks.earpiece [TRIALS]

A level is that of the host's speech from the output, against a player's voice. The room's noise is
15 dB under that voice. In "talk", three synthetic voices speak at once and never stop.
"""

import sys

import numpy as np

from benchmarks import room
from voicehost.core.samples import HEARING_RATE, PLAYING_RATE, resample
from voicehost.devices.sound.privacy import LATEST, chime, holds_chime
from voicehost.voice.voice import Voice

LEVELS = (0, -10, -20, -25, -35, None)  # decibels; None is a private earpiece
TALK = "Have you got it in your ear yet? Pass me that pencil, I think mine is broken. Who goes after me?"


def recording(notes, random, *, talk):
    sound = np.pad(notes, (round(random.uniform(0.05, 0.5) * HEARING_RATE), round(LATEST * HEARING_RATE)))
    sound = room.reverberant(sound, (response := room.room(random)) / np.linalg.norm(response))
    sound += room.noise(len(sound), random) * 10 ** ((room.VOICE_LEVEL - 15) / 20)
    for voice in room.VOICES if talk else ():
        said = np.roll(room.speak(TALK, voice), random.integers(10 * HEARING_RATE))[: len(sound)]
        sound += room.levelled(room.reverberant(said, room.room(random)))
    return sound


def main(trials=200):
    voice = Voice()
    speech = resample(voice.render(TALK, 175).result()[:, 0], PLAYING_RATE, HEARING_RATE)
    voice.close()
    notes = resample(chime()[:, 0], PLAYING_RATE, HEARING_RATE) / room.speech_level(speech)
    print(f"Refused, of {trials}, with {room.conditions()}")
    for level in LEVELS:
        gain = 0 if level is None else 10 ** ((room.VOICE_LEVEL + level) / 20)
        random, refused = np.random.default_rng(0), {}
        for name, talk in (("quiet", False), ("talk", True)):
            heard = [holds_chime(recording(notes * gain, random, talk=talk)) for _ in range(2 * trials)]
            refused[name] = int(np.reshape(heard, (trials, 2)).all(axis=1).sum())  # it has two chances
        print("private" if level is None else f"{level} dB", refused)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
