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
SENTENCES = tomllib.loads((Path(__file__).parent / "sentences" / "names.toml").read_text("utf-8"))


def lines(half, count):
    """Each line with its names; a remark has none."""
    dice, names, ways = random.Random(half), SENTENCES["names"].split()[half::2], SENTENCES["ways"]
    for way in (ways[turn % len(ways)] for turn in range(count)):
        chosen = dice.sample(names, way.count("{"))
        yield way.format(*chosen), tuple(chosen)
    yield from ((remark, ()) for remark in SENTENCES["remarks"][half::2] * max(1, count // 60))


def recordings(half, count, voices):
    dice = random.Random(half)
    for seed, (text, names) in enumerate(lines(half, count), 10**4 * half):
        said = room.speak(text, dice.choice(voices))
        yield text, names, room.at_the_table(np.pad(said, room.RATE), seed, noise_below=20)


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
    return taken, {
        "A list is wholly right" if names[1:] else "A lone name is right": [taken == names],
        "A name in a list is right": [name in players for name in names if names[1:]],
        "The number of players is right": [len(players) == len(names)],
    }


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
    for text, names, samples in recordings(options.half, options.replies, (*room.VOICES, *options.voices)):
        taken, found = marks(text, names, commands.hear(ears.model(), samples, MOMENT)[0])
        results.update((name, it) for name, each in found.items() for it in each)
        if options.show and names and taken != names:
            print(repr(text), taken, flush=True)
    print(f"Half {options.half}; {room.conditions()}.")
    report(results)


if __name__ == "__main__":
    main()
