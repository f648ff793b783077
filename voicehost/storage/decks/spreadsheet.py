"""Finds the cards in rows of cells: under a header, or as a plain list of words."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice

from voicehost.core.card import Card
from voicehost.core.grammar import toml
from voicehost.core.problem import Problem
from voicehost.storage.decks.entry import Source, card_from, meaning, squeezed, tidy

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells

DATE = "#DATE!"  # stands for a workbook's date, which no longer says what was typed
TOP = 30  # filled rows in which a header is looked for
_MOST_ROWS, _MOST_COLUMNS = 50_000, 200  # filled ones, comments and unused columns too
_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=([,;\t|])"?[,;\t]*\n', re.IGNORECASE)  # Excel's way to name the separator
_BULLET = re.compile(r"(?:[-*•–]|\d{1,5}[.)])\s+")
_PLAIN_WORDS = re.compile(r"(?:[^\W\d_]|[ '’,;-])+")
_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!|SPILL!)")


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
    start = header_index(top)
    if start is None:
        yield from _word_list(top, rows, source)
        return
    _skip_title(top[: start + 1], source)
    number, header = top[start]
    columns = _columns(header, source.row(number))
    headings = list(map(squeezed, _filled(header)))
    for number, cells in chain(top[start + 1 :], rows):
        place = source.row(number)
        if _is_comment(cells) or _repeats(cells, headings):
            place.note("skipped", text=_filled(cells)[0])
        else:
            yield card_from(_entry(cells, header, columns, place), place)


def _bounded(rows: Iterable[Row], source: Source) -> Iterator[Row]:
    for count, row in enumerate(rows):
        if count == _MOST_ROWS or len(_filled(row[1])) > _MOST_COLUMNS:
            raise source.problem("sprawls")
        yield row


def header_index(top: list[Row]) -> int | None:
    """The row that names the most columns. "Word" is also a kind of card, so alone it heads only the top."""
    best, most = None, 0
    for index, (_, cells) in enumerate(top):
        names = {meaning(cell, "columns") for cell in _filled(cells)} - {None}
        heads = "answer" in names or ("word" in names and (len(names) > 1 or _is_lone_word(index, cells)))
        if heads and len(names) > most:
            best, most = index, len(names)
    return best


def _is_lone_word(index: int, cells: list[str]) -> bool:
    return index == 0 and len(_filled(cells)) == 1


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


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


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("# ")


def _repeats(cells: list[str], headings: list[str]) -> bool:
    return len(headings) > 1 and list(map(squeezed, _filled(cells))) == headings


def _skip_title(rows: list[Row], source: Source) -> None:
    *above, (header_number, header) = rows
    width = len(_filled(header))
    for number, cells in above:
        filled = _filled(cells)
        if width == 1:  # the list may simply hold the word "answer"
            set_apart = above[-1][0] < header_number - 1 and len(above) <= 3
            card_like = " " not in filled[0] and not set_apart
        else:
            card_like = len(filled) > 1 and any(meaning(cell, "kinds") for cell in filled[1:])
            card_like = card_like or len(filled) >= max(width, 3)
        if card_like:
            raise source.row(number).problem("above_header", text=filled[0], header=header_number)
        source.row(number).note("title", text=filled[0])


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
            _refuse_error(cell, place)
            entry[name] = _list(cell, place) if name in ("synonyms", "lookalikes") else cell
        elif (index >= len(header) or not header[index].strip()) and not (index == 0 and cell.isdigit()):
            raise place.problem("stray_cell", text=cell)  # but a margin of row numbers is harmless
    return entry


def _list(cell: str, place: Source) -> str:
    if ("," in cell or ";" in cell) and _PLAIN_WORDS.fullmatch(cell):
        place.note("comma_list", text=cell)
        return re.sub("[,;]", "|", cell)
    return cell


def _refuse_error(cell: str, place: Source) -> None:
    if cell == DATE:
        raise place.problem("date_cell")
    if _ERROR.fullmatch(cell):
        raise place.problem("error_cell", text=cell)


def _word_list(top: list[Row], rest: Iterator[Row], source: Source) -> Iterator[Card]:
    if len(top) > 2 and top[0][0] + 1 < top[1][0] == top[2][0] - 1 and not _is_aside(top[0][1]):
        source.row(top[0][0]).note("maybe_title", text=_filled(top[0][1])[0])
    for number, cells in chain(top, rest):
        place = source.row(number)
        word, *more = _filled(cells)
        if _is_aside(cells):
            place.note("skipped", text=word)
        elif more:
            raise _no_header(top, source) or place.problem("no_header", text=word, next=more[0])
        else:
            _refuse_error(word, place)
            bullet = _BULLET.match(word)
            yield card_from({"answer": word[bullet.end() if bullet else 0 :]}, place)


def _is_aside(cells: list[str]) -> bool:
    """A comment, or a heading such as "Animals:"."""
    filled = _filled(cells)
    return _is_comment(cells) or (len(filled) == 1 and tidy(filled[0][-9:]).endswith(":"))


def _no_header(top: list[Row], source: Source) -> Problem | None:
    for number, cells in top:
        if len(_filled(cells)) > 1 and {meaning(cell, "columns") for cell in cells} - {None, "word"}:
            return source.row(number).problem("no_answer_column")
    return None
