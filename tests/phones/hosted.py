"""The real game loop and server on loopback, in a thread, with a room that the test speaks or types into."""

import queue
import threading
import time
from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from tests.support.voices import silence, speak
from voicehost.app.loop import App
from voicehost.conversation import structure
from voicehost.conversation.host import Host
from voicehost.conversation.pages import pages_of
from voicehost.conversation.structure import World
from voicehost.core.card import Deck
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.house import HouseRules
from voicehost.core.inputs import Tick, typed
from voicehost.core.outputs import Event, Say
from voicehost.core.table import Player, Table, Team
from voicehost.core.touches import Action, Touched
from voicehost.devices.sound.lockstep import BLOCK, recording
from voicehost.devices.sound.room import simulated_room
from voicehost.games.catalogue import GAMES
from voicehost.phones.opening import serve_phones
from voicehost.storage.decks.deck import built_in
from voicehost.storage.journal import Journal
from voicehost.storage.settings import Settings

PATIENCE = 60  # seconds; nothing is timed


def cards(game, *answers):
    """Built-in cards, on either side."""
    deck = {card.answer: card for card in built_in(game).cards}
    return tuple(replace(deck[answer], side=None) for answer in answers)


def table(game, *names, teams=None, by_ear=(), **rules):
    teams = tuple(Team(*team) for team in (teams or {}).items())
    names = names or [name for team in teams for name in team.players]
    players = tuple(Player(name, channel=Channel.WHISPER, by_ear=name in by_ear) for name in names)
    house = HouseRules().changed({name.replace("_", "-"): value for name, value in rules.items()})
    return Table(game, players, teams, house)


def eventually(holds):
    give_up = time.monotonic() + PATIENCE
    while not (value := holds()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.01)
    return value


class Hosted:
    """With a `model`, speech goes through the real recogniser. The clock moves only while someone speaks."""

    def __init__(self, home, deck, begin, model=None, voice=True, remote=None, spare=False):
        self.remote = remote
        self.outputs = []
        self._jobs = queue.SimpleQueue()
        self._now, self._job, self._microphone = 0.0, None, None
        self._ears = model and simulated_room(model, lambda count: self._microphone(count))
        self.phones = serve_phones(home, print, address="127.0.0.1", port=0, remote=remote, spare=spare)
        settings = Settings(home)
        equipment = Equipment(voice=voice, microphones=int(voice), phones=True)
        world = World(
            GAMES, equipment, lambda _: Deck("", deck), built_in, lambda _: frozenset(), 1, in_order=True
        )
        evening = structure.Evening(world, settings.preferences)
        self.host = Host(evening, [self.phones.service(evening)])
        opening = self.host.play(begin) if isinstance(begin, Table) else begin(self.host)
        app = App(self.host, self, [_Listener(self.outputs), self.phones], Journal(home, GAMES), settings)
        self._thread = threading.Thread(target=app.run, args=(opening,), daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._jobs.put(None)
        self._thread.join(PATIENCE)
        self.phones.close()
        if self._ears:
            self._ears.close(finish=False)

    def receive(self):
        if self._job is None:
            try:
                self._job = self._jobs.get(timeout=0.01)
            except queue.Empty:
                return [Tick(self._now)]
            if self._job is None:
                return None
        moments, done = self._job
        if (moment := next(moments, None)) is None:
            self._job = None
            done.set_result(None)
            return [Tick(self._now)]
        self._now = moment[-1].now
        return moment

    def send(self, sound):
        if self._ears:
            self._ears.send(sound)

    def _do(self, moments):
        done = Future()
        self._jobs.put((iter(moments), done))
        done.result(PATIENCE)

    def type(self, *lines):
        self._do([typed(text, self._now), Tick(self._now)] for text in lines)

    def touch(self, phone, action, **details):
        """As a phone with no browser would."""
        sheet = pages_of(self.host.evening.activity, self.phones._keeper).sheet
        self._do([[Touched(phone, Action(action), sheet=sheet, **details), Tick(self._now)]])
        return self

    def tap(self, phone, *cells):
        for cell in cells:
            self.touch(phone, "tap", cell=cell)

    def play_out(self):
        """The rest of a game of Listen Up!, with no points."""
        while not self.state.over:
            leader, artists = self.state.leader, self.state.artists
            self.type(f"{leader}: ready", f"{leader}: finished", *(f"{name}: pass" for name in artists))

    def wait(self, seconds):
        self._do([Tick(self._now + 1)] for _ in range(seconds))

    def say(self, text, voice="rms"):
        clip = speak(text, voice)
        sound = np.concatenate([silence(0.3), clip * 0.05 / clip.std(), silence(1.2)])
        sound += np.random.default_rng(1).normal(0, 3e-4, len(sound)).astype("float32")
        self._microphone = recording([sound])
        self._do(self._ears.receive() for _ in range(len(sound) // BLOCK))

    @property
    def said(self):
        return " ".join(it.text for it in self.outputs if isinstance(it, Say))

    def events(self, kind):
        return [dict(it.fields) for it in self.outputs if isinstance(it, Event) and it.event == kind]

    @property
    def state(self):
        return self.host.evening.activity.state


class Wiretap:
    """Stands where the room's ears would, and notes what the phones send."""

    def __init__(self):
        self.fed, self.play, self.rate = [], None, None
        self._sources = {}

    @property
    def owners(self):
        return list(self._sources.values())

    def add(self, source, rate):
        self._sources[source.id], self.rate = source.owner, rate
        return True

    def feed(self, source_id, time, samples):
        self.fed.append((self._sources[source_id], time, samples))

    def remove(self, source_id):
        del self._sources[source_id]

    def play_through(self, play):
        self.play = play


class _Listener:
    channels = ()

    def __init__(self, outputs):
        self._outputs = outputs

    def receive(self):
        return []

    def show(self, message, outputs):
        self._outputs += outputs
