"""How Moonshine finds words without another recogniser's help.

Left to itself it invents words in noise, repeats them and swears, so its search is bounded and leans on
the vocabulary.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from voicehost.core.samples import Samples
from voicehost.core.text import UNKNOWN, words
from voicehost.hearing.frames import RATE
from voicehost.hearing.protocols import Vocabulary
from voicehost.hearing.readings import Readings, best, ranked
from voicehost.hearing.recognisers.moonshine_network import END, START, Array, Network

_TOKENS_A_SECOND = 6  # nobody speaks faster
_WORD, _BRIEF = 1.3 * RATE, 2 * RATE  # samples: one word and two, with the quiet around them
_PHRASE = 2  # words
_OFTEN = 6  # times; a phrase that is listed more often would win over a sentence that it opens
_MANY = 1200  # likely words, as where a guess is due; among fewer, the plain search does better
_PATHS, _BRIEF_PATHS, _PHRASE_PATHS = 6, 3, 10
_CHOICES = 300  # tokens looked at after each path
_PROMPTS = ("", "The")  # it expects no noun to open a sentence, so it is also told that an article did

# Costs, in log likelihood.
_STRANGE_WORD = 7.0
_STRANGE_PAIR = 1.5
_REPEATED = 2.0  # it makes "bed bed" of one word
_BEAM, _PHRASE_BEAM = 6.0, 8.0

Tokens = tuple[int, ...]


class _Leaning:
    """What a text costs for straying from a vocabulary."""

    def __init__(self, phrases: tuple[str, ...]) -> None:
        self._pairs = {pair for phrase in set(phrases) for pair in pairwise(["", *words(phrase), ""])}
        self.words = {word for word, _ in self._pairs}
        self._beginnings = {word[:length] for word in self.words for length in range(len(word) + 1)}

    def cost(self, text: str, *, whole: bool) -> float:
        said = words(text)
        growing = said.pop() if said and not whole and (text[-1].isalnum() or text[-1] == "'") else ""
        strange = sum(not (word in self.words or word.isdigit()) for word in said)
        strange += not (growing in self._beginnings or growing.isdigit())
        pairs = pairwise(["", *said, *[""] * whole])
        odd = sum(pair not in self._pairs and not "".join(pair).isdigit() for pair in pairs)
        return _STRANGE_WORD * strange + _STRANGE_PAIR * odd


_leaning = lru_cache(maxsize=5)(_Leaning)


@dataclass(frozen=True)
class _Path:
    text: str = ""
    tokens: tuple[int, ...] = (START,)
    sound: float = 0.0  # the network's cost
    cost: float = 0.0  # with the vocabulary's
    parent: int = 0


class _Phrases:
    """A vocabulary's phrases of a word or two, as a tree of their tokens after a prompt."""

    def __init__(self, network: Network, counts: Counter[str], prompt: str) -> None:
        self._network, self._prompt = network, (START, *network.tokens(prompt))
        self._whole: dict[Tokens, tuple[str, int]] = {}
        branches: dict[Tokens, set[int]] = defaultdict(set)
        for phrase, count in counts.items():
            tokens = network.tokens(phrase if prompt else phrase.capitalize())
            self._whole[tokens] = phrase, count
            for length, token in enumerate(tokens):
                branches[tokens[:length]].add(token)
        self._branches = {tokens: sorted(after) for tokens, after in branches.items()}

    def likeliest(self, sound: Array, most: float) -> list[tuple[str, float]]:
        """A phrase is as likely as it is often listed, up to `most` times."""
        paths, fed, past = [_Path(tokens=())], [self._prompt], dict[str, Array]()
        found: list[tuple[str, float]] = []
        while paths:
            costs, grown = self._network.step(sound, fed, past)[:, -1], list[_Path]()
            for index, (path, row) in enumerate(zip(paths, costs, strict=True)):
                if whole := self._whole.get(path.tokens):
                    phrase, count = whole
                    found.append((phrase, path.cost + self._network.ending(row) - math.log(min(count, most))))
                grown += (
                    _Path(tokens=(*path.tokens, token), cost=path.cost + float(row[token]), parent=index)
                    for token in self._branches.get(path.tokens, ())
                )
            limit = min((cost for _, cost in found), default=math.inf) + _PHRASE_BEAM
            paths = [it for it in sorted(grown, key=lambda it: it.cost)[:_PHRASE_PATHS] if it.cost < limit]
            fed, parents = [path.tokens[-1:] for path in paths], [path.parent for path in paths]
            past = {name: value[parents] for name, value in past.items()}
        return found


@lru_cache(maxsize=5)
def _phrases(network: Network, vocabulary: Vocabulary) -> list[_Phrases]:
    counts = Counter(it for it in vocabulary or () if it.count(" ") < _PHRASE and UNKNOWN not in it)
    likely = sum(count > 1 and " " not in phrase for phrase, count in counts.items())
    return [_Phrases(network, counts, prompt) for prompt in _PROMPTS if likely > _MANY]


def prepare(network: Network, vocabulary: Vocabulary) -> None:
    if vocabulary:
        _leaning(vocabulary)
        _phrases(network, vocabulary)


def recognise(network: Network, samples: Samples, vocabulary: Vocabulary) -> Readings:
    """A word or two are also sought among the vocabulary's phrases, since it would miss an uncommon one."""
    sound, leaning = network.encode(samples), _leaning(vocabulary) if vocabulary else None
    trees = _phrases(network, vocabulary) if len(samples) < _BRIEF else []
    paths = search(network, sound, len(samples), leaning, _BRIEF_PATHS if trees else _PATHS)
    free = [(_masked(path.text, leaning), path.cost + _REPEATED * _repeats(path.text)) for path in paths]
    lone = len(samples) <= _WORD
    if not lone and len(set(best(ranked(free)).split())) > _PHRASE:
        return _summed(free)
    found = [it for tree in trees for it in tree.likeliest(sound, math.inf if lone else _OFTEN)]
    listed = {text for text, _ in found}
    return _summed([*found, *(it for it in free if it[0] not in listed)])


def _masked(text: str, leaning: _Leaning | None) -> str:
    """Readings are shown and said, so no word that it may have invented gets into them."""
    return " ".join(
        it if not leaning or it in leaning.words or it.isdigit() else UNKNOWN for it in words(text)
    )


def _repeats(text: str) -> int:
    return sum(one == other for one, other in pairwise(words(text)))


def search(network: Network, sound: Array, samples: int, leaning: _Leaning | None, width: int) -> list[_Path]:
    """A beam search. A path that has not ended within the bound is a loop, and is dropped."""
    paths, past = [_Path()], dict[str, Array]()
    ended: list[_Path] = []
    for _ in range(4 + _TOKENS_A_SECOND * samples // RATE):
        costs = network.step(sound, [path.tokens[-1:] for path in paths], past)[:, 0]
        grown: list[_Path] = []
        for index, (path, row) in enumerate(zip(paths, costs, strict=True)):
            grown += _grown(network, path, index, row, leaning)
        grown = sorted(grown, key=lambda path: path.cost)[:width]
        ended += (path for path in grown if path.tokens[-1] == END)
        limit = min(path.cost for path in (*ended, *grown[:1])) + _BEAM
        before, paths = len(paths), [one for one in grown if one.tokens[-1] != END and one.cost < limit]
        if not paths or len(ended) >= width:
            break
        if (parents := [path.parent for path in paths]) != list(range(before)):
            past = {name: value[parents] for name, value in past.items()}
    return ended


def _grown(
    network: Network, path: _Path, index: int, costs: Array, leaning: _Leaning | None
) -> Iterable[_Path]:
    # It is told only of sound that is loud enough for speech, yet often hears nothing in one word.
    if not path.text:
        costs[END] += _STRANGE_WORD
    likely = np.argpartition(costs, _CHOICES)[:_CHOICES]
    reach = costs.min() + (_STRANGE_WORD + _STRANGE_PAIR if leaning else _BEAM)
    for token in likely[costs[likely] <= reach].tolist():
        text = path.text + network.piece(token)
        sound = path.sound + float(costs[token])
        straying = leaning.cost(text, whole=token == END) if leaning else 0.0
        yield _Path(text, (*path.tokens, token), sound, sound + straying, index)


def _summed(costs: Sequence[tuple[str, float]]) -> Readings:
    """ "Cat", "cat" and "Cat." are one reading, as likely as all three together."""
    chances: dict[str, float] = {}
    for text, cost in costs:
        chances[text] = chances.get(text, 0.0) + math.exp(-min(cost, 500))
    return ranked([(text, -math.log(chance)) for text, chance in chances.items()])
