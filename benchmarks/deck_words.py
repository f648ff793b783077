"""Which built-in words does the host hear badly?

    python -m benchmarks.deck_words [listen-up] [draw-the-line] [icons] [options]

Each answer, and each icon's name and noise, is said by every synthetic voice, in quiet and at a
simulated table, and heard as its game hears it, with the whole deck in the recogniser's grammar.
"""

import argparse
import sys
import zlib
from collections import Counter
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks import room
from tests.support.voices import VOICES, speak
from voicehost.app.evaluate import utterances
from voicehost.core.pad import pad
from voicehost.core.text import normal
from voicehost.hearing.model import load_model
from voicehost.hearing.recognisers.vosk_download import find_model
from voicehost.language.understanding import phases
from voicehost.language.understanding.reading import Verdict, narrow, read_guess, read_numbers
from voicehost.language.words.matching import is_thing
from voicehost.storage.decks.deck import built_in

PHASES = {"listen-up": phases.ANSWERING, "draw-the-line": phases.RACE, "icons": phases.RACE}
PLACES = ("quiet", "table")
LEAST_RIGHT = 4  # of six hearings; a word with fewer is weak


def recording(text, voice, place, seed):
    samples = speak(text, voice)
    if place == "quiet":
        return np.pad(room.levelled(samples), round(room.MARGIN * room.RATE))
    # Seeded by the word, so that changing one card leaves the others' rooms as they were.
    return room.at_the_table(samples, zlib.crc32(f"{seed} {text} {voice}".encode()))


def as_guess(card, heard, listen):
    racing = listen.speech == phases.RACE.speech
    for one in heard:
        if racing and (read_numbers(one) or pad().named(one.text)):
            return "missed"
        verdict = read_guess(narrow(one, listen, "thing"), card, lookalikes=racing).verdict
        if verdict != Verdict.NOTHING:
            return {Verdict.CORRECT: "right", Verdict.AGAIN: "asked again"}.get(verdict, "ruled wrong")
    return "missed"


def as_icon(icon, heard, _listen):
    if any(read_numbers(one) for one in heard):
        return "a number"
    found = {pad().named(one.text) for one in heard} - {None}
    if found:
        return "right" if found == {icon} else "another icon"
    return "a thing" if any(is_thing(one.text) for one in heard) else "neither"


def trials(name, synonyms):
    """What is listened for, and how each text to be said is judged."""
    cards = built_in("draw-the-line" if name == "icons" else name).cards
    pile = (normal(word) for card in cards for word in (card.answer, *card.synonyms, *card.lookalikes))
    listen = replace(PHASES[name], things=tuple(dict.fromkeys(pile)))
    if name == "icons":
        return listen, {
            t: partial(as_icon, icon) for icon in pad().icons for t in (icon.name, icon.noises[0])
        }
    return listen, {
        text: partial(as_guess, card)
        for card in cards
        for text in (card.synonyms if synonyms else [card.answer])
    }


def measure(model, name, options):
    listen, judges = trials(name, options.synonyms)
    texts = [text for text in judges if not options.only or text in options.only]
    totals = {place: Counter() for place in PLACES}
    weak = 0
    for text in texts:
        faults = []
        for place in PLACES:
            for voice in VOICES:
                heard = utterances(model, [recording(text, voice, place, options.seed)], listen)
                outcome = judges[text](heard, listen)
                totals[place][outcome] += 1
                if outcome != "right":
                    faults.append(f"{place}: {' '.join(one.text for one in heard) or '-'}")
        right = len(PLACES) * len(VOICES) - len(faults)
        if right < LEAST_RIGHT:
            weak += 1
            print(f"{name}: {text} is weak, right {right} times. Heard {'; '.join(faults)}", flush=True)
    for place, counts in totals.items():
        shares = ", ".join(f"{outcome} {n / counts.total():.1%}" for outcome, n in counts.most_common())
        print(f"{name}, {place}, {counts.total()} hearings: {shares}")
    print(f"{name}: {weak} of {len(texts)} are weak", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sets", nargs="*", metavar="SET", help=f"{', '.join(PHASES)}; all by default")
    parser.add_argument("--only", nargs="+", metavar="WORD", help="say only these")
    parser.add_argument("--synonyms", action="store_true", help="say the synonyms instead of the answers")
    parser.add_argument("--seed", type=int, default=0, help="chooses the rooms and the noise")
    options = parser.parse_args()
    if unknown := set(options.sets) - set(PHASES):
        parser.error(f"no set is called {unknown.pop()}")
    model = load_model(find_model(None, partial(print, file=sys.stderr)))
    print(f"Synthetic voices (flite: {', '.join(VOICES)}); {room.conditions()}")
    for name in options.sets or PHASES:
        measure(model, name, options)


if __name__ == "__main__":
    main()
