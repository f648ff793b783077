"""Whether speech named a thing, judged by how much each reading sounds like a description.

Vosk knows only pairs of words, and each thing apart, so "the shovel ends in a point" is as odd to it as
"the shovel engine a point". Here three words count, and what is known of one thing holds for all.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import exp, inf, log

from voicehost.core.inputs import Reading
from voicehost.language.descriptions.concrete import Naming
from voicehost.language.understanding.phases import DESCRIBING
from voicehost.language.understanding.vocabulary import phrases
from voicehost.language.words.lexicon import singular, things
from voicehost.language.words.ngrams import Bigrams, Trigrams, trigrams
from voicehost.language.words.samples import SLIP, likely_things, natural_talk

Named = Callable[[str], list[Naming]]

_UNHEARD_OF = 0.7 / 4000  # a word's least chance, where the samples have nothing to say
_BY_GRAMMAR = 0.3  # the grammar's share in a chance: it has legal words that the samples lack
_LIKELY, _ANY = 1.5, 0.4  # slips credited to each of the likely things, and to every thing
_RARITY = 0.7  # how much it counts that a thing is seldom named: the next deck may be full of them
# Costs and margins are in the recogniser's log likelihood.
_LETTER = 3.0  # the cost of choosing one
_SUREST = 8.0  # the alternatives are few, so a better one may always be missing
_ODDNESS = 0.3  # a misheard word comes out as a thing in an odd place, which must lead by that much more
_ODDEST = 15.0
_MARGIN = 0.25  # lower it to catch more things, and to call more false fouls
_LETTERS, _ONE, _MANY = _KINDS = ("<letter>", "<thing>", "<things>")


@dataclass(frozen=True)
class _Priced:
    cost: float
    oddness: float  # the cost of a thing just there, and of the word after it


def _kind(name: str) -> str:
    return _LETTERS if len(name) == 1 else _ONE if singular(name) == name else _MANY


class _Talk:
    def __init__(self) -> None:
        self._vosk = Bigrams(phrases(DESCRIBING))
        talk = natural_talk()
        self._samples = Trigrams(
            (SLIP.sub(lambda slip: _kind(slip[1]), line).split() for line in talk),
            lambda word: _UNHEARD_OF + _BY_GRAMMAR * self._vosk.share(word),
        )
        self._slips = Counter(singular(name) for line in talk for name in SLIP.findall(line))
        self._likely = frozenset(map(singular, likely_things()))
        self._all = self._slips.total() + _LIKELY * len(self._likely) + _ANY * len(things())

    def price(self, reading: Reading, nouns: Sequence[Naming]) -> _Priced:
        """The reading's gap, with our cost for its words in place of Vosk's."""
        text = f" {reading.text} "
        for noun in nouns:
            text = text.replace(f" {noun.said} ", f" {_kind(noun.said)} ", 1)
        said = text.split()
        costs = [
            -log((1 - _BY_GRAMMAR) * self._samples.chance(gram) + _BY_GRAMMAR * self._vosk.chance(*gram[1:]))
            for gram in trigrams(said)
        ]
        ours = sum(costs) + _RARITY * sum(self._rarity(noun.said) for noun in nouns)
        places = (costs[at] + costs[at + 1] for at, word in enumerate(said) if word in _KINDS)
        sound = reading.gap - self._vosk.cost(reading.text.split())
        return _Priced(sound + ours, min(places, default=_ODDEST))

    def _rarity(self, name: str) -> float:
        one = singular(name)
        slips = self._slips[one] + _LIKELY * (one in self._likely) + _ANY
        return _LETTER if len(name) == 1 else -log(slips / self._all)


@cache
def _talk() -> _Talk:
    return _Talk()


def prepare() -> None:
    """Count the samples now, rather than when a player is waiting."""
    _talk()


def _odds(prices: Sequence[_Priced], guilty: Sequence[bool]) -> float:
    """How far the guilty readings, taken together, are ahead of the innocent ones."""
    least = min(price.cost for price in prices)
    weights = [(exp(least - price.cost), one) for price, one in zip(prices, guilty, strict=True)]
    against, benefit = (sum(weight for weight, one in weights if one == side) for side in (True, False))
    return min(log(against / benefit), _SUREST) if against and benefit else _SUREST if against else -inf


def spoken_things(readings: Sequence[Reading], named: Named, nouns: Named) -> list[Naming]:
    """The things that were surely said. `named` finds those that are fouls, and `nouns` all of them."""
    fouls = [named(reading.text) for reading in readings]
    if not any(fouls):
        return []
    prices = [_talk().price(reading, nouns(reading.text)) for reading in readings]
    best = min((at for at, each in enumerate(fouls) if each), key=lambda at: prices[at].cost)
    margin = _MARGIN + _ODDNESS * min(prices[best].oddness, _ODDEST)
    if _odds(prices, [bool(each) for each in fouls]) < margin:
        return []
    odds = {thing: _odds(prices, [thing in each for each in fouls]) for thing in fouls[best]}
    return [thing for thing in odds if odds[thing] >= min(margin, max(odds.values()))]
