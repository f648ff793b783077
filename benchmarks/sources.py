"""Every player with an open phone: who is heard, and to whom it is given.

    python -m benchmarks.sources [guesses] [race] [human-race] [first] [echo] [cost] [--seed N] [--rounds N]

The rooms are simulated (see room.py). A neighbour leaks in 10 dB down, and the table's microphone hears
everyone 8 dB down. Phones differ by up to 12 dB in gain and 100 parts in a million in their clocks, and
their sound takes 20 to 200 ms: half of them by jitter, and the others with a steady delay of their own.
"""

import argparse
import ctypes
import gc
import os
import time
from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import soxr

from benchmarks import accuracy, ears, race, room
from benchmarks.room import RATE
from voicehost.app.evaluate import Awaited, judge, seated
from voicehost.core.card import Card
from voicehost.core.inputs import Medium, Source, Utterance, microphone
from voicehost.core.pad import pad
from voicehost.hearing.listener import Listener
from voicehost.language.hints import Hints
from voicehost.language.understanding import phases
from voicehost.language.words.lexicon import things

LEAK, TABLE, NOISE = -10, -8, -20  # dB from a voice at its own phone
BLOCK = RATE // 50


def phone(number):
    return Source(f"phone {number}", Medium.SPOKEN, owner=str(number))


def decibels(level):
    return 10 ** (level / 20)


def travelled(voice, random, level, near=False):
    response = room.room(random).copy()
    if near:  # the direct sound is stronger, and the room's is not
        response[np.abs(response).argmax() + 40 :] *= decibels(LEAK)
    wet = room.reverberant(np.roll(voice, 0 if near else random.integers(20, 80)), response)
    return room.levelled(wet, room.VOICE_LEVEL + level) if voice.any() else wet


def heard_at(voices, phones, random, played=None):
    """The table's microphone, and then the phones. Voices past the last phone have none."""
    channels, noise = [], room.noise(voices.shape[1], random)
    for number in range(-1, phones):
        sound = room.reverberant(np.roll(noise, random.integers(160)), room.room(random))
        sound *= decibels(room.VOICE_LEVEL + NOISE) / sound.std()
        for seat, voice in enumerate(voices):
            level = 0 if seat == number else TABLE if number < 0 else LEAK
            sound += travelled(voice, random, level, seat == number) if voice.any() else 0
        if played is not None:
            sound += travelled(np.roll(played, 400), random, 5 if number < 0 else 0)
        channels.append((sound * decibels(random.uniform(-6, 6))).astype("float32"))
    return channels


def packets(samples, number, random):
    """Each block's arrival, its time on the phone's own clock, and its sound."""
    pace, epoch = 1 + random.uniform(-50e-6, 50e-6), random.uniform(0, 1000)
    samples = soxr.resample(samples, RATE, RATE * pace)
    starts = np.arange(0, len(samples) - BLOCK, BLOCK)
    delays = random.uniform(0.02, 0.2, 1 if number % 2 else len(starts))
    arrivals = np.maximum.accumulate((starts + BLOCK) / RATE / pace + delays)
    return [
        (at, epoch + it / RATE, samples[it : it + BLOCK]) for at, it in zip(arrivals, starts, strict=True)
    ]


def hear(listener, channels, random, played=None):
    """Each utterance, with the time at which it was delivered."""
    table, *phones = channels
    found = []
    sent = [packets(samples, number, random)[::-1] for number, samples in enumerate(phones)]
    for number in range(len(phones)):
        listener.add(phone(number))
    for start in range(0, len(table), BLOCK):
        for number, blocks in enumerate(sent):
            while blocks and blocks[-1][0] <= (start + BLOCK) / RATE:
                listener.feed_remote(phone(number).id, *blocks.pop()[1:])
        sound = None if played is None else played[start : start + BLOCK]
        news = listener.feed(table[start : start + BLOCK], sound, sound is not None and sound.any())
        found += [(one, listener.now) for one in news if isinstance(one, Utterance)]
    return found + [(one, listener.now) for one in listener.flush() if isinstance(one, Utterance)]


def laid_out(clips, seats, random):
    """The clips in turn, each from some seat; and the seat, start and end of each."""
    voices, turns, at = (
        np.zeros((seats, sum(map(len, clips)) + (3 + 2 * len(clips)) * RATE), "float32"),
        [],
        RATE,
    )
    for clip in clips:
        seat = random.integers(seats)
        voices[seat, at : at + len(clip)] = room.levelled(clip)
        turns.append((seat, at / RATE, (at + len(clip)) / RATE))
        at += len(clip) + round(random.uniform(1, 2) * RATE)
    return voices[:, : at + RATE], turns


def during(found, start, end):
    return [one for one, _ in found if one.start < end and one.end > start]


def share(name, hits, tries, target=""):
    print(f"  {name}: {hits / max(tries, 1):.1%} of {tries}{target and f' (target {target})'}", flush=True)


def right_guesses():
    return [it for it in accuracy.cases(Awaited.GUESS) if (it["want"], it["room"]) == ("correct", "quiet")]


def guesses(model, random, rounds):
    """Four players with phones, and a fifth with none."""
    expect, count, delays = seated(Awaited.GUESS).expect, Counter(), []
    for part in np.array_split(random.permutation(right_guesses()), 8)[:rounds]:
        voices, turns = laid_out([accuracy.recording(case["file"]) for case in part], 5, random)
        found = hear(Listener(model, Hints(expect)), heard_at(voices, 4, random), random)
        delays += [delivered - one.end for one, delivered in found if one.speaker]
        count["all"] += len(found)
        for case, (seat, start, end) in zip(part, turns, strict=True):
            heard, has_phone = during(found, start, end), seat < 4
            shared = [replace(one, source=microphone()) for one in heard]
            count[has_phone, "said"] += 1
            count[has_phone, "accepted"] += judge(shared, Awaited.GUESS, Card(case["answer"])) == "correct"
            count[has_phone, "right"] += [one.speaker for one in heard] == [str(seat) if has_phone else None]
            count[has_phone, "wrong"] += any(one.speaker not in (None, str(seat)) for one in heard)
            count["twice"] += len(heard) > 1
            count["all"] -= len(heard)
    print("Guesses, by human voices:")
    for has_phone, who in ((True, "with a phone"), (False, "with none")):
        said = count[has_phone, "said"]
        share(f"{who}, accepted", count[has_phone, "accepted"], said, has_phone * "94%")
        share(
            f"{who}, given to {'its player' if has_phone else 'nobody'}",
            count[has_phone, "right"],
            said,
            has_phone * "97%",
        )
        share(f"{who}, given to a wrong player", count[has_phone, "wrong"], said, has_phone * "0.5%")
    print(f"  heard twice: {count['twice']}; made of noise: {count['all']}")
    print(f"  delivered {np.median(delays):.2f} s after the end, on the room's clock", flush=True)


def human_words(random):
    """The words that are no icon's name, each with its recording cut to the word."""
    for case in random.permutation(right_guesses()):
        samples = accuracy.recording(case["file"])
        power = np.convolve(samples**2, np.ones(BLOCK), "same")
        loud = np.flatnonzero(power > power.max() / 1000)
        if not pad().named(case["answer"]):
            yield case["answer"], samples[loud[0] : loud[-1]]


def races(model, random, rounds, human=()):
    totals, human = Counter(), iter(human)
    for seed in random.integers(10**6, size=rounds):
        voices, calls = race.a_round(seed, islice(human, race.GUESSES))
        found = hear(Listener(model, Hints(race.LISTEN)), heard_at(voices, 4, random), random)
        for call in calls:
            near = [one for one in during(found, call.start, call.end) if race.is_heard(call, one)]
            over = any(it.team != call.team and it.start < call.end and it.end > call.start for it in calls)
            kind = "numbers" if isinstance(call.meant, int) else "guesses"
            for group in (kind, *[f"{kind} over other speech"] * over):
                totals[group, "said"] += 1
                totals[group, "heard"] += any(one.speaker == str(call.team) for one in near)
    for group in sorted({group for group, _ in totals}):
        share(group, totals[group, "heard"], totals[group, "said"], "90%" * group.startswith("guesses"))


def synthetic_races(model, random, rounds):
    print("A race of two teams, by synthetic voices:")
    races(model, random, rounds)


def human_races(model, random, rounds):
    print("A race of two teams, with guesses by human voices and numbers by synthetic ones:")
    words = list(human_words(random))
    races(model, random, min(rounds, len(words) // race.GUESSES), words)


def firsts(model, random, rounds):
    print("The same guess from two teams, by synthetic voices:")
    known = [it for _ in range(rounds) for it in photo_finishes(model, random)]
    share("150 ms apart, both heard", sum(it is not None for it in known), len(known))
    share("of those, the first is known", known.count(True), len(known) - known.count(None), "98%")


def photo_finishes(model, random, count=12):
    """Two players call the same word. Whether the first was known as such; None if one was not heard."""
    voices, starts = np.zeros((2, (3 * count + 3) * RATE), "float32"), 3 * np.arange(count + 1) + 0.5
    speakers, quicker = random.permutation(room.VOICES), random.integers(2, size=count + 1)
    for seat in range(2):  # there has been talk before a race
        said = room.levelled(room.speak("draw the line", speakers[seat]))
        voices[seat, (1 + 3 * seat) * RATE // 2 :][: len(said)] += said
    for start, first, word in zip(starts[1:], quicker[1:], random.choice(things(), count), strict=True):
        for seat in range(2):
            said = room.levelled(room.speak(str(word), speakers[seat]))
            voices[seat, round((start + 0.15 * (seat != first)) * RATE) :][: len(said)] += said
    found, results = hear(Listener(model, Hints(race.LISTEN)), heard_at(voices, 4, random), random), []
    for start, first in zip(starts[1:], quicker[1:], strict=True):
        began = {one.speaker: one.start for one in reversed(during(found, start, start + 1))}
        both = {"0", "1"} <= began.keys()
        results.append(bool(began[str(first)] < began[str(1 - first)]) if both else None)
    return results


def hosting(listener, random, phones):
    """A minute in which the host asks and a player answers, in turn."""
    words = [str(word) for word in random.choice(things(), 10)]
    lines = ("Ben, what is your answer?", "Cleo, a castle: no. The card was a sailboat. Ready when you are.")
    clips = [
        it
        for n, word in enumerate(words)
        for it in (room.speak(lines[n % 2], "awb"), room.speak(word, "rms"))
    ]
    voices, turns = laid_out(clips, 1, random)
    spread, played = np.zeros((phones, voices.shape[1]), "float32"), np.zeros_like(voices[0])
    for number, (_, start, end) in enumerate(turns):
        span = slice(round(start * RATE), round(end * RATE))
        (spread[number // 2 % phones] if number % 2 else played)[span] = voices[0, span]
    channels, began = heard_at(spread, phones, random, played), time.process_time()
    found = hear(listener, channels, random, played)
    load = (time.process_time() - began) * RATE / len(played)
    answers = sum(len(during(found, start, end)) for _, start, end in turns[1::2])
    return len(found) - answers, answers, len(played) / RATE, load


def echo(model, random, rounds):
    listeners = (Listener(model, Hints(phases.ANSWERING)) for _ in range(rounds))
    strays, answers, seconds, _ = np.sum([hosting(it, random, 4) for it in listeners], axis=0)
    print(f"The host's voice in four phones, for {seconds:.0f} s of asking and answering (synthetic):")
    print(f"  {strays:.0f} utterances made of it; {answers:.0f} for the {10 * rounds} answers")


def resident():
    """Megabytes in use, on Linux, once freed memory has been given back."""
    gc.collect()
    ctypes.CDLL(None).malloc_trim(0)
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def cost(model, random, _):
    memory = []
    for phones in (1, 8):
        listener = Listener(model, Hints(phases.ANSWERING))  # still open when its memory is read
        load = hosting(listener, random, phones)[-1]
        memory.append(resident())
    print(f"Eight phones: {load:.0%} of a core (target 100%)")
    print(f"  {(memory[1] - memory[0]) / 7:.1f} MB more for each after the first (target 20)")


def main():
    parts = {
        "guesses": guesses,
        "race": synthetic_races,
        "human-race": human_races,
        "first": firsts,
        "echo": echo,
        "cost": cost,
    }
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=8)
    options = parser.parse_args()
    print(f"{room.conditions().capitalize()}.")
    for name in options.parts or parts:
        parts[name](ears.model(), np.random.default_rng(options.seed), options.rounds)


if __name__ == "__main__":
    main()
