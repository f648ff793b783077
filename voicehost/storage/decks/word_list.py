"""Finds the cards in a list with no header: a word a line, one line of words, or JSON."""

import json
import re
from collections.abc import Iterator
from itertools import groupby

from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.storage.decks.entry import (
    Row,
    Source,
    card_from,
    filled,
    is_comment,
    meaning,
    refuse_error,
    tidy,
)

# Word's bullets are letters of a symbol font, which paste as themselves or as private characters.
_MARKS = re.compile(
    r"""(?:
        (?:[-*–—]|\(?\d{1,5}[.)])\s+ | \d{1,5}[.)](?=[^\W\d])
      | (?:[•·◦‣⁃▪■□●○➢✓✔✅☐☑☒\uf000-\uf0ff]\ufe0f?|\[[\sxX]?\])\s*
      | (?:[o§Øü+]|(?:[a-zA-Z]|[ivx]+)[.)])\t
    )+(?=\S)""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"(\d{1,5})(?:\s*[-–:])?\s+(?=\S)")


def listed_cards(rows: list[Row], source: Source) -> Iterator[Card]:
    if len(rows) > 2 and rows[0][0] + 1 < rows[1][0] == rows[2][0] - 1 and not is_aside(rows[0][1]):
        source.row(rows[0][0]).note("maybe_title", text=filled(rows[0][1])[0])
    numbers, texts = [], []  # a row's cells are joined by a character that no file of text holds
    for number, cells in rows:
        if is_aside(cells):
            source.row(number).note("skipped", text=filled(cells)[0])
        else:
            numbers.append(number)
            texts.append("\0".join(filled(cells)))
    for number, text in zip(numbers, _uncounted([_unmarked(text) for text in texts]), strict=True):
        place, words = source.row(number), text.split("\0")
        if len(words) > 1 and len(texts) > 1:
            raise place.problem("no_header", text=words[0], next=words[1])
        for word in words:
            refuse_error(word, place)
            yield card_from({"answer": _unmarked(word) if len(words) > 1 else word}, place)


def is_aside(cells: list[str]) -> bool:
    """A comment, or a heading such as "Animals:"."""
    first, *more = filled(cells)
    return is_comment(cells) or (not more and tidy(first[-9:]).endswith(":"))


def _unmarked(text: str) -> str:
    marks = _MARKS.match(text.replace("\0", "\t"))
    return text[marks.end() :] if marks else text


def _uncounted(texts: list[str]) -> Iterator[str]:
    """Without the numbers that run 1, 2, 3 down the list. Any other number is part of its answer."""
    found = [_NUMBER.match(text.replace("\0", "\t")) for text in texts]
    for _, group in groupby(range(len(texts)), lambda i: (number := found[i]) and int(number[1]) - i):
        run = list(group)
        first = found[run[0]]
        counts = first and int(first[1]) <= 1 and (len(run) > 2 or len(run) == len(texts) == 2)
        yield from (texts[i][number.end() :] if counts and (number := found[i]) else texts[i] for i in run)


def json_cards(text: str, source: Source) -> Iterator[Card]:
    for number, item in enumerate(_json_items(text, source), 1):
        fields = item if isinstance(item, dict) else {"answer": item}
        named = {meaning(key, "columns"): value for key, value in fields.items() if value is not None}
        for key in fields if number == 1 else ():
            if not meaning(key, "columns"):
                source.note("unused_column", text=key)
        entry = {name: value for name, value in named.items() if name and name != "word"}
        yield card_from({"answer": named.get("word", "")} | entry, source.card(number))


def _json_items(text: str, source: Source) -> list[object]:
    """The items of an array, or of all the arrays in an object."""
    try:
        document = json.loads(text)
    except RecursionError:
        raise source.problem("bad_json", cause=line("deck.too_deep")) from None
    except ValueError as error:
        raise source.problem("bad_json", cause=str(error)) from None
    if isinstance(document, list):
        return document
    for key, value in document.items():
        if not isinstance(value, list):
            source.note("skipped", text=key)
    return [item for value in document.values() if isinstance(value, list) for item in value]
