"""The rows of an .xlsx workbook."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl

from voicehost.core.problem import Problem
from voicehost.storage.decks.entry import DATE, Row, Source
from voicehost.storage.decks.spreadsheet import TOP, header_index

MOST_UNPACKED = 25_000_000  # bytes; the fullest deck allowed comes to about half of this
_MOST_CELLS = 5_000_000  # empty ones too: one far cell makes a row 16,384 wide
_MOST_ROWS = 20_100  # filled ones: enough to show that a deck is over its limit


def sheet_rows(data: bytes, source: Source) -> list[Row]:
    """The filled rows of the one sheet that holds the deck."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "[Content_Types].xml" not in archive.namelist():
                raise source.problem("other_file")
            # zipfile never unpacks more than a member declares.
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise source.problem("unpacks", megabytes=MOST_UNPACKED // 1_000_000)
        with warnings.catch_warnings(action="ignore"):  # about styles, which a deck has no use for
            return _deck_sheet(data, source)
    except Problem:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise source.problem("bad_workbook") from error


def _deck_sheet(data: bytes, source: Source) -> list[Row]:
    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
    tops = {sheet.title: _rows(sheet, source, TOP) for sheet in book.worksheets}
    filled = {name: [(n, [str(v or "") for v in row]) for n, row in top] for name, top in tops.items() if top}
    chosen = [name for name, top in filled.items() if header_index(top) is not None] or list(filled)
    if len(chosen) > 1:
        raise source.problem("two_sheets", first=chosen[0], second=chosen[1])
    if not chosen:
        return []
    for name in filled:
        if name != chosen[0]:
            source.note("unused_sheet", text=name)
    rows = _rows(book[chosen[0]], source, _MOST_ROWS)
    if any(isinstance(value, str) and value.startswith("=") for _, row in rows for value in row):
        results = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        rows = _with_results(rows, results[chosen[0]], source)
    texts = [(number, [_text(value) for value in row]) for number, row in rows]
    return [(number, cells) for number, cells in texts if any(map(str.strip, cells))]


def _cells(sheet: Any, source: Source) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # some programs declare a size that hides rows
    seen = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        seen += len(row) + 4
        if seen > _MOST_CELLS:
            raise source.problem("sprawls")
        yield number, row


def _rows(sheet: Any, source: Source, most: int) -> list[tuple[int, list[Any]]]:
    rows = []
    for number, cells in _cells(sheet, source):
        # An array formula is an object that holds its text.
        values = [getattr(cell.value, "text", cell.value) for cell in cells]
        if any(value is not None and str(value).strip() for value in values):
            rows.append((number, values))
        if len(rows) == most:
            if most == _MOST_ROWS:
                raise source.problem("too_many", most=_MOST_ROWS - 100)
            break
    return rows


def _with_results(rows: list[tuple[int, list[Any]]], sheet: Any, source: Source) -> list[tuple[int, Any]]:
    """What each formula showed when the file was saved. One that was never worked out stays as text."""
    merged = dict(rows)
    for number, cells in _cells(sheet, source):
        for index, cell in enumerate(cells if number in merged else ()):
            formula = merged[number][index]
            if cell.value is not None or cell.data_type == "str":
                merged[number][index] = cell.value
            elif formula is not None:
                source.row(number).note("formula", text=formula)
    return list(merged.items())


def _text(value: object) -> str:
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return DATE
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
