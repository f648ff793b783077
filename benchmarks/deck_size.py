"""Do reading and checking a deck grow no faster than the deck?

    python -m benchmarks.deck_size

Each file form is read and checked at 2,000 and at 20,000 cards. The figures are the cost of one card in
the large deck over its cost in the small one, so 1.0 is linear and 10 would be quadratic.
"""

import csv
import io
import json
import random
import sys
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import openpyxl

from voicehost.core.problem import Problem
from voicehost.language.words.deck_check import check_deck
from voicehost.language.words.lexicon import things
from voicehost.storage.decks.deck import MOST_BYTES, MOST_CARDS, read_deck

SMALL = MOST_CARDS // 10
WORST_RATIO = 2.0
COLUMNS = ("answer", "kind", "hint", "synonyms")


def rows(count):
    """Real words, so that the checks do real work, with one card in fifty the same duplicate."""
    chance, names = random.Random(1), things()

    def name():
        return " ".join(chance.choices(names, k=2))

    return [
        ("moon" if index % 50 == 0 else name(), "word", f"Found near the {name()}", f"{name()}|{name()}")
        for index in range(count)
    ]


def save(path, cards):
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in (COLUMNS, *cards):
            book.active.append(row)
        book.save(path)
        return path
    text = io.StringIO()
    if path.suffix == ".csv":
        csv.writer(text).writerows((COLUMNS, *cards))
    for card in cards if path.suffix == ".toml" else ():
        text.write("[[cards]]\n")
        text.writelines(f"{key} = {json.dumps(value)}\n" for key, value in zip(COLUMNS, card, strict=True))
    if path.suffix == ".txt":
        text.writelines(f"{card[0]}\n" for card in cards)
    path.write_text(text.getvalue(), "utf-8", newline="")
    return path


def cost(work):
    """Processor seconds, and the peak of memory in bytes. Tracing is slow, so it has a run of its own."""
    start = time.process_time()
    work()
    seconds = time.process_time() - start
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def compare(label, small, large):
    small()  # word lists and caches load once, whatever the deck's size
    (few_seconds, few_bytes), (seconds, peak) = cost(small), cost(large)
    ratios = (seconds / few_seconds * SMALL / MOST_CARDS, peak / few_bytes * SMALL / MOST_CARDS)
    print(f"{label}: time {ratios[0]:.2f}, memory {ratios[1]:.2f} ({seconds:.2f} s, {peak / 1e6:.0f} MB)")
    return max(ratios)


def refusal(path):
    start = time.process_time()
    try:
        read_deck(path)
    except Problem:
        return time.process_time() - start
    raise AssertionError(f"{path.name} was not refused")


def main():
    worst, cards = 0, rows(MOST_CARDS)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for form in ("txt", "csv", "xlsx", "toml"):
            small, large = save(folder / f"s.{form}", cards[:SMALL]), save(folder / f"l.{form}", cards)
            worst = max(worst, compare(f"read .{form}", partial(read_deck, small), partial(read_deck, large)))
        few, many = read_deck(small), read_deck(large)
        worst = max(worst, compare("check", partial(check_deck, few), partial(check_deck, many)))
        (folder / "big.csv").write_bytes(b"cat\n" * (MOST_BYTES // 4 + 1))
        (folder / "many.csv").write_bytes(b"cat\n" * (MOST_BYTES // 4))
        print(f"refuse over 5 MB: {refusal(folder / 'big.csv'):.3f} s")
        print(f"refuse {MOST_BYTES // 4:,} cards: {refusal(folder / 'many.csv'):.3f} s")
    return int(worst > WORST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
