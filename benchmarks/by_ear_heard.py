"""What players by ear say in Draw the Line, through the game's own hearing. Synthetic voices, at the table.

python -m benchmarks.by_ear_heard [--seed 1] [--misses]
"""

import argparse
import random
from contextlib import closing
from statistics import mean, median

from benchmarks import by_ear, ears, room
from tests.support.table import draw_the_line
from voicehost.app.evaluate import utterances
from voicehost.core.pad import COLUMNS, numbered, pad
from voicehost.language.words.numbers import spoken
from voicehost.voice.voice import Voice

EACH = 30  # lines of a kind
PATHS = 15
RACE, SKETCH = ("draw the line",), ("start at D4",)


def kinds(dice):
    """By name: who plays by ear, what has been played, and a line to say."""

    def count(most):
        return spoken(dice.randint(1, most))

    def icon():
        return dice.choice(pad().icons)

    def letter():
        return dice.choice(COLUMNS).replace("A", "A.")  # or the voice says the article

    def way():
        return dice.choice(("up", "down", "left", "right"))

    edits = ("close the shape", "mirror it", "new line", "ready path", "read it back", "draw the line")
    return {
        "an icon placed by name": ("Ben", RACE, lambda: f"{count(12)} is the {icon().name}"),
        "... by noise": ("Ben", RACE, lambda: f"{count(12)} is {icon().noises[0]}"),
        "... by cell": ("Ben", RACE, lambda: f"{count(12)} is {letter()} {count(7)}"),
        "a row or a column": ("Ben", (), lambda: dice.choice((f"row {count(7)}", f"column {letter()}"))),
        "a stroke": ("Ada", SKETCH, lambda: f"{way()} {count(3)}"),
        "another move of a Sketcher's": ("Ada", SKETCH, lambda: dice.choice(edits)),
    }


def replies(model, dice):
    """A Guesser places each corner of some ready paths by its icon's name, through the microphone."""
    seconds, unnoticed = [], 0
    with closing(Voice()) as voice:
        for take, card in enumerate(dice.sample(by_ear.paths(), PATHS)):
            game = draw_the_line(by_ear=["Ben"]).play(*RACE)
            for called, cell in numbered(card.path):
                text = f"{spoken(called)} is the {pad().pages[0].icon_at(cell).name}"
                said = room.speak(text, room.VOICES[take % len(room.VOICES)])
                samples = room.at_the_table(said, dice.randrange(10**6))
                before = game.state.word.copies
                game.send(*utterances(model, [samples], game.host.expect))
                seconds += [by_ear.speaking(voice, game.said)] * bool(game.said)
                if game.state.word.copies.get("Ben", ())[-1:] != ((called, cell),):
                    named = any(it.name in game.said for it in pad().icons)
                    unnoticed += game.state.word.copies != before and not named
                    game.play(text)
    print(f"Seconds of reply to {len(seconds)} icons: median {median(seconds):.2f}, mean {mean(seconds):.2f}")
    print(f"Misplaced, and not named back: {unnoticed}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--misses", action="store_true", help="print what was misheard")
    options = parser.parse_args()
    model, dice = ears.model(), random.Random(options.seed)
    print(f"{EACH} lines of each kind; {room.conditions()}.")
    for name, (player, before, line) in kinds(dice).items():
        right = silent = 0
        for take in range(EACH):
            meant, game = (draw_the_line(by_ear=[player]).play(*before) for _ in range(2))
            text, voice = line(), room.VOICES[take % len(room.VOICES)]
            samples = room.at_the_table(room.speak(text, voice), dice.randrange(10**6))
            heard = utterances(model, [samples], game.host.expect)
            # It is right if it does just what the same words do when they are heard perfectly.
            same = (game.send(*heard).said, game.state) == (meant.speak(text).said, meant.state)
            right, silent = right + same, silent + (not same and not game.said)
            if options.misses and not same:
                print(f"    {text} -> {[it.text for it in heard]}")
        print(f"{name:30} right {right / EACH:4.0%}, unanswered {silent / EACH:4.0%}")
    replies(model, dice)


if __name__ == "__main__":
    main()
