"""voicehost match: rule on one typed guess."""

import argparse

from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.core.text import words
from voicehost.language.words.matching import match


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
