"""A whole table in sound: synthetic players, the real recogniser and voice, and the real game loop."""

import numpy as np

from tests.support.table import CLASSIFY
from tests.support.voices import RATE, speak
from voicehost.app.loop import App
from voicehost.conversation import structure
from voicehost.conversation.host import Host
from voicehost.conversation.structure import World
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Tick
from voicehost.core.outputs import Event, Say
from voicehost.devices.sound.room import simulated_room
from voicehost.games.catalogue import GAMES
from voicehost.storage.decks.deck import built_in
from voicehost.storage.journal import Journal
from voicehost.storage.settings import Settings

ECHO, ECHO_DELAY = 0.5, round(0.06 * RATE)  # the speaker, as the microphones hear it
PAUSE = 0.5  # seconds that players leave after the host


class Evening:
    """`players(evening)` is a generator. Each value is sound to make, (frames, microphones); it goes on
    once that is made and the host has fallen silent."""

    channels = tuple(Channel)

    def __init__(self, model, home, players, microphones=1, deck=built_in, mute=False):
        self.microphones = microphones
        self.outputs = []
        self.speaker, self.earbud = [], []
        self._echo = np.zeros(ECHO_DELAY, "float32")
        self._hiss = np.random.default_rng(1)
        self._sound = np.zeros((0, microphones), "float32")
        self._players = players(self)
        self._now = self._busy_at = 0.0
        self.room = simulated_room(
            model,
            self._microphone,
            None if mute else self._play,
            microphones=microphones,
            earpieces={"earbud": lambda stereo: self.earbud.append(stereo.mean(axis=1))},
        )
        settings = Settings(home)
        world = World(
            GAMES,
            self.room.equipment,
            deck,
            built_in,
            self.room.lacks,
            seed=1,
            in_order=True,
            classify=CLASSIFY,
        )
        self.host = Host(structure.Evening(world, settings.preferences))
        self._app = App(self.host, self.room, [self], Journal(home, GAMES), settings)

    def run(self, begin):
        try:
            self._app.run(begin(self.host))
        finally:
            self.room.close(finish=False)
        return self

    def _play(self, stereo):
        self.speaker.append(stereo.mean(axis=1))
        self._echo = np.concatenate([self._echo, self.speaker[-1] * ECHO])

    def _microphone(self, count):
        if len(self._sound):
            self._busy_at = self._now
        elif self._now - self._busy_at > PAUSE:
            self._sound = next(self._players, None)
            if self._sound is None:
                return None
        block = self._hiss.normal(0, 3e-4, (count, self.microphones)).astype("float32")
        sound, self._sound = self._sound[:count], self._sound[count:]
        echo, self._echo = self._echo[:count], self._echo[count:]
        block[: len(sound)] += sound
        block[: len(echo)] += echo[:, None]
        return block

    def receive(self):
        return []

    def show(self, message, outputs):
        self.outputs += outputs
        if isinstance(message, Tick):
            self._now = message.now
            if message.host_speaking or message.speech_since is not None:
                self._busy_at = message.now

    def close(self):
        pass

    def voices(self, *utterances, leak=0.25):
        """Each is (text, voice, microphone, start), and leaks into the other microphones 12 dB down."""
        clips = [(speak(text, voice), at, round(start * RATE)) for text, voice, at, start in utterances]
        sound = np.zeros((max(start + len(clip) for clip, _, start in clips), self.microphones), "float32")
        for clip, at, start in clips:
            gains = [1 if microphone == at else leak for microphone in range(self.microphones)]
            sound[start : start + len(clip)] += np.outer(clip * 0.05 / clip.std(), gains)
        return sound

    def say(self, text, voice="slt", microphone=0):
        return self.voices((text, voice, microphone, 0))

    def events(self, kind):
        return [dict(it.fields) for it in self.outputs if isinstance(it, Event) and it.event == kind]

    @property
    def prompt(self):
        last = self.events("prompt")[-1]
        return last["expects"], last["player"]

    @property
    def transcript(self):
        return "\n".join(
            it.text if isinstance(it, Say) else f"> {it.fields['text']}"
            for it in self.outputs
            if isinstance(it, Say) or (isinstance(it, Event) and it.event == "heard")
        )
