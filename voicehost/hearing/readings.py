"""A recogniser's n-best list."""

import math
from collections.abc import Sequence

from voicehost.core.inputs import Reading

Readings = tuple[Reading, ...]  # best first

ALTERNATIVES = 12
TRANSCRIPTS = 60  # before they are reweighed
_UNLISTED = 6.0  # the gap of a reading that a list lacks


def best(readings: Readings) -> str:
    return readings[0].text if readings else ""


def share(readings: Readings) -> float:
    """The best reading's share of the likelihood."""
    return 1 / sum(math.exp(-one.gap) for one in readings)


def ranked(costs: Sequence[tuple[str, float]], most: int = ALTERNATIVES) -> Readings:
    """Each text once, at its lowest cost, with gaps from the best."""
    ordered = sorted(costs, key=lambda pair: pair[1])
    gaps: dict[str, float] = {}
    for text, cost in ordered:
        gaps.setdefault(" ".join(text.split()), round(cost - ordered[0][1], 3))
    return tuple(Reading(text, gap) for text, gap in gaps.items())[:most]


def joined(first: Readings, second: Readings, most: int = ALTERNATIVES) -> Readings:
    if not first or not second:
        return first or second
    return ranked([(f"{a.text} {b.text}", a.gap + b.gap) for a in first for b in second], most)


def pooled(opinions: Sequence[Readings]) -> Readings:
    """The first list, ranked by the mean of all the opinions of the same speech."""
    gaps = [{one.text: one.gap for one in readings} for readings in opinions if readings]
    costs = ((one.text, sum(it.get(one.text, _UNLISTED) for it in gaps) / len(gaps)) for one in opinions[0])
    return ranked(list(costs))
