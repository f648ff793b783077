"""Commands after the wake word, in each phase. Synthetic voices, at the table.

    python -m benchmarks.commands [--piper VOICE.onnx ...] [--no-baseline]

Only totals are printed: the sentences must stay unknown to whoever works on the grammar.
"""

import argparse
from collections import Counter
from itertools import product
from pathlib import Path

from benchmarks import room, stock
from voicehost.app.evaluate import utterances
from voicehost.core.inputs import typed
from voicehost.hearing.model import load_model
from voicehost.language.understanding import phases
from voicehost.language.understanding.reading import read_intent

PHASES = (phases.DESCRIBING, phases.ANSWERING, phases.RACE, phases.YES_NO)


def outcome(heard, listen, wanted):
    intents = [intent.name for one in heard if (intent := read_intent(one, listen))]
    taken = [name for name in intents if name not in ("wake", "unknown")]
    return "caught" if taken == [wanted] else "mistaken for another" if taken else "missed"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sentences", type=Path, default=Path(__file__).parent / "sentences" / "commands.txt"
    )
    parser.add_argument("--piper", nargs="*", default=[], help="Piper voices, beside flite's")
    parser.add_argument("--no-baseline", dest="baseline", action="store_false")
    options = parser.parse_args()
    rows = [line.split("\t") for line in options.sentences.read_text("utf-8").splitlines() if "\t" in line]
    model, voices = load_model(stock.MODEL), (*room.VOICES, *options.piper)
    counts = {"voicehost": Counter(), "baseline": Counter(), "typed": Counter()}
    for seed, (take, (wanted, text), voice) in enumerate(product(range(2), rows, voices)):
        listen = PHASES[(seed + take) % len(PHASES)]
        samples = room.at_the_table(room.speak(text, voice), seed)
        heard = {"voicehost": utterances(model, [samples], listen), "typed": [typed(text)]}
        if options.baseline:
            heard["baseline"] = [typed(said) for said in stock.transcribe(samples)]
        for who, each in heard.items():
            counts[who][outcome(each, listen, wanted)] += 1
    print(f"{len(rows)} sentences by {', '.join(Path(voice).stem for voice in voices)}; {room.conditions()}.")
    for who, count in counts.items():
        if count:
            shares = (f"{name} {times / count.total():.1%}" for name, times in count.most_common())
            print(f"{who}, of {count.total()}: {', '.join(shares)}")
    print("target: caught at least 97%")


if __name__ == "__main__":
    main()
