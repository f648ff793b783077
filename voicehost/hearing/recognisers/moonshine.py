"""Moonshine base, a small encoder and decoder that spells out any English.

Beside another recogniser it is a second opinion, and without one it is the recogniser.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean

import numpy as np
from rapidfuzz.distance import Levenshtein

from voicehost.core.problem import Problem
from voicehost.core.samples import Samples
from voicehost.core.text import UNKNOWN, words
from voicehost.hearing.protocols import Names, Oddness, Recognised, Vocabulary
from voicehost.hearing.readings import ALTERNATIVES, Readings, ranked
from voicehost.hearing.recognisers.moonshine_network import END, START, Array, Network
from voicehost.hearing.recognisers.moonshine_search import prepare, recognise, search
from voicehost.system.native import require

REPO = "onnx-community/moonshine-base-ONNX"
FILES = ("tokenizer.json", "onnx/encoder_model_quantized.onnx", "onnx/decoder_model_merged_quantized.onnx")

_SUREST = 0.95
_PARTIAL_EVERY = 40  # frames; each partial is a whole search

# Costs, in log likelihood.
_IN_WORDS = 0.5  # the weight of its opinion of a word; in a sentence it is trusted as the other is
_OWN_WORDS = 2.0  # the handicap of a reading that the other recogniser did not offer
_OTHER_LETTER = 0.4  # and for each letter by which it differs, since it favours all that it wrote itself
_GOOD_FIT = 1.0  # a word; a reading that fits this well needs no rival
_INVENTED = 1.6  # a token; what it makes of noise costs more than this
_TRUST = 0.75  # the two opinions share their mistakes, so their sum is too sure
_BETWEEN_NAMES = 0.7
_LOST_NAME = 4.0  # it seldom writes a name, and would make "then" of Ben
_READINGS = 8  # of a sentence, that are rescored
_AT_ONCE = 250  # steps of sound; each reading needs its own copy of them, which takes memory

Spelt = list[tuple[int, float]]  # the tokens as it would write them, and the most that each may cost


class Moonshine:
    def __init__(self, files: Sequence[Path]) -> None:
        self._network = Network(*files)

    def start(self, vocabulary: Vocabulary, most: int = ALTERNATIVES) -> "_Decoding":
        return _Decoding(self._network, vocabulary)

    def prepare(self, vocabulary: Vocabulary) -> None:
        prepare(self._network, vocabulary)

    def lacks(self, phrases: Iterable[str]) -> frozenset[str]:
        return frozenset()

    def rescore(self, samples: Samples, readings: Readings, article: Callable[[str], str]) -> Readings:
        """It expects "that" or "bad" to open a sentence, so a thing is also tried after its article."""
        ways = [dict.fromkeys([("", one.text), (article(one.text), one.text)]) for one in readings]
        tried = [way for each in ways for way in each]
        found = self._in_batches(self._network.encode(samples), [self._after(*way) for way in tried])
        costs = {way: cost for way, (cost, _) in zip(tried, found, strict=True)}
        return ranked(
            [
                (one.text, _TRUST * one.gap + _IN_WORDS * fmean(costs[way] for way in each))
                for one, each in zip(readings, ways, strict=True)
            ]
        )

    def retranscribe(
        self, samples: Samples, transcripts: Readings, names: Names, oddness: Oddness
    ) -> Readings:
        sound, offered = self._network.encode(samples), transcripts[:_READINGS]
        costs = self._costs(sound, [one.text for one in offered], names)
        both = [(one.text, one.gap + cost) for one, cost in zip(offered, costs, strict=True)]
        first, least = min(both, key=lambda pair: pair[1])
        # Left to itself, it is no good at one word.
        if " " in first and min(costs) > _GOOD_FIT * len(first.split()):
            own = self._own_words(sound, len(samples), first, names)
            own = [text for text in own if all(text != one.text for one in offered)]
            usual, *costs = self._costs(sound, [first, *own], names) if own else [0.0]
            for text, cost in zip(own, costs, strict=True):
                unlike = _OWN_WORDS + _OTHER_LETTER * Levenshtein.distance(first, text)
                both.append((text, least + unlike + cost - usual + oddness(text) - oddness(first)))
        named = names.given_in(offered[0].text)
        lost = [_LOST_NAME * max(0, named - names.given_in(text)) for text, _ in both]
        return ranked([(text, _TRUST * cost + more) for (text, cost), more in zip(both, lost, strict=True)])

    def _own_words(self, sound: Array, samples: int, other: str, names: Names) -> list[str]:
        paths = (
            it
            for it in search(self._network, sound, samples, None, 1)
            if it.sound < _INVENTED * len(it.tokens)
        )
        said = filter(None, (words(path.text) for path in paths))
        return sorted(
            {text for own in said for text in (" ".join(own), _with_names(own, other.split(), names))}
        )

    def _costs(self, sound: Array, texts: Sequence[str], names: Names) -> list[float]:
        """It has seldom met the wake word or the players' names, so each counts as one choice in so many."""
        found = self._in_batches(sound, [self._spelt(text, names) for text in texts])
        # What was forgiven still tells Ben from Dan, between readings that name as many.
        counts = [sum(word.partition("'")[0] in names.ours for word in text.split()) for text in texts]
        least = {n: min(it[1] for it, m in zip(found, counts, strict=True) if m == n) for n in counts}
        return [
            cost + _BETWEEN_NAMES * (over - least[n]) for (cost, over), n in zip(found, counts, strict=True)
        ]

    def _in_batches(self, sound: Array, spelt: Sequence[Spelt]) -> list[tuple[float, float]]:
        size = max(1, _AT_ONCE // sound.shape[1])
        return [it for at in range(0, len(spelt), size) for it in self._forced(sound, spelt[at : at + size])]

    def _forced(self, sound: Array, spelt: Sequence[Spelt]) -> Iterator[tuple[float, float]]:
        """Each text's cost, and how much more it would be if its names were not forgiven."""
        longest = max(map(len, spelt))
        rows = [[START, *(token for token, _ in one), *[END] * (longest - len(one))] for one in spelt]
        for row, one in zip(self._network.step(sound, rows, {}), spelt, strict=True):
            costs = [(float(row[place, token]), most) for place, (token, most) in enumerate(one)]
            capped = sum(map(min, costs))
            yield capped + self._network.ending(row[len(one)]), sum(cost for cost, _ in costs) - capped

    def _after(self, unsaid: str, text: str) -> Spelt:
        """The text after words that were not said, and so cost nothing."""
        free = [(token, 0.0) for token, _ in self._spelt(unsaid, Names())]
        return free + self._spelt(f"{unsaid} {text}", Names())[len(free) :]

    def _spelt(self, text: str, names: Names) -> Spelt:
        spelt: Spelt = []
        said, most = text.replace(UNKNOWN, "").split(), math.log(1 + len(names.ours))
        for place, word in enumerate(said):
            stem = word.partition("'")[0]
            written = word.capitalize() if not place or stem == "i" or stem in names else word
            written += "," * (len(names.given.intersection(said[place : place + 2])) == 2)
            tokens = self._network.tokens(written)
            spelt += ((token, most / len(tokens) if stem in names.ours else math.inf) for token in tokens)
        return spelt


def _with_names(own: list[str], other: list[str], names: Names) -> str:
    """Its own words, but the other recogniser's where that one heard a name."""
    said: list[str] = []
    for _, start, end, first, last in SequenceMatcher(None, own, other, autojunk=False).get_opcodes():
        named = any(word.partition("'")[0] in names for word in other[first:last])
        said += other[first:last] if named else own[start:end]
    return " ".join(said)


class _Decoding:
    """It cannot work on a stream, so the frames are only gathered."""

    def __init__(self, network: Network, vocabulary: Vocabulary) -> None:
        self._network, self._vocabulary = network, vocabulary
        self._frames: list[Samples] = []
        self._partial, self._partial_at = "", 0

    def feed(self, frames: Sequence[Samples]) -> None:
        self._frames += frames

    def partial(self) -> str:
        if len(self._frames) - self._partial_at >= _PARTIAL_EVERY:
            latest = np.concatenate(self._frames[-3 * _PARTIAL_EVERY :])
            readings = recognise(self._network, latest, self._vocabulary)
            self._partial, self._partial_at = readings[0].text if readings else "", len(self._frames)
        return self._partial

    def finish(self) -> Recognised:
        return Recognised(recognise(self._network, np.concatenate(self._frames), self._vocabulary), _SUREST)

    def cancel(self) -> None:
        pass


def load_moonshine(files: Sequence[Path]) -> Moonshine:
    require("onnxruntime", "tokenizers")
    try:
        return Moonshine(files)
    except Exception as error:  # neither library raises anything more exact
        raise Problem("hearing.broken_second", path=files[0].parents[2]) from error
