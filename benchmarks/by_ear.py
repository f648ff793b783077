"""Counts what a player by ear must listen to, and sets a quiz of whether it can be guessed.

python -m benchmarks.by_ear [--seconds]
python -m benchmarks.by_ear --quiz FOLDER --key FOLDER [--sample 2]
python -m benchmarks.by_ear --score ANSWERS --key FOLDER
"""

import argparse
import json
import random
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import median

from tests.support.sketching import sketch_by_questions
from tests.support.table import ROOM, draw_the_line
from voicehost.conversation.pad_by_ear import Told
from voicehost.core.calls import Calls
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.pad import numbered, pad
from voicehost.core.path import cells_along
from voicehost.core.samples import PLAYING_RATE
from voicehost.games.host_led.styles import PATHS
from voicehost.language.pictures.calls import last_stroke
from voicehost.language.pictures.geometry import overview, steps
from voicehost.language.pictures.mind import gist, short_steps
from voicehost.language.pictures.paths import drawing_in_shapes, path_in_shapes
from voicehost.language.words.matching import match
from voicehost.storage.decks.deck import built_in
from voicehost.voice.trace import trace
from voicehost.voice.voice import Voice, breath

RATE = 175  # words a minute
SAMPLE = 45  # half of the pictures
PICTURE = "Each item tells a simple line drawing of an everyday thing, in shapes alone."
PATH = (
    "Each item is a drawing of an everyday thing, in straight lines on a grid with columns A to G "
    "from the left and rows 1 to 7 from the top: first stroke by stroke, then as a whole."
)
ASK = 'Name each thing with one guess. Answer on a line for each item, like "X1: tent".'


def pictures() -> list[Card]:
    return [card for card in built_in("listen-up").cards if card.picture]


def paths() -> list[Card]:
    return [card for card in built_in("draw-the-line").cards if card.path]


def in_steps(card: Card) -> str:
    return " ".join([gist(card), *(step.text for step in short_steps(card))])


def in_strokes(card: Card) -> str:
    calls = numbered(card.path)
    strokes = (last_stroke(calls[:place])[0] for place in range(1, len(calls) + 1))
    return " ".join(f"{words[0].upper()}{words[1:]}." for words in strokes)


# A quiz's letter, its game, its cards, its preamble and the text of an item.
QUIZZES: dict[str, tuple[str, str, Callable[[], list[Card]], str, Callable[[Card], str]]] = {
    "gists": ("G", "listen-up", pictures, PICTURE, gist),
    "steps": ("S", "listen-up", pictures, PICTURE, in_steps),
    "paths": (
        "P",
        "draw-the-line",
        paths,
        PATH,
        lambda it: f"{in_strokes(it)} {drawing_in_shapes(it.path, it)}",
    ),
    # What the host makes for a user's own picture, and for a player's own drawing.
    "made-steps": ("M", "listen-up", pictures, PICTURE, lambda it: in_steps(replace(it, gist="", steps=()))),
    "made-paths": (
        "Q",
        "draw-the-line",
        paths,
        PATH,
        lambda it: f"{in_strokes(it)} {path_in_shapes(it.path)}",
    ),
}
# Which batch of cards each sample takes. No quiz meets a card twice, and only made-steps shares another's.
BATCHES = {"gists": (0, 1), "steps": (1, 0), "paths": (0, 1), "made-steps": (1, 0), "made-paths": (2, 3)}


def row(name: str, counts: Iterable[float]) -> None:
    values = list(counts)
    print(f"{name:58} median {median(values):5.1f}, most {max(values):3.0f}")


def count() -> None:
    def length(*texts: str) -> int:
        return len(" ".join(texts).split())

    for source, cards in (
        ("written", pictures()),
        ("made", [replace(it, gist="", steps=()) for it in pictures()]),
    ):
        row(f"Words in a gist ({source})", (length(gist(card)) for card in cards))
        row(f"Words in the gist and all steps ({source})", (length(in_steps(card)) for card in cards))
        row(f"Words in a step ({source})", (length(it.text) for card in cards for it in short_steps(card)))
    row(
        "Words in the exact dictation",
        (length(overview(it.picture), *steps(it.picture)) for it in pictures()),
    )
    row("Calls in a ready path, by corners", (len(numbered(card.path)) for card in paths()))
    row(
        "Calls if every icon on the way were called",
        (sum(len(cells_along(it)) for it in card.path) for card in paths()),
    )
    row("Words in a ready path's gist", (length(card.gist) for card in paths()))
    row("Words made for the same drawing", (length(path_in_shapes(card.path)) for card in paths()))
    replies = {card.answer: sketching_replies(card) for card in paths()}
    row("Replies to sketch a ready path by questions", replies.values())
    print(f"Replies for the sword: {replies['sword']}")
    print(f"Words with a ready path: {len(paths())} of {len(built_in('draw-the-line').cards)}")


def sketching_replies(card: Card) -> int:
    phones = replace(ROOM, phones=True)
    game = draw_the_line(by_ear=["Ada"], channel=Channel.PHONE, equipment=phones)
    replies = sketch_by_questions(
        lambda words: " ".join(it.text for it in game.play(words).secrets), card.path
    )
    assert game.state.word.sketches["Red"] == card.path
    return len(replies)


@cache
def speaking(voice: Voice, text: str) -> float:
    """Seconds at the usual rate, with the breath after each sentence."""
    pieces = voice.split(text)
    return sum(len(voice.render(it, RATE).result()) / PLAYING_RATE + breath(RATE, it) for it in pieces)


def time_speech() -> None:
    voice = Voice()
    seconds = partial(speaking, voice)

    def traced(told: Told) -> float:
        return seconds(told[0]) + len(trace(told[1])) / PLAYING_RATE

    def reply(key: str, calls: Calls, *, sound: bool = False) -> float:
        words, strokes = last_stroke(calls)
        text = line(key, brief=True, icon=pad().pages[0].icon_at(calls[-1][1]).name, stroke=words)
        return traced((text, strokes if sound else ()))

    try:
        row("Seconds for a gist and all its steps", (seconds(in_steps(card)) for card in pictures()))
        sketches = [PATHS.steps(card) for card in paths()]
        row(
            "Seconds for the host to sketch a word",
            (sum(seconds(it[0]) for it in calls) for calls in sketches),
        )
        row("... with each stroke traced in sound", (sum(map(traced, calls)) for calls in sketches))
        begun = [
            calls[:end] for it in paths() for calls in [numbered(it.path)] for end in range(2, len(calls) + 1)
        ]
        row("Seconds of reply to a Guesser's icon", (reply("by-ear.placed", it) for it in begun))
        row("... with its trace", (reply("by-ear.placed", it, sound=True) for it in begun))
        row("... if it may have been misheard", (reply("by-ear.placed_icon", it) for it in begun))
    finally:
        voice.close()


def write(folder: Path, key_folder: Path, sample: int, seed: int) -> None:
    key = {}
    for name, (letter, game, cards, preamble, text) in QUIZZES.items():
        shuffled = random.Random(seed).sample(cards(), len(cards()))
        start = SAMPLE * BATCHES[name][sample - 1]
        chosen = shuffled[start : start + SAMPLE]
        random.Random(f"{seed} {name}").shuffle(chosen)
        items = {f"{letter}{place}": card for place, card in enumerate(chosen, 1)}
        key[name] = {"game": game, "answers": {label: card.answer for label, card in items.items()}}
        lines = [f"{preamble} {ASK}", *(f"{label}: {text(card)}" for label, card in items.items())]
        (folder / f"{name}.txt").write_text("\n\n".join(lines) + "\n", "utf-8")
    (key_folder / "key.json").write_text(json.dumps(key, indent=1), "utf-8")


def score(answers: Path, key_folder: Path) -> None:
    """An item left out is wrong, in any quiz that has an answer at all."""
    given = dict(re.findall(r"^\W*([A-Z]\d+)\W+(.*)$", answers.read_text("utf-8"), re.MULTILINE))
    for name, quiz in json.loads((key_folder / "key.json").read_text("utf-8")).items():
        if given.keys() & quiz["answers"].keys():
            cards = {card.answer: card for card in built_in(quiz["game"]).cards}
            guesses = {answer: given.get(label, "") for label, answer in quiz["answers"].items()}
            # Look-alikes count by themselves only in Draw the Line.
            lookalikes = quiz["game"] == "draw-the-line"
            wrong = [
                f"{answer} (said: {guess})"
                for answer, guess in guesses.items()
                if not match(guess, cards[answer], lookalikes=lookalikes).correct
            ]
            right = len(guesses) - len(wrong)
            missed = ", ".join(wrong) or "none"
            print(f"{name}: {right} of {len(guesses)}, {right / len(guesses):.0%}. Missed: {missed}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", action="store_true", help="time the speech too; it takes a few minutes")
    parser.add_argument("--quiz", type=Path, help="the folder for the quizzes; give each to a fresh reader")
    parser.add_argument("--key", type=Path, help="the folder for their key")
    parser.add_argument("--score", type=Path, help="a reader's answers")
    parser.add_argument("--sample", type=int, choices=(1, 2), default=1)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if (options.quiz or options.score) and not options.key:
        parser.error("--quiz and --score need --key")
    if options.quiz:
        for folder in (options.quiz, options.key):
            folder.mkdir(parents=True, exist_ok=True)
        write(options.quiz, options.key, options.sample, options.seed)
    elif options.score:
        score(options.score, options.key)
    else:
        count()
        if options.seconds:
            time_speech()


if __name__ == "__main__":
    main()
