"""The chance of a word, by the one or two before it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, pairwise
from math import log
from sys import intern

import numpy as np
from numpy.typing import NDArray

Gram = tuple[str, ...]
Keys = NDArray[np.int64]

EDGE = ""  # before a sentence and after it
_BASE = 1 << 20  # a gram's key is its words' numbers, as digits in this base
_VOSK_SCALE = 0.9
_DISCOUNT = 0.8


class _Numbering:
    """A number for each word that has been read."""

    def __init__(self) -> None:
        self._numbers = defaultdict(count(1).__next__, {EDGE: 0})

    def read(self, sentences: Iterable[Sequence[str]], edges: int) -> Keys:
        """All their words in a row, with so many edges before each sentence and one after the last."""
        said = (
            self._numbers[intern(word)] for sentence in sentences for word in (*[EDGE] * edges, *sentence)
        )
        return np.append(np.fromiter(said, np.int64), 0)

    def key(self, gram: Gram) -> int:
        key = 0
        for word in gram:
            key = key * _BASE + self._numbers.get(word, _BASE - 1)
        return key


class _Tally:
    """How often each key occurs. A Counter would take ten times the memory."""

    def __init__(self, keys: Keys) -> None:
        self.keys, counts = np.unique(keys, return_counts=True)
        self._keys, self._before = self.keys.data, np.append(0, counts).cumsum(dtype=np.int32).data

    def of(self, key: int) -> int:
        at = bisect_left(self._keys, key)
        return self._before[at + 1] - self._before[at] if self._keys[at : at + 1].tolist() == [key] else 0

    def after(self, key: int) -> tuple[int, int]:
        """How many different words follow these, and how often in all."""
        first, last = (bisect_left(self._keys, it * _BASE) for it in (key, key + 1))
        return last - first, self._before[last] - self._before[first]


class Bigrams:
    """What Vosk makes of a grammar: half of the chance goes by the word before, and half ignores it."""

    def __init__(self, phrases: Iterable[str]) -> None:
        numbering = _Numbering()
        text, self._key = numbering.read(map(str.split, phrases), 1), numbering.key
        self._words, self._pairs = _Tally(text[1:]), _Tally(text[:-1] * _BASE + text[1:])
        self._total = len(text) - 1

    def _count(self, word: str) -> int:
        return self._words.of(self._key((word,))) or 1  # a word from the deck is listed once

    def share(self, word: str) -> float:
        return self._count(word) / self._total

    def chance(self, before: str, word: str) -> float:
        return self._pairs.of(self._key((before, word))) / self._count(before)

    def cost(self, said: Sequence[str]) -> float:
        """The negative logarithm of the sentence's chance, as it stands in Vosk's score."""
        said = (*said, EDGE)
        later = (max(self.chance(before, word), self.share(word) / 2) for before, word in pairwise(said))
        return -_VOSK_SCALE * sum(log(chance / 2) for chance in (self.share(said[0]), *later))


class Trigrams:
    """Interpolated Kneser-Ney smoothing. `unseen` gives any word's chance, for want of better."""

    def __init__(self, sentences: Iterable[Sequence[str]], unseen: Callable[[str], float]) -> None:
        numbering = _Numbering()
        text, self._key, self._unseen = numbering.read(sentences, 2), numbering.key, unseen
        pairs = text[1:-1] * _BASE + text[2:]
        three = _Tally((text[:-2] * _BASE**2 + pairs)[pairs > 0])
        two = _Tally(three.keys % _BASE**2)  # a shorter gram counts once for each word that it was seen after
        self._tallies = (_Tally(two.keys % _BASE), two, three)

    def chance(self, gram: Gram) -> float:
        """Of the last word, after those before it."""
        vaguer = self.chance(gram[1:]) if gram[1:] else self._unseen(gram[0])
        tally, key = self._tallies[len(gram) - 1], self._key(gram)
        kinds, total = tally.after(key // _BASE)
        return (max(tally.of(key) - _DISCOUNT, 0) + _DISCOUNT * kinds * vaguer) / total if total else vaguer


def trigrams(said: Sequence[str]) -> Iterator[Gram]:
    """Each word, and then the sentence's end, after the two before."""
    padded = (EDGE, EDGE, *said, EDGE)
    return zip(padded, padded[1:], padded[2:], strict=False)
