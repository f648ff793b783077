"""Makes a card from one entry of a deck, whatever form the file has."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from voicehost.core import picture
from voicehost.core.card import Card, Difficulty, Kind, Path, Side
from voicehost.core.grammar import line, listed, toml
from voicehost.core.pad import cell_named
from voicehost.core.problem import Problem

Row = tuple[int, list[str]]  # its number as a spreadsheet shows it, and its cells

DATE = "#DATE!"  # stands for a workbook's date, which no longer says what was typed
LONGEST_WORD = 200
LONGEST_HINT = 2000
_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!|SPILL!)")
_FIELDS = (
    "answer",
    "kind",
    "hint",
    "synonyms",
    "lookalikes",
    "side",
    "path",
    "picture",
    "difficulty",
    "gist",
    "steps",
)
# Soft hyphens, zero-width spaces and direction marks come along when text is pasted from a page.
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff]")
# The replacement character, or UTF-8 that was once opened as Windows-1252 and saved again.
_GARBLED = re.compile("\ufffd|Ã[\xa1-\xbf]|â€")


@dataclass(frozen=True)
class Source:
    """A file, or a place in one: what a message about it starts with."""

    where: str
    notes: list[str] = field(default_factory=list)

    def row(self, number: int) -> "Source":
        return Source(line("deck.at_row", file=self.where, number=number), self.notes)

    def card(self, number: int) -> "Source":
        return Source(line("deck.at_card", file=self.where, number=number), self.notes)

    def problem(self, key: str, /, **values: object) -> Problem:
        return Problem(f"deck.{key}", where=self.where, **_quotable(values))

    def note(self, key: str, /, **values: object) -> None:
        self.notes.append(line(f"deck.{key}", brief=False, where=self.where, **_quotable(values)))


def tidy(text: str) -> str:
    """One line with single spaces, one spelling of each accent, and nothing unseen."""
    return " ".join(unicodedata.normalize("NFC", _CONTROL.sub("", _INVISIBLE.sub("", text))).split())


def filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def is_comment(cells: list[str]) -> bool:
    return cells[0].startswith(("# ", "## ", "### "))


def refuse_error(cell: str, place: Source) -> None:
    if cell == DATE:
        raise place.problem("date_cell")
    if _ERROR.fullmatch(cell):
        raise place.problem("error_cell", text=cell)


def meaning(text: str, vocabulary: str) -> str | None:
    """Which name in a table of say/deck.toml the text spells, whatever its case and spacing."""
    spelling = squeezed(text)
    names: dict[str, list[str]] = toml("say/deck")[vocabulary]
    return next((name for name, spellings in names.items() if spelling in spellings), None)


def squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text[:LONGEST_WORD]))).casefold()


def card_from(entry: Mapping[str, object], source: Source) -> Card:
    for key in entry:
        if key not in _FIELDS:
            raise source.problem("unknown_field", key=key, known=listed(_FIELDS))
    answer = _text(entry.get("answer", ""), "answer", source)
    if not answer:
        raise source.problem("no_answer")
    if not any(map(str.isalnum, answer)):
        raise source.problem("unsayable", text=answer)
    side = _choice(entry, "side", source)
    card = Card(
        answer=answer,
        kind=Kind(_choice(entry, "kind", source) or Kind.DRAWING),
        hint=_text(entry.get("hint", ""), "hint", source, LONGEST_HINT),
        synonyms=_words(entry.get("synonyms", []), "synonyms", source),
        lookalikes=_words(entry.get("lookalikes", []), "lookalikes", source),
        side=Side(side) if side else None,
        picture=_picture(entry.get("picture", {}), source),
        path=_path(entry.get("path", []), source),
        difficulty=_difficulty(_text(entry.get("difficulty", ""), "difficulty", source), source),
        gist=_text(entry.get("gist", ""), "gist", source, LONGEST_HINT),
        steps=tuple(_lines(entry.get("steps", []), "steps", source)),
    )
    if card.steps and len(card.steps) != len(card.picture):
        raise source.problem("bad_steps", steps=len(card.steps), parts=len(card.picture))
    return card


def _quotable(values: Mapping[str, object]) -> dict[str, object]:
    return {key: tidy(value[:200]) if isinstance(value, str) else value for key, value in values.items()}


def _text(value: object, name: str, source: Source, longest: int = LONGEST_WORD) -> str:
    if not isinstance(value, str):
        raise source.problem("not_text", field=name)
    if _CONTROL.search(value):
        raise source.problem("control", field=name)
    # Checked before tidying too, since normalising a vast run of accents is slow.
    if len(value) > 2 * LONGEST_HINT or len(text := tidy(value)) > longest:
        raise source.problem("too_long", field=name, most=longest)
    if _GARBLED.search(text):
        raise source.problem("garbled", text=text)
    return text


def _difficulty(text: str, source: Source) -> Difficulty | None:
    """A spreadsheet may have a scale of its own in that column, and still plays."""
    chosen = meaning(text, "difficulties")
    if text and not chosen:
        source.note("odd_difficulty", text=text)
    return Difficulty(chosen) if chosen else None


def _choice(entry: Mapping[str, object], name: str, source: Source) -> str | None:
    text = _text(entry.get(name, ""), name, source)
    chosen = meaning(text, f"{name}s") if text else None
    if text and not chosen:
        known = listed(toml("say/deck")[f"{name}s"], "or")
        raise source.problem("bad_choice", field=name, text=text, known=known)
    return chosen


def _lines(value: object, name: str, source: Source, longest: int = LONGEST_WORD) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [text for item in items if (text := _text(item, name, source, longest))]


def _words(value: object, name: str, source: Source) -> tuple[str, ...]:
    return tuple(_lines(re.split(r"[|\n]", value) if isinstance(value, str) else value, name, source))


def _path(value: object, source: Source) -> Path:
    lines = []
    for text in _lines(value, "path", source):
        cells = [cell_named(name) for name in text.split()]
        if None in cells:
            raise source.problem("bad_path", text=text)
        lines.append(tuple(filter(None, cells)))
    return tuple(lines)


def _picture(value: object, source: Source) -> picture.Picture:
    if not isinstance(value, dict):
        raise source.problem("bad_picture")
    parts = []
    for key, texts in value.items():
        name = _text(key, "picture", source)
        shapes = tuple(_shape(text, source) for text in _lines(texts, "picture", source, LONGEST_HINT))
        if not name or not shapes:
            raise source.problem("bad_picture")
        parts.append(picture.Part(name, shapes))
    return tuple(parts)


def _shape(text: str, source: Source) -> picture.Shape:
    try:
        return picture.parse_shape(text)
    except Problem as error:
        raise Problem("deck.bad_shape", where=source.where, cause=error) from None
