"""Reads a deck: TOML, JSON, a spreadsheet or a plain list of words."""

import hashlib
import json
import re
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path

from voicehost.core.card import Card, Deck
from voicehost.core.grammar import DATA, line
from voicehost.core.problem import Problem
from voicehost.storage.decks import spreadsheet
from voicehost.storage.decks.entry import Source, card_from, tidy
from voicehost.storage.decks.word_list import json_cards
from voicehost.system.encoding import decode

FORMAT = 1
MOST_BYTES = 5_000_000
MOST_CARDS = 20_000
# Released booklets of a built-in deck whose paths have changed since, by the sum of its answers in
# order of number. A copy of the deck with other words has another sum, and so does not accept them.
_EARLIER_EDITIONS = {"42b0f44a46d743be": (4331,)}

_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"GIF8")
_MARKUP = re.compile(r"\s*+(?:\{\\rtf|<\?xml|<!doctype|<html|<table)", re.IGNORECASE)
_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)  # around a list that was copied from a chat or a wiki
_JSON = re.compile(r"""\s*+(?://.*+\s*+)*+(?:\[\s*+)?[\[{]\s*+["']""")
_CARD_TABLE = re.compile(r"^[ \t]*+\[\[[ \t]*+cards[ \t]*+\]\]", re.MULTILINE)
# tomllib's cost grows with the square of a dotted key's length.
_ENDLESS_KEY = re.compile(
    r"""(?:^|[{,])[ \t\[]{0,99}+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){99}""", re.MULTILINE
)


def read_deck(path: Path | str) -> Deck:
    return read_with_notes(path)[0]


def read_with_notes(path: Path | str) -> tuple[Deck, list[str]]:
    """The deck, and a sentence for each part of the file that was left out or read in a particular way."""
    path = Path(path)
    source = Source(tidy(path.name) or str(path))
    data = _contents(path, source)
    name = tidy(path.stem)
    cards: Iterable[Card]
    if data.startswith(b"PK\x03\x04"):
        from voicehost.storage.decks.workbook import sheet_rows  # openpyxl is slow to import

        cards = spreadsheet.cards(sheet_rows(data, source), source)
    else:
        text = None if data.startswith(_OTHER_FILES) else decode(data)
        if text is None or _MARKUP.match(text):
            raise source.problem("other_file")
        text = _FENCE.sub("", text)
        if _JSON.match(text) or (path.suffix.lower() == ".json" and text.lstrip().startswith(("[", "{"))):
            cards = json_cards(text, source)
        elif path.suffix.lower() == ".toml" or _CARD_TABLE.search(text):
            title, cards = _from_toml(text, source)
            name = title or name
        else:
            cards = spreadsheet.cards(spreadsheet.text_rows(text, source), source)
    kept = list(islice(cards, MOST_CARDS + 1))
    if len(kept) > MOST_CARDS:
        raise source.problem("too_many", most=MOST_CARDS)
    if not kept:
        raise source.problem("empty")
    return _numbered(name, kept), source.notes


@cache
def built_in(game: str) -> Deck:
    """The deck that comes with "listen-up" or "draw-the-line"."""
    return read_deck(DATA / "decks" / f"{game}.toml")


def _contents(path: Path, source: Source) -> bytes:
    try:
        if path.is_dir():
            raise Problem("deck.folder", path=path)
        with path.open("rb") as file:
            data = b""
            while len(data) <= MOST_BYTES and (more := file.read(2**16)):  # a pipe has no size to ask for
                data += more
    except FileNotFoundError:
        raise Problem("deck.missing", path=path) from None
    except OSError as error:
        raise Problem("deck.unreadable", path=path, cause=error.strerror) from None
    if len(data) > MOST_BYTES:
        raise source.problem("too_big", megabytes=MOST_BYTES // 1_000_000)
    return data


def _from_toml(text: str, source: Source) -> tuple[str, Iterator[Card]]:
    if len(_CARD_TABLE.findall(text)) > MOST_CARDS:
        raise source.problem("too_many", most=MOST_CARDS)
    if _ENDLESS_KEY.search(text):
        raise source.problem("bad_toml", cause=line("deck.too_deep"))
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise source.problem("bad_toml", cause=line("deck.too_deep")) from None
    except ValueError as error:
        raise source.problem("bad_toml", cause=tidy(str(error))[:200]) from None
    version = document.pop("format", FORMAT)
    if type(version) is not int or not 1 <= version < 2**63:
        raise source.problem("bad_format", known=FORMAT)
    if version > FORMAT:
        raise source.problem("newer", version=version, known=FORMAT)
    name, entries = document.pop("name", ""), document.pop("cards", [])
    for key in document:
        raise source.problem("unknown_setting", key=key)
    if not isinstance(name, str):
        raise source.problem("bad_name")
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise source.problem("bad_cards")
    if len(entries) > MOST_CARDS:
        raise source.problem("too_many", most=MOST_CARDS)
    return tidy(name), (card_from(entry, source.card(place)) for place, entry in enumerate(entries, 1))


def _numbered(name: str, cards: list[Card]) -> Deck:
    """Numbers follow a hash of the answer, so they owe nothing to the file's order or the alphabet.

    Printed booklets depend on these sums: tests/fixtures/format-1 holds them still.
    """
    entries = [_booklet_entry(card) for card in cards]
    order = sorted(range(len(cards)), key=lambda i: (_digest(cards[i].answer), entries[i]))
    for number, index in enumerate(order, 1):
        cards[index] = replace(cards[index], number=number)
    whole = _digest("\n".join(entries[index] for index in order))
    answers = _digest("\n".join(cards[index].answer for index in order)).hex()[:16]
    return Deck(name, tuple(cards), 1000 + int.from_bytes(whole) % 9000, _EARLIER_EDITIONS.get(answers, ()))


def _booklet_entry(card: Card) -> str:
    parts = [
        [part.name, [[shape.form, *map(float, shape.numbers)] for shape in part.shapes]]
        for part in card.picture
    ]
    return json.dumps([card.answer, card.kind.value, parts, card.path])


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()
