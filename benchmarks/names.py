"""Whether the players' names are taken rightly by sound. Synthetic voices, with cafe noise 20 dB down.

    python -m benchmarks.names [--half 1] [--replies N] [--show] [PIPER_VOICE ...]

Settings are chosen on half 0 of the names and remarks, and half 1 is reported.
"""

import argparse
import random
import tomllib
from collections import Counter
from pathlib import Path

import numpy as np

from benchmarks import commands, ears, room
from voicehost.core.inputs import typed

MOMENT = "giving-names"
MOST_CORRECTIONS = 2
BRIEF = 3  # words around the names
SENTENCES = tomllib.loads((Path(__file__).parent / "sentences" / "names.toml").read_text("utf-8"))


def lines(half, count):
    """Each line with its names; a remark has none."""
    dice, names, ways = random.Random(half), SENTENCES["names"].split()[half::2], SENTENCES["ways"]
    for way in (ways[turn % len(ways)] for turn in range(count)):
        chosen = dice.sample(names, way.count("{"))
        yield way.format(*chosen), tuple(chosen)
    for way in SENTENCES["sentences"][half::2] * max(1, count // 44):
        chosen = dice.sample(names, way.count("{"))
        yield way.format(*chosen), tuple(chosen)
    yield from ((remark, ()) for remark in SENTENCES["remarks"][half::2] * max(1, count // 60))


def at_the_table(text, voice, seed):
    return room.at_the_table(np.pad(room.speak(text, voice), room.RATE), seed, noise_below=20)


def recordings(half, count, voices):
    dice = random.Random(half)
    for seed, (text, names) in enumerate(lines(half, count), 10**4 * half):
        voice = dice.choice(voices)
        yield text, names, at_the_table(text, voice, seed), voice, seed


def marks(text, names, heard):
    """What went well and badly with one line."""
    taken = tuple(it for one in heard for it in commands.gist(one, MOMENT) or ())
    players = [it for it in taken if it and it[0].isupper()]
    if not names:
        meant = commands.gist(typed(text), MOMENT) or ()
        return taken, {
            "A remark becomes a player": [bool(players)],
            "A remark does as typed": [taken == meant],
        }
    if len(text.split()) - len(names) > BRIEF:
        return taken, {"A list in a long sentence is wholly right": [taken == names]}
    return taken, {
        "A list is wholly right" if names[1:] else "A lone name is right": [taken == names],
        "A name in a list is right": [name in players for name in names if names[1:]],
        "The number of players is right": [len(players) == len(names)],
    }


def correction(seated, names, dice):
    """What a player would say of the first mistake in the read-back."""
    missing, extra = [it for it in names if it not in seated], [it for it in seated if it not in names]
    kind = ("misheard" if extra else "missing") if missing else "extra"
    way = dice.choice(SENTENCES["corrections"][kind])
    return way.format(right=next(iter(missing), ""), wrong=next(iter(extra), "")).split(" / ")


def corrections_needed(heard, names, voice, seed):
    """With a real host, and every correction by sound. None, if the list does not come right."""
    host, dice = commands.host_at.__wrapped__(MOMENT), random.Random(seed)
    for made in range(MOST_CORRECTIONS + 1):
        for one in heard:
            host.handle(one)
        seated = host.evening.table.names
        if set(seated) == set(names):
            return made
        if made == MOST_CORRECTIONS or not seated:
            break
        *before, last = (at_the_table(it, voice, seed + made) for it in correction(seated, names, dice))
        for samples in before:
            for one in commands.listen(ears.model(), samples, host.expect)[0]:
                host.handle(one)
        heard = commands.listen(ears.model(), last, host.expect)[0]
    return None


def report(results):
    for name in sorted({name for name, _ in results}):
        tries = results[name, True] + results[name, False]
        print(f"{name}: {results[name, True] / tries:.1%} of {tries}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("voices", nargs="*", metavar="PIPER_VOICE", help="beside flite's three")
    parser.add_argument("--half", type=int, choices=(0, 1), default=1)
    parser.add_argument("--replies", type=int, default=220)
    parser.add_argument("--show", action="store_true", help="print the failures; only for half 0")
    options, results = parser.parse_args(), Counter()
    voices = (*room.VOICES, *options.voices)
    for text, names, samples, voice, seed in recordings(options.half, options.replies, voices):
        heard = commands.hear(ears.model(), samples, MOMENT)[0]
        taken, found = marks(text, names, heard)
        if "A list is wholly right" in found:
            needed = corrections_needed(heard, names, voice, seed)
            for most in range(1, MOST_CORRECTIONS + 1):
                found[f"A list is right within {most} corrections"] = [needed is not None and needed <= most]
        results.update((name, it) for name, each in found.items() for it in each)
        if options.show and names and taken != names:
            print(repr(text), taken, flush=True)
    print(f"Half {options.half}; {room.conditions()}.")
    report(results)


if __name__ == "__main__":
    main()
