"""How well a description is refereed, beside Vosk's open vocabulary. Synthetic voices, at the table.

    python -m benchmarks.describing [--piper VOICE.onnx ...] [--sentences FOLDER] [--no-baseline]
        [--only SET ...]

Only totals are printed: the sentences must stay unknown to whoever works on the grammar.
"""

import argparse
import json
import os
import re
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import soundfile
import vosk

from benchmarks import room
from voicehost.app.evaluate import Awaited, judge, utterances
from voicehost.core.card import Card
from voicehost.core.inputs import typed
from voicehost.core.text import normal
from voicehost.hearing.frames import RATE
from voicehost.hearing.model import load_model
from voicehost.language.descriptions.referee import notice
from voicehost.language.understanding.phases import DESCRIBING
from voicehost.language.understanding.vocabulary import phrases
from voicehost.language.words.matching import mentions
from voicehost.storage.decks.deck import built_in

HERE = Path(__file__).parent
MODEL = Path(os.environ.get("VOICEHOST_MODEL", HERE.parent / ".cache" / "model"))
TAKES = 2  # of each sentence, in different voices and rooms
BLOCK = RATE // 10
# For each file, its figures and the reactions that count toward them.
FIGURES = {
    "finished": {'"finished" caught (target 97%)': {"finished"}},
    "legal": {
        "false foul, question or answer (target 2%)": {"foul", "question", "answer"},
        'false "finished" or command': {"finished", "command"},
    },
    "concrete": {"concrete word caught (target 85%)": {"foul", "answer"}, "and named rightly": {"word"}},
    "closings": {"an ending in the leader's own words caught": {"finished"}},
    "steps": {"the end of a step taken for an ending": {"finished"}},
    "asides": {"other talk draws a foul or question": {"foul", "question", "answer"}},
}


def cases(file, voices):
    """Each take of each sentence, with a card that it does not name."""
    lines = [line for line in file.read_text("utf-8").splitlines() if line.strip() and line[0] != "#"]
    cards = built_in("listen-up").cards
    for seed, line in enumerate(line for line in lines for _ in range(TAKES)):
        text = line.replace("*", "")
        card = next(card for card in cards[seed % len(cards) :] + cards if not mentions(text, card))
        yield line, room.at_the_table(room.say(text, voices[seed % len(voices)]), seed), card


def chatter_files():
    for file in sorted((room.SPEECH / "chatter").glob("*")):
        yield soundfile.read(file, dtype="float32")[0]


def blocks(samples):
    return (samples[start : start + BLOCK] for start in range(0, len(samples), BLOCK))


def stock(recogniser, samples):
    """What a user would write instead: the open vocabulary, with its own endpointing."""
    results = []
    for block in blocks(np.clip(samples * 32768, -32768, 32767).astype("<i2")):
        if recogniser.AcceptWaveform(block.tobytes()):
            results.append(recogniser.Result())
    texts = (json.loads(result)["text"] for result in (*results, recogniser.FinalResult()))
    return [typed(text) for text in texts if text]


def names_the_word(line, heard, card):
    """Whether a foul is for the very word that is starred, and not for one misheard."""
    starred = [Card(word) for word in re.findall(r"\*(.+?)\*", line)]
    fouls = [word for one in heard for word in notice(one, card).concrete]
    return any(
        mentions(foul, word) or foul in normal(word.answer).split() for foul in fouls for word in starred
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=Path, default=HERE / "sentences")
    parser.add_argument("--piper", nargs="*", default=[], help="Piper voices, to take turns with flite's")
    parser.add_argument("--no-baseline", action="store_true", help="it takes most of the time")
    sets = [*FIGURES, "chatter"]
    parser.add_argument("--only", nargs="+", choices=sets, default=sets)
    options = parser.parse_args()
    voices = (*room.VOICES, *options.piper)
    print(f"Synthetic voices: {', '.join(Path(voice).stem for voice in voices)}; {room.conditions()}.")

    model = load_model(MODEL)
    listen = replace(DESCRIBING, things=tuple(normal(card.answer) for card in built_in("listen-up").cards))
    began = time.process_time()
    model.recogniser.prepare(phrases(listen))
    print(f"building the grammar: {time.process_time() - began:.2f} s")
    hearers = {
        "typed": lambda line, samples: [typed(line.replace("*", ""))],
        "voicehost": lambda line, samples: utterances(model, blocks(samples), listen),
    }
    if not options.no_baseline:
        recogniser = vosk.KaldiRecognizer(vosk.Model(str(MODEL)), RATE)
        hearers["baseline"] = lambda line, samples: stock(recogniser, samples)

    seconds = Counter()
    for name, figures in FIGURES.items():
        if name not in options.only:
            continue
        reactions = {who: [] for who in hearers}
        # All are spoken first: Piper's threads spin on after a sentence, at the expense of whoever is timed.
        takes = list(cases(options.sentences / f"{name}.txt", voices))
        for index, (line, samples, card) in enumerate(takes):
            # The baseline is slow, so it hears only each sentence's first take, and only those are timed.
            first = index % TAKES == 0
            for who, hear in hearers.items():
                if who == "baseline" and not first:
                    continue
                began = time.process_time()
                heard = hear(line, samples)
                reacted = set(judge(heard, Awaited.DESCRIBING, card))
                seconds[who] += first * (time.process_time() - began)
                reactions[who].append(reacted | ({"word"} if names_the_word(line, heard, card) else set()))
        for what, counted in figures.items():
            shares = (
                f"{who} {np.mean([bool(counted & r) for r in each]):.1%}" for who, each in reactions.items()
            )
            print(f"{what}, of {len(reactions['typed'])}: {', '.join(shares)}", flush=True)
    if seconds["baseline"]:
        print(
            f"processor time (target 0.4): {seconds['voicehost'] / seconds['baseline']:.2f} of the baseline's"
        )

    if "chatter" in options.only:
        hear_chatter(model, listen)


def hear_chatter(model, listen):
    chatter = list(chatter_files())
    if not chatter:
        sys.exit("No chatter was found: set VOICEHOST_SPEECH.")
    heard = [one for samples in chatter for one in utterances(model, blocks(samples), listen)]
    false = sum(one in ("finished", "command") for one in judge(heard, Awaited.DESCRIBING, None))
    minutes = sum(map(len, chatter)) / RATE / 60
    print(f'false "finished" or commands in {minutes:.0f} minutes of human chatter (target 1): {false}')


if __name__ == "__main__":
    main()
