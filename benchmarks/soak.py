"""Hours of games on one smart speaker, faster than real time: does it grow, or slow down?

    python -m benchmarks.soak [--hours 8]

Synthetic players (flite) talk in a noisy room that also carries the host's voice. They go through the real
recogniser, dialogue, voice, saved games and log, in lockstep. Linux only: memory is read from /proc.
"""

import argparse
import contextlib
import os
import random
import sys
import tempfile
import time
from array import array
from functools import cache
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from benchmarks import room
from voicehost.app.commands.serve import Log
from voicehost.app.loop import App
from voicehost.conversation import structure
from voicehost.conversation.flows import nothing
from voicehost.conversation.game import Game
from voicehost.conversation.host import Host
from voicehost.conversation.lobby import Lobby
from voicehost.conversation.standby import Standby, Waiting
from voicehost.conversation.structure import World
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Utterance
from voicehost.core.outputs import Event, Say
from voicehost.core.preferences import Preferences, Presets
from voicehost.core.table import Player, Table
from voicehost.devices.sound.room import simulated_room
from voicehost.games.catalogue import GAMES
from voicehost.hearing.recognisers.vosk_download import find_model
from voicehost.language.words.numbers import spoken
from voicehost.storage.decks.deck import built_in
from voicehost.storage.journal import Journal
from voicehost.storage.settings import Settings

SENTENCES = (Path(__file__).parent / "sentences" / "legal.txt").read_text("utf-8").splitlines()
PLAYERS = tuple(map(Player, ("Anna", "Ben", "Clare", "Dan")))
WISHES = Presets(Channel.WHISPER, {"side": "pink", "advanced": "off", "take-turns": "off"})
NOISE = 10 ** ((room.VOICE_LEVEL - 25) / 20)
ECHO = 0.2


LISTEN_UP, DRAW_THE_LINE = GAMES.ids


class Players:
    """They look at the host's state to choose their next words, but reach it only by sound."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.games = 0

    def next(self, host):
        """Seconds of thinking or drawing, and the words that follow."""
        activity, question = host.evening.activity, host.evening.question
        if isinstance(activity, Waiting):
            return 60, f"referee, let's play {('listen up', 'draw the line')[self.games % 2]}"
        if question:
            return 1, self._reply(question.ask, isinstance(activity, Lobby))
        if not isinstance(activity, Game) or host.evening.pause:
            return 1, "referee, resume"
        if activity.state.over:
            return 2, "we're done"
        if self.dice.random() < 0.04:
            return 2, self.dice.choice(("referee, what's the score", "referee, whose turn is it"))
        wrong = self.dice.choice(activity.cards).answer
        guess = activity.card.answer if self.dice.random() < 0.6 else wrong
        play = self._listen_up if host.evening.table.game == LISTEN_UP else self._draw_the_line
        return play(activity.state, guess)

    def _reply(self, question, setting_up):
        if "choose-game" in question.contexts:
            return "listen up"
        if question.expects == "yes-no":
            return "yes" if setting_up or self.dice.random() < 0.5 else "no"
        return self.dice.choice(("nobody", "red")) if question.expects == "who" else "let the table decide"

    def _listen_up(self, state, guess):
        if state.phase == "ready":
            return (10, "I'm ready") if state.seen else (3, "my card")
        if state.phase == "describing":
            return 8, "finished" if self.dice.random() < 0.15 else self.dice.choice(SENTENCES)
        return 2, "nobody" if state.revealed else guess

    def _draw_the_line(self, state, guess):
        if state.phase == "preparing":
            return (90, "draw the line") if state.word.seen else (3, "my word")
        team = self.dice.choice(state.standing)
        if self.dice.random() < 0.15:
            return 4, f"{team} guesses {guess}"
        return 6, f"{team} {spoken(len(state.numbers(team)) % 20 + 1)}"


class Air:
    """The room's sound. No clip is kept, so the only memory that can grow is the host's."""

    def __init__(self, seed, seconds):
        self.players, self.host, self.host_speaking = Players(seed), None, False
        self.frames, self._last = 0, seconds * room.RATE
        random = np.random.default_rng(seed)
        self._noise = room.synthetic_noise(30 * room.RATE, random) * np.float32(NOISE)
        self._response = room.synthetic_room(random)
        self._echo = np.zeros(320, np.float32)
        self._speech = self._noise[:0]
        self._quiet = 0.0
        self._plan = None

    def microphone(self, count):
        if self.frames >= self._last:
            return None
        self._quiet = 0.0 if self.host_speaking or len(self._speech) else self._quiet + count / room.RATE
        if self._quiet < 1.5:
            self._plan = None
        elif self._plan is None:
            self._plan = self.players.next(self.host)
        elif self._quiet > self._plan[0]:
            said = room.speak.__wrapped__(self._plan[1], self.players.dice.choice(room.VOICES))
            self._speech = room.levelled(room.reverberant(np.pad(said, (0, 4000)), self._response))
        start = self.frames % len(self._noise)
        block = self._noise[start : start + count] + self._echo
        part, self._speech = self._speech[:count], self._speech[count:]
        block[: len(part)] += part
        self.frames += count
        return block

    def speaker(self, block):
        self._echo = block.mean(axis=1) * np.float32(ECHO)


def megabytes(pid="self"):
    """Resident memory of a process and its children."""
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for task in tasks for child in task.read_text().split()]
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20 + sum(map(megabytes, children))


def kilobytes(*paths):
    return sum(path.stat().st_size for path in paths) / 1024


class Meter:
    channels = ()

    """A seat that only takes notes. A reply's time is processor time, which other load hardly changes."""

    def __init__(self, air, home):
        self._air, self._home = air, home
        self.replies = array("d")  # hours into the run and seconds taken, by turns
        self.memory = []  # after each game
        self._before = time.thread_time()

    def receive(self):
        return []

    def show(self, message, outputs):
        hours = self._air.frames / room.RATE / 3600
        if isinstance(message, Utterance) and any(isinstance(it, Say) for it in outputs):
            self.replies.extend((hours, time.thread_time() - self._before))
        if any(isinstance(it, Event) and it.event == "game_over" for it in outputs):
            self._air.players.games += 1
            self.memory.append(megabytes())
            saved = kilobytes(*self._home.glob("games/*"))
            print(f"{hours:5.2f} h: {self.memory[-1]:.1f} MB, {saved:.0f} KB of games", file=sys.stderr)
        if not isinstance(message, Utterance):
            self._air.host_speaking = getattr(message, "host_speaking", False)
            self._before = time.thread_time()

    def close(self):
        pass


def soak(hours, seed, home):
    air = Air(seed, hours * 3600)
    meter, journal, settings = Meter(air, home), Journal(home, GAMES), Settings(home)
    sound = simulated_room(find_model(None, print), air.microphone, air.speaker)
    decks = cache(built_in)
    for game in (LISTEN_UP, DRAW_THE_LINE):
        decks(game)
    world = World(GAMES, sound.equipment, decks, decks, sound.lacks, seed, presets=WISHES)
    evening = structure.Evening(world, Preferences(last_table=Table(LISTEN_UP, PLAYERS)))
    air.host = Host(evening, [Standby(evening, lambda latest: journal.reopen(latest=latest))])
    with (home / "log").open("w") as log, contextlib.redirect_stdout(log):
        try:
            App(air.host, sound, [Log(), meter], journal, settings).run(air.host.begin(nothing()))
        except KeyboardInterrupt:
            pass  # the hours so far are reported
        finally:
            sound.close(finish=False)
    return meter, air.frames / room.RATE / 3600


def report(meter, hours, home, seconds):
    first, *later = meter.memory
    speed = hours * 3600 / seconds
    print(f"{hours:.1f} hours, {len(meter.memory)} games, {speed:.0f} times real time on one core")
    print(f"Memory after the first game {first:.1f} MB; after the last {later[-1] - first:+.1f} MB", end="")
    print(f"; at most {max(later) - first:+.1f} MB")
    replies = list(zip(meter.replies[::2], meter.replies[1::2], strict=True))
    early = [taken for at, taken in replies if at < hours / 4]
    late = [taken for at, taken in replies if at > hours * 3 / 4]
    for name, taken in (("first", early), ("last", late)):
        middle, slow = 1000 * median(taken), 1000 * quantiles(taken, n=20)[-1]
        print(f"Replies in the {name} quarter: {len(taken)}, median {middle:.1f} ms, 95% {slow:.1f} ms")
    print(f"Late against early: {median(late) / median(early):.2f}")
    games = list(home.glob("games/*"))
    print(f"Saved games: {len(games)} files, {kilobytes(*games):.0f} KB", end="")
    print(f"; settings {kilobytes(home / 'settings.json'):.0f} KB; log {kilobytes(home / 'log'):.0f} KB")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--hours", type=float, default=8, help="at least 1")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="soak-") as folder:
        began = time.process_time()
        meter, hours = soak(options.hours, options.seed, Path(folder))
        report(meter, hours, Path(folder), time.process_time() - began)


if __name__ == "__main__":
    main()
