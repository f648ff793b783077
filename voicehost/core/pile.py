"""The pile that cards are dealt from. A card is its place in the game's list of cards."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from voicehost.core.limits import Count


@dataclass(frozen=True)
class Dealt:
    card: Count | None  # None when the table draws from its own box
    reshuffled: bool = False


@dataclass(frozen=True)
class Seen:
    """The card reached its holder, so it can no longer pass to another."""


@dataclass(frozen=True)
class Pile:
    """The game's cards are already shuffled; the seed orders them again when they run out."""

    seed: int | None  # None keeps their order
    used: tuple[int, ...] = ()
    shuffles: int = 0

    def deal(self, among: Sequence[int]) -> Dealt:
        if not among:
            return Dealt(None)
        fresh = [card for card in self._order(among, self.shuffles) if card not in self.used]
        if fresh:
            return Dealt(fresh[0])
        order = self._order(among, self.shuffles + 1)
        return Dealt(next((card for card in order if card != self.used[-1]), order[0]), reshuffled=True)

    def after(self, dealt: Dealt) -> "Pile":
        if dealt.card is None:
            return self
        if dealt.reshuffled:
            return replace(self, used=(dealt.card,), shuffles=self.shuffles + 1)
        return replace(self, used=(*self.used, dealt.card))

    def _order(self, cards: Sequence[int], shuffles: int) -> list[int]:
        order = list(cards)
        if shuffles and self.seed is not None:
            random.Random(self.seed + shuffles).shuffle(order)
        return order
