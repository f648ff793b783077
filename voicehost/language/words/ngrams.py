"""The chance of a word, by the one or two before it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, pairwise
from math import log

Gram = tuple[str, ...]

_EDGE = ""  # before a sentence and after it
_VOSK_SCALE = 0.9
_DISCOUNT = 0.8


class Bigrams:
    """What Vosk makes of a grammar: half of the chance goes by the word before, and half ignores it."""

    def __init__(self, phrases: Iterable[str]) -> None:
        said = " ".join(f"{phrase} {_EDGE}" for phrase in phrases).split(" ")
        self._words, self._pairs, self._total = Counter(said), Counter(pairwise(said)), len(said)

    def share(self, word: str) -> float:
        return self._words.get(word, 1) / self._total  # a word from the deck is listed once

    def chance(self, before: str, word: str) -> float:
        return self._pairs.get((before, word), 0) / self._words.get(before, 1)

    def cost(self, said: Sequence[str]) -> float:
        """The negative logarithm of the sentence's chance, as it stands in Vosk's score."""
        said = (*said, _EDGE)
        later = (max(self.chance(before, word), self.share(word) / 2) for before, word in pairwise(said))
        return -_VOSK_SCALE * sum(log(chance / 2) for chance in (self.share(said[0]), *later))


class Trigrams:
    """Interpolated Kneser-Ney smoothing. `unseen` gives any word's chance, for want of better."""

    def __init__(self, sentences: Iterable[Sequence[str]], unseen: Callable[[str], float]) -> None:
        self._unseen = unseen
        self._counts: Counter[Gram] = Counter(chain.from_iterable(map(trigrams, sentences)))
        for length in (3, 2):  # a shorter gram counts once for each word that it was seen after
            self._counts.update([gram[1:] for gram in self._counts if len(gram) == length])
        self._kinds = Counter(gram[:-1] for gram in self._counts)
        self._totals: Counter[Gram] = Counter()
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count

    def chance(self, gram: Gram) -> float:
        """Of the last word, after those before it."""
        before = gram[:-1]
        vaguer = self.chance(gram[1:]) if before else self._unseen(gram[0])
        if total := self._totals.get(before):
            seen = max(self._counts.get(gram, 0) - _DISCOUNT, 0)
            return (seen + _DISCOUNT * self._kinds[before] * vaguer) / total
        return vaguer


def trigrams(said: Sequence[str]) -> Iterator[Gram]:
    """Each word, and then the sentence's end, after the two before."""
    padded = (_EDGE, _EDGE, *said, _EDGE)
    return zip(padded, padded[1:], padded[2:], strict=False)
