"""How often the classifier alone puts the right meaning first, with every meaning allowed.

python -m benchmarks.meanings [--show]
"""

import argparse
import tomllib
from pathlib import Path

from voicehost.core.grammar import ENGLISH
from voicehost.core.meanings import Expect
from voicehost.language.understanding.classifier import Classifier
from voicehost.language.understanding.examples import stand_ins
from voicehost.language.understanding.slots import people

UNSEEN = Path(__file__).parent / "sentences" / "meanings"


def outcomes():
    """Each line, with its meaning and the one that it was given."""
    classify, marks = Classifier(ENGLISH, print), stand_ins(ENGLISH) | {"thing": "tractor"}
    for file in sorted(UNSEEN.glob("*.toml")):
        for meaning, lines in tomllib.loads(file.read_text("utf-8")).items():
            for line in lines.strip().splitlines():
                scores = classify(people(line.format(**marks), Expect(())).masked)
                yield line, meaning, max(scores, key=scores.get)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--show", action="store_true", help="print the failures")
    show, found = parser.parse_args().show, list(outcomes())
    failed = [it for it in found if it[1] != it[2]]
    for line, meaning, given in failed if show else ():
        print(f"{line}: {given}, not {meaning}")
    print(f"{1 - len(failed) / len(found):.1%} of {len(found)} model-written lines")


if __name__ == "__main__":
    main()
