"""The example sentences of grammars/, from which meanings are learnt."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

from voicehost.core.grammar import Language
from voicehost.core.text import words
from voicehost.language.words.lexicon import things

_STEM = 4  # letters
_EVERYDAY = 10  # times in the examples


def stand_ins(language: Language) -> dict[str, str]:
    """One word for all names, one for all teams and one for all numbers: they do not change a meaning."""
    return dict(language.toml("words/meanings")["stand-ins"])


def levelled(language: Language, text: str) -> str:
    numbers, number = language.toml("words/meanings")["counts"], stand_ins(language)["number"]
    return " ".join(number if word in numbers or word.isdecimal() else word for word in words(text))


@cache
def examples(language: Language) -> tuple[tuple[str, str], ...]:
    """Each meaning with each of its sentences, the marks filled."""
    dice, nouns, marks = random.Random(0), things(), stand_ins(language)
    return tuple(
        (meaning, levelled(language, line.format(thing=dice.choice(nouns), **marks)))
        for file in language.files("examples").values()
        for meaning, lines in file.items()
        for line in lines.strip().splitlines()
    )


@cache
def word_counts(language: Language) -> Counter[str]:
    """How common each word is in table talk. People type "dont" for "don't"."""
    blocks = (block for file in language.files("examples").values() for block in file.values())
    counts = Counter(" ".join(blocks).split())
    return counts | Counter({word.replace("'", ""): count for word, count in counts.items() if "'" in word})


@cache
def said_alone(language: Language) -> frozenset[str]:
    """The examples of one word."""
    blocks = (block for file in language.files("examples").values() for block in file.values())
    return frozenset(line for block in blocks for line in block.splitlines() if " " not in line)


def is_stray(text: str, language: Language) -> bool:
    """Whether this is an everyday word that means nothing alone, whatever its sentences mean: "well"."""
    return word_counts(language)[text] >= _EVERYDAY and text not in said_alone(language)


def grams(sentence: str) -> list[str]:
    """Words, pairs and stems. They tell opposites apart, which the encoder puts side by side."""
    said = sentence.split()
    pairs = (f"{first} {second}" for first, second in pairwise(["<", *said, ">"]))
    return list(dict.fromkeys([*said, *pairs, *(f"{word[:_STEM]}-" for word in said if len(word) > _STEM)]))
