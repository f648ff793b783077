"""Two teams calling numbers and guesses at once. Synthetic voices, at the table.

python -m benchmarks.race [--rounds 8] [--no-baseline]
"""

import argparse
from collections import Counter
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from benchmarks import ears, room, stock
from benchmarks.room import RATE
from voicehost.app.evaluate import Awaited, seated
from voicehost.core.card import Card
from voicehost.core.inputs import Medium, Source, Tick, typed
from voicehost.core.outputs import Say
from voicehost.core.pad import pad
from voicehost.hearing.listener import Listener
from voicehost.language.hints import Hints
from voicehost.language.understanding.reading import number_and_guess, read_numbers
from voicehost.language.words.lexicon import things
from voicehost.language.words.numbers import spoken

LISTEN = seated(Awaited.NUMBER).expect
LEAK = -12  # dB
ICONS = (*range(1, 10), 101, 102, 103)
PLACES = (5, 9, 14)  # of a team's guesses among its numbers
GUESSES = 2 * len(PLACES)


@dataclass
class Call:
    team: int
    meant: int | str  # a number or a guess
    start: float
    end: float


def a_round(seed, human=()):
    """Each team's voice, and its calls: one every two or three seconds, heedless of the other.

    Guesses are taken from the `human` words and their recordings, for as long as those last.
    """
    random, calls = np.random.default_rng(seed), []
    pairs, human = list(permutations(room.VOICES, 2)), list(human)
    words = [word for word in things() if not pad().named(word)]
    voices = np.zeros((2, 70 * RATE), "float32")
    for team, voice in enumerate(pairs[seed % len(pairs)]):
        script, at = list(ICONS), random.uniform(1, 3)
        for place in PLACES:
            script.insert(place, str(random.choice(words)))
        for meant in script:
            if isinstance(meant, str) and human:
                meant, said = human.pop()
            else:
                said = room.speak(spoken(meant) if isinstance(meant, int) else meant, voice)
            samples = room.levelled(said)
            voices[team, round(at * RATE) :][: len(samples)] += samples
            calls.append(Call(team, meant, at, at + len(samples) / RATE))
            at = calls[-1].end + random.uniform(1.2, 2.6)
    return voices[:, : round((max(call.end for call in calls) + 2) * RATE)], calls


def through_room(voice, random, decibels=0):
    return room.levelled(room.reverberant(voice, room.room(random)), room.VOICE_LEVEL + decibels)


def microphones(voices, count, seed):
    random = np.random.default_rng(seed)
    late = np.roll(voices, 50, axis=1)  # a metre further
    channels = [
        through_room(voices[team], random)
        + through_room(late[1 - team], random, LEAK if count == 2 else 0)
        + room.noise(voices.shape[1], random) * 10 ** ((room.VOICE_LEVEL - 15) / 20)
        for team in range(count)
    ]
    return np.stack(channels, axis=1).astype("float32")


def hear(model, samples):
    hearing = Listener(model, Hints(LISTEN), samples.shape[1])
    return hearing.feed(samples) + hearing.flush()


def is_heard(call, heard):
    if isinstance(call.meant, int):
        return call.meant in read_numbers((number_and_guess(heard) or (heard,))[0])
    host = seated(Awaited.NUMBER, Card(call.meant))
    guesser = min(host.evening.activity.guessers)
    said = replace(heard, source=Source("phone", Medium.SPOKEN, guesser))
    outputs = [*host.handle(said), *host.handle(Tick(heard.end + 1))]
    return any(isinstance(it, Say) and it.key == "draw-the-line.right" for it in outputs)


def tally(calls, found, count, totals, errors):
    for call in calls:
        near = [one for one in found if one.start < call.end and one.end > call.start and is_heard(call, one)]
        own = [one for one in near if count == 1 or one.source.channel == call.team]
        others = [other for other in calls if other.team != call.team]
        rivals = [other for other in others if other.start < call.end + 0.2 and other.end > call.start - 0.2]
        kind = "numbers" if isinstance(call.meant, int) else "guesses"
        for group in (kind, f"{kind} said {'over the other team' if rivals else 'alone'}"):
            totals[group, "said"] += 1
            totals[group, "followed"] += bool(own)
            totals[group, "strayed"] += len(near) > len(own) and all(r.meant != call.meant for r in rivals)
        if own and count == 2:
            errors.append(own[0].start - call.start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--no-baseline", dest="baseline", action="store_false")
    options = parser.parse_args()
    model = ears.model()
    print(f"Players: flite. {room.conditions().capitalize()}.")
    for count, name in ((1, "One microphone"), (2, f"Two microphones, leaking {-LEAK} dB down")):
        totals, errors = Counter(), []
        for seed in range(options.rounds):
            voices, calls = a_round(seed)
            samples = microphones(voices, count, seed)
            tally(calls, hear(model, samples), count, totals, errors)
            if options.baseline and seed < 2:
                # The baseline has no times, so it is credited with a number heard anywhere in the round.
                said = Counter(
                    call.meant for call in calls if call.meant in ICONS and (count == 1 or call.team == 0)
                )
                texts = stock.transcribe(samples[:, 0])
                heard = Counter(number for text in texts for number in read_numbers(typed(text)))
                totals["baseline, numbers", "said"] += said.total()
                totals["baseline, numbers", "followed"] += (said & heard).total()
        print(name)
        for group in sorted({group for group, _ in totals}):
            said = totals[group, "said"]
            strayed = (
                f", {totals[group, 'strayed']} given to the wrong team"
                if (group, "strayed") in totals
                else ""
            )
            print(
                f"  {group}: {totals[group, 'followed'] / said:.1%} of {said}{strayed if count == 2 else ''}"
            )
        if errors:
            spread = np.abs(np.array(errors) - np.median(errors))
            close, near = np.mean(spread <= 0.05), np.mean(spread <= 0.15)
            print(f"  start times: {close:.0%} within 50 ms of their median lag, {near:.0%} within 150 ms")


if __name__ == "__main__":
    main()
