"""voicehost match: rule on one typed guess."""

import argparse

from voicehost.cards.card import Card
from voicehost.grammar import line
from voicehost.language.matching import match
from voicehost.language.text import words
from voicehost.problem import Problem


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("answer", metavar="ANSWER", help=line("match.answer_help"))
    parser.add_argument("guess", metavar="GUESS", help=line("match.guess_help"))


def run(options: argparse.Namespace) -> int:
    if not words(options.answer):
        raise Problem("match.no_answer")
    ruling = match(options.guess, Card(options.answer))
    if ruling.correct:
        key = "correct"
    elif ruling.passed:
        key = "passed"
    elif ruling.refused:
        key = "refused"
    else:
        key = "wrong" if ruling.said else "empty"
    print(line(f"match.{key}", said=ruling.said))
    return 0 if ruling.correct else 1
