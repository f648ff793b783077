"""Guesses, numbers, yes and no, and chatter, beside the baseline.

    python -m benchmarks.accuracy [--no-baseline] [PART ...]

The parts are cases, elsewhere, levels, strangers, words and chatter. All but strangers and words need human
recordings: VOICEHOST_SPEECH names a folder whose cases.csv has the columns file, expect, answer,
room (quiet or table) and want.
"""

import argparse
import csv
import zlib
from collections import Counter, defaultdict
from functools import cache
from itertools import product

import numpy as np
import soundfile

from benchmarks import commands, ears, room, stock
from voicehost.app.evaluate import Awaited, judge, seated, utterances
from voicehost.core.card import Card
from voicehost.core.inputs import typed
from voicehost.language.words.lexicon import is_name, sounds, things
from voicehost.language.words.numbers import numbers

# Where a stray word would make a move.
WAITING = ("describing", "before-turn", "before-race", "paused", "yes-no", "game-over")
STRANGERS = (
    "justice honour freedom gravity weather budget climate culture danger debate decade energy failure "
    "fashion fiction fortune grammar habit harvest history humour income journey language logic margin "
    "memory method minute motion nature notion opinion patience pattern poverty problem process purpose "
    "quality reason science season secret silence system talent theory tradition value victory virtue "
    "wisdom youth"
)


@cache
def recording(name):
    return soundfile.read(room.SPEECH / name, dtype="float32")[0]


def cases(*kinds):
    with (room.SPEECH / "cases.csv").open(newline="") as file:
        found = (case | {"expect": Awaited(case["expect"])} for case in csv.DictReader(file))
        return [case for case in found if case["expect"] in kinds]


def ours(samples, expect, answer):
    listen = seated(expect, Card(answer) if answer else None).expect
    return judge(utterances(ears.model(), [samples], listen), expect, Card(answer) if answer else None)


def theirs(texts, expect, answer):
    if expect == Awaited.GUESS:
        return stock.verdict(texts, answer)
    if expect == Awaited.NUMBER:
        return next((number for text in texts for number in numbers(text)), None)
    return judge([typed(text) for text in texts], expect, None)


def report(counts):
    for name, count in sorted(counts.items()):
        shares = ", ".join(f"{result} {times / count.total():.1%}" for result, times in sorted(count.items()))
        print(f"{', '.join(name)}, of {count.total()}: {shares}", flush=True)


def part_cases(baseline):
    print("Human voices.")
    counts, transcribe = defaultdict(Counter), cache(lambda name: stock.transcribe(recording(name)))
    for case in cases(Awaited.GUESS, Awaited.NUMBER, Awaited.YES_NO):
        expect, answer = case["expect"], case["answer"]
        results = {"voicehost": ours(recording(case["file"]), expect, answer)}
        if baseline:
            results["baseline"] = theirs(transcribe(case["file"]), expect, answer)
        for who, result in results.items():
            if expect == Awaited.GUESS:
                counts["right guess" if case["want"] == "correct" else "rhyme", case["room"], who][
                    result
                ] += 1
            else:
                outcome = (
                    "missed" if result is None else "right" if str(result) == case["want"] else "mistaken"
                )
                counts[expect, case["room"], who][outcome] += 1
    report(counts)


def part_elsewhere(baseline, half=1):
    """Thresholds are chosen on half 0 of the recordings, and half 1 is reported."""
    print("Human voices in synthetic rooms, with other noises 15 dB down.")
    counts, heard = defaultdict(Counter), {}
    for case, kind in product(cases(Awaited.GUESS, Awaited.NUMBER), room.NOISES):
        seed, expect = zlib.crc32(case["file"].encode()), case["expect"]
        if case["room"] != "quiet" or seed % 2 != half:
            continue
        if (seed, kind) not in heard:
            samples = room.elsewhere(recording(case["file"]), kind, [seed, len(kind)])
            heard[seed, kind] = utterances(ears.model(), [samples], seated(expect).expect)
        result = judge(heard[seed, kind], expect, Card(case["answer"]) if case["answer"] else None)
        for noise in (kind, "all noises"):
            if expect == Awaited.GUESS:
                counts["right guess" if case["want"] == "correct" else "rhyme", noise][result] += 1
            else:
                counts[expect, noise]["right" if str(result) == case["want"] else "not right"] += 1
    report(counts)


def part_levels(baseline):
    print("Human voices at the table, in 16 bits.")
    counts = defaultdict(Counter)
    for case in cases(Awaited.GUESS):
        if (case["want"], case["room"]) == ("correct", "table"):
            samples = recording(case["file"])
            clipping = 2 / np.abs(samples).max()
            for name, gain in (("as recorded", 1), ("20 dB quieter", 0.1), ("6 dB into clipping", clipping)):
                changed = np.round(np.clip(samples * gain, -1, 1) * 32767) / 32767
                counts["right guess", name][ours(changed, Awaited.GUESS, case["answer"])] += 1
    report(counts)


def part_strangers(baseline):
    """Each word is tried against every thing, which is possible because all share one grammar."""
    print("Synthetic voices at the table.")
    words = [word for word in STRANGERS.split() if not is_name(word)]
    answers, accepted = np.random.default_rng(0).choice(things(), 200, replace=False), []
    for seed, word in enumerate(words):
        samples = room.at_the_table(room.speak(word, room.VOICES[seed % len(room.VOICES)]), seed)
        heard = utterances(ears.model(), [samples], seated(Awaited.GUESS).expect)
        others = [Card(answer) for answer in answers if not sounds(answer) & sounds(word)]
        accepted += [judge(heard, Awaited.GUESS, card) == "correct" for card in others]
    print(f"{len(words)} unlisted words against {len(answers)} answers: accepted {np.mean(accepted):.2%}")


def part_words(baseline):
    print("Synthetic voices in synthetic rooms with pink noise 15 dB down; things drawn from the lexicon.")
    counts, random = defaultdict(Counter), np.random.default_rng(0)
    for turn, word in enumerate(random.choice(things(), 150, replace=False)):
        voice = np.pad(room.speak(word, room.VOICES[turn % len(room.VOICES)]), room.RATE // 2)
        samples = room.levelled(room.reverberant(voice, room.synthetic_room(random)))
        samples += room.synthetic_noise(len(samples), random) * 10 ** ((room.VOICE_LEVEL - 15) / 20)
        counts["right guess", "voicehost"][ours(samples, Awaited.GUESS, word)] += 1
        if baseline:
            counts["right guess", "baseline"][stock.verdict(stock.transcribe(samples), word)] += 1
    report(counts)


def part_chatter(baseline):
    files = [recording(case["file"]) for case in cases(Awaited.DESCRIBING)]
    print(f"Human voices: {sum(map(len, files)) / room.RATE / 60:.0f} minutes of chatter.")
    for moment in WAITING:
        listen = commands.host_at(moment).expect
        heard = [one for samples in files for one in utterances(ears.model(), [samples], listen)]
        for name, asking in (("acted on or asked about", True), ("acted on", False)):
            taken = Counter(meant[0] for one in heard if (meant := commands.gist(one, moment, asking)))
            print(f"{moment}: {taken.total()} of {len(heard)} utterances {name} {dict(taken)}", flush=True)


PARTS = {
    part.__name__[5:]: part
    for part in (part_cases, part_elsewhere, part_levels, part_strangers, part_words, part_chatter)
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS), metavar="PART")
    parser.add_argument("--no-baseline", dest="baseline", action="store_false")
    options = parser.parse_args()
    for name in options.parts:
        if name in ("strangers", "words") or (room.SPEECH / "cases.csv").is_file():
            PARTS[name](options.baseline)
        else:
            print(f"Skipped {name}: no recordings; set VOICEHOST_SPEECH.")


if __name__ == "__main__":
    main()
