"""Do twelve phones, all drawing, slow the host's spoken replies?

    python -m benchmarks.phones

A synthetic player asks "referee, whose turn?" during a speed card, in real time, through the real
recogniser, game loop and voice. The delay runs from the question's last sample to the reply's first.
Sittings with no server alternate with sittings in which another process is twelve phones on loopback.
One of the twelve leads, and its strokes are received and dropped.
"""

import asyncio
import multiprocessing
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from tests.phones.client import connected
from tests.phones.hosted import cards, table
from tests.support.voices import RATE, speak
from voicehost.app.loop import App
from voicehost.conversation import structure
from voicehost.conversation.host import Host
from voicehost.conversation.structure import World
from voicehost.core.card import Deck
from voicehost.core.inputs import typed
from voicehost.devices.sound.room import simulated_room
from voicehost.games.catalogue import GAMES
from voicehost.phones.opening import serve_phones
from voicehost.storage.decks.deck import built_in
from voicehost.storage.journal import Journal
from voicehost.storage.settings import Settings

NAMES = ("Ada", "Ben", "Cleo", "Dan", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou")
SITTINGS, QUESTIONS = 3, 6  # of each kind, and in each after one to warm up
STROKES_A_SECOND, POINTS = 5, 20  # a frantic artist
WORST_RATIO = 1.10


async def artist(url, name, seated):
    dice = random.Random(name)
    async with connected(url) as phone:
        await phone.sit(name)
        seated.release()
        reading = asyncio.create_task(phone.closed())
        for stroke in range(sys.maxsize):
            await asyncio.sleep(dice.uniform(0, 2 / STROKES_A_SECOND))
            if reading.done():
                return
            points = " ".join(f"{dice.randrange(1000)},{dice.randrange(1000)}" for _ in range(POINTS))
            await phone.send("draw" if stroke % 200 else "clear", strokes=[points])


def artists(url, seated):
    async def everyone():
        await asyncio.gather(*(artist(url, name, seated) for name in NAMES), return_exceptions=True)

    asyncio.run(everyone())


class Asker:
    """The microphone and the speaker, kept to the wall's clock."""

    def __init__(self, ready):
        self.delays = []
        self.room = None
        clip = speak("referee, whose turn?", "rms")
        self._question = clip * 0.05 / clip.std()
        self._ready = ready
        self._sound = self._question[:0]
        self._hiss = np.random.default_rng(1)
        self._due = self._busy_at = time.perf_counter()
        self._asked_at = None

    def microphone(self, count):
        self._due += count / RATE
        time.sleep(max(self._due - time.perf_counter(), 0))
        now = time.perf_counter()
        if len(self._sound) or self._asked_at or self.room.queue.speaking or not self._ready():
            self._busy_at = now
        elif now - self._busy_at > 0.5:
            if len(self.delays) > QUESTIONS:
                return None
            self._sound, self._due = self._question, now
        sound, self._sound = self._sound[:count], self._sound[count:]
        if len(sound) and not len(self._sound):
            self._asked_at = self._due
        assert not self._asked_at or now - self._asked_at < 20, "the question was not heard"
        block = self._hiss.normal(0, 3e-4, count).astype("float32")
        block[: len(sound)] += sound
        return block

    def speaker(self, stereo):
        if self._asked_at and self.room.devices.speaker.speaking and np.abs(stereo).max() > 0.01:
            self.delays.append(time.perf_counter() - self._asked_at)
            self._asked_at = None


def sitting(model, home, *, with_phones):
    seated = multiprocessing.get_context("spawn").Semaphore(0)
    present = []

    def ready():
        present.extend([True] * seated.acquire(block=False))
        return not with_phones or len(present) == len(NAMES)

    asker = Asker(ready)
    with ExitStack() as stack:
        asker.room = room = simulated_room(model, asker.microphone, asker.speaker)
        stack.callback(room.close, finish=False)
        deck, settings, seats = Deck("", cards("listen-up", "bicycle")), Settings(home), []
        equipment = replace(room.equipment, phones=with_phones)
        evening = structure.Evening(
            World(GAMES, equipment, lambda _: deck, built_in, room.lacks, 1), settings.preferences
        )
        if with_phones:
            seats.append(serve_phones(home, print, address="127.0.0.1", port=0))
            phones = multiprocessing.get_context("spawn").Process(target=artists, args=(seats[0].url, seated))
            phones.start()
            stack.callback(phones.join, 10)
            stack.callback(seats[0].close)
        host = Host(evening, [seat.service(evening, invite=False) for seat in seats])
        opening = host.play(table("listen-up", *NAMES, timer="600")) + host.handle(typed("Ada: ready"))
        App(host, room, seats, Journal(home, GAMES), settings).run(opening)
    if with_phones:
        drawn = (home / "phones.json").stat().st_size
        assert drawn > 11 * 20 * POINTS * 7, "the phones did not draw"
    return asker.delays[1:]


def main():
    model, delays = Path(os.environ["VOICEHOST_MODEL"]), {False: [], True: []}
    for _ in range(SITTINGS):
        for with_phones in delays:
            with tempfile.TemporaryDirectory() as home:
                delays[with_phones] += sitting(model, Path(home), with_phones=with_phones)
    for with_phones, label in ((False, "no phones"), (True, "12 phones drawing")):
        times = delays[with_phones]
        median, worst = statistics.median(times) * 1000, max(times) * 1000
        print(f"{label}: median {median:.0f} ms, worst {worst:.0f} ms, of {len(times)} replies")
    ratio = statistics.median(delays[True]) / statistics.median(delays[False])
    print(f"ratio of medians: {ratio:.2f} (at most {WORST_RATIO:.2f})")
    return int(ratio > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
