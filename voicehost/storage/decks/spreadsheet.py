"""Finds the cards in rows of cells, under a header if there is one."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice

from voicehost.core.card import Card
from voicehost.core.grammar import toml
from voicehost.storage.decks.entry import (
    Row,
    Source,
    card_from,
    filled,
    is_comment,
    meaning,
    refuse_error,
    squeezed,
)
from voicehost.storage.decks.word_list import is_aside, listed_cards

TOP = 30  # filled rows in which a header is looked for
_MOST_ROWS, _MOST_COLUMNS = 50_000, 200  # filled ones, comments and unused columns too
_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)  # Excel's way to name the separator
_PLAIN_WORDS = re.compile(r"(?:[^\W\d_]|[ '’,;-])+")


def text_rows(text: str, source: Source) -> Iterator[Row]:
    if declared := _DECLARED.match(text):
        text, separator = "\n" + text[declared.end() :], declared[1]
    else:
        separator = _separator(text)
    # Spaces typed after a closing quote are no part of the cell.
    text = re.sub(f'(?<![^{separator}\n])( *+"(?:[^"]++|"")*+")(?: ++(?![^{separator}\n]))?', r"\1", text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number, width = 0, 1
    try:
        for number, cells in enumerate(reader, 1):
            if not any(map(str.strip, cells)):
                continue
            width = max(width, len(cells))
            if _swallows_rows(cells, separator, width):
                raise source.row(number).problem("quotes")
            yield number, cells
    except csv.Error as error:
        raise source.row(number + 1).problem("huge_cell" if "limit" in str(error) else "quotes") from None


def cards(rows: Iterable[Row], source: Source) -> Iterator[Card]:
    rows = _bounded(rows, source)
    top = list(islice(rows, TOP))
    lines = [filled(cells) for _, cells in top if not is_aside(cells)]
    # One line of words may be of any length, and may hold "answer" or "word".
    one_line = len(lines) == 1 and not meaning(lines[0][0], "columns")
    if not one_line and any(len(cells) > _MOST_COLUMNS for cells in lines):
        raise source.problem("sprawls")
    start = None if one_line else header_index(top)
    if start is None:
        for number, cells in [] if one_line else top:
            if len(filled(cells)) > 1 and {meaning(cell, "columns") for cell in cells} - {None, "word"}:
                raise source.row(number).problem("no_answer_column")
        yield from listed_cards([*top, *rows], source)
        return
    if start == 0 and meaning(top[0][1][0], "columns") == "word" and len(filled(top[0][1])) == 1:
        yield from listed_cards([*top[1:], *rows], source)  # "Words", over a list that may have bullets
        return
    _skip_title(top[: start + 1], source)
    number, header = top[start]
    columns = _columns(header, source.row(number))
    headings = list(map(squeezed, filled(header)))
    for number, cells in chain(top[start + 1 :], rows):
        place = source.row(number)
        if is_comment(cells) or _repeats(cells, headings):
            place.note("skipped", text=filled(cells)[0])
        else:
            yield card_from(_entry(cells, header, columns, place), place)


def _bounded(rows: Iterable[Row], source: Source) -> Iterator[Row]:
    for count, row in enumerate(rows):
        if count == _MOST_ROWS or (count >= TOP and len(filled(row[1])) > _MOST_COLUMNS):
            raise source.problem("sprawls")
        yield row


def header_index(top: list[Row]) -> int | None:
    """The row that names the most columns."""
    best, most = None, 0
    for index, (_, cells) in enumerate(top):
        names = {meaning(cell, "columns") for cell in filled(cells)} - {None}
        heads = "answer" in names or ("word" in names and (len(names) > 1 or _word_heads(top, index)))
        if heads and len(names) > most:
            best, most = index, len(names)
    return best


def _word_heads(top: list[Row], index: int) -> bool:
    """Whether "word" heads a column in this row. It is also a kind of card, and may be a card itself."""
    cells, below = top[index][1], [cells for _, cells in top[index + 1 :]]
    if len(filled(cells)) == 1:
        return index == 0
    column = [meaning(cell, "columns") for cell in cells].index("word")
    words = filled([cell for cells in below for cell in cells[column : column + 1]])
    widest_yet = all(len(filled(above)) < len(filled(cells)) for _, above in top[:index])
    return widest_yet and (not all(meaning(word, "kinds") for word in words) if words else index == 0)


def _separator(text: str) -> str:
    """The one under which a line near the top reads best as a header."""
    lines = [found[0][:2000] for found in islice(re.finditer(r"[^\s,;][^\n]*", text), TOP)]

    def fit(separator: str) -> int:
        rows = ({meaning(cell, "columns") for cell in line.split(separator)} - {None} for line in lines)
        return max(map(len, rows), default=0)

    # Without a header, any separator at all is worth a question, but a bar may be part of a word.
    best = max(_SEPARATORS, key=lambda mark: (fit(mark), mark != "|" and text.count(mark)))
    # Under a header of one column, a semicolon here and there is a card's own.
    lone = fit(best) == 1 and sum(best in line for line in lines) * 2 <= len(lines)
    return "," if lone and meaning(lines[0], "columns") and best not in lines[0] else best


def _swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Two stray quotes make one cell of all between them: the end of one row and the start of another."""
    return any(
        width == 1 or cell.partition("\n")[2 if index else 0].count(separator) >= max(index, 1)
        for index, cell in enumerate(cells)
        if "\n" in cell.strip()
    )


def _repeats(cells: list[str], headings: list[str]) -> bool:
    return len(headings) > 1 and list(map(squeezed, filled(cells))) == headings


def _skip_title(rows: list[Row], source: Source) -> None:
    *above, (header_number, header) = rows
    width = len(filled(header))
    for number, cells in above:
        texts = filled(cells)
        if width == 1:  # the list may simply hold the word "answer"
            set_apart = above[-1][0] < header_number - 1 and len(above) <= 3
            card_like = " " not in texts[0] and not set_apart
        else:
            card_like = len(texts) > 1 and any(meaning(cell, "kinds") for cell in texts[1:])
            card_like = card_like or len(texts) >= max(width, 3)
        if card_like:
            raise source.row(number).problem("above_header", text=texts[0], header=header_number)
        source.row(number).note("title", text=texts[0])


def _columns(header: list[str], place: Source) -> dict[int, str]:
    names = [meaning(cell, "columns") for cell in header]
    if "answer" not in names:
        names = ["answer" if name == "word" else name for name in names]
    spellings = {each: name for name, known in toml("say/deck")["columns"].items() for each in known}
    columns: dict[int, str] = {}
    for index, (cell, name) in enumerate(zip(header, names, strict=True)):
        if name in columns.values():
            raise place.problem("column_twice", name=name)
        if name and name != "word":
            columns[index] = name
        elif cell.strip():
            near = get_close_matches(squeezed(cell), spellings, 1, 0.8)
            if near and spellings[near[0]] not in (*names, "word"):
                raise place.problem("misspelt_column", text=cell, name=spellings[near[0]])
            place.note("unused_column", text=cell)
    return columns


def _entry(cells: list[str], header: list[str], columns: dict[int, str], place: Source) -> dict[str, object]:
    entry: dict[str, object] = {}
    for index, cell in enumerate(map(str.strip, cells)):
        if not cell:
            continue
        if name := columns.get(index):
            refuse_error(cell, place)
            entry[name] = _list(cell, place) if name in ("synonyms", "lookalikes") else cell
        elif (index >= len(header) or not header[index].strip()) and not (index == 0 and cell.isdigit()):
            raise place.problem("stray_cell", text=cell)  # but a margin of row numbers is harmless
    return entry


def _list(cell: str, place: Source) -> str:
    if ("," in cell or ";" in cell) and _PLAIN_WORDS.fullmatch(cell):
        place.note("comma_list", text=cell)
        return re.sub("[,;]", "|", cell)
    return cell
