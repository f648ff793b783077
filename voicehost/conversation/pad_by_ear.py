"""A pad for someone who cannot see it: its rows, columns, icons and noises, in words."""

from collections.abc import Callable, Mapping
from random import Random

from voicehost.conversation.flows import Ask, Flow, one_of, say
from voicehost.conversation.secrets import Strokes
from voicehost.core.calls import in_sound
from voicehost.core.card import Cell
from voicehost.core.grammar import Language
from voicehost.core.meanings import Command, FreeSpeech, Meaning, Speech
from voicehost.core.pad import COLUMNS, SIZE, Page, pad
from voicehost.language.pictures.cells import cell_aloud, cell_said, column_said
from voicehost.language.words.numbers import number

QUIZ = 5  # noises

Told = tuple[str, Strokes]


def cell_of(page: Page, text: str) -> Cell | None:
    """From an icon's name or noise, a near name, or a cell's."""
    icon = pad().named(text) or (None if cell_said(text) else pad().nearest(text))
    return page.cell_of(icon) if icon else cell_said(text)


def cell_meant(page: Page, command: Command) -> Cell | None:
    slots = command.slots
    if "row" in slots:
        return cell_said(slots["column"] + slots["row"])
    return cell_of(page, slots.get("icon") or slots.get("words", ""))


def icon_is(language: Language, page: Page, cell: Cell) -> Told:
    icon = page.icon_at(cell)
    text = language.line("by-ear.icon_is", icon=icon.name, noise=icon.noises[0], cell=cell_aloud(cell))
    return text, in_sound(((cell,),))


def _off_the_pad(language: Language) -> Told:
    return language.line("by-ear.off_the_pad", size=SIZE), ()


def _row(language: Language, page: Page, command: Command) -> Told:
    row = number(command.slots["number"]) or 0
    if not 1 <= row <= SIZE:
        return _off_the_pad(language)
    return language.line("by-ear.row", number=row, icons=", ".join(it.name for it in page.rows[row - 1])), ()


def _column(language: Language, page: Page, command: Command) -> Told:
    slots = command.slots
    column = column_said(slots.get("column") or slots.get("number") or slots["words"])
    if column is None:
        return _off_the_pad(language)
    icons = ", ".join(row[column].name for row in page.rows)
    return language.line("by-ear.column", letter=COLUMNS[column], icons=icons), ()


def _noises(language: Language, page: Page, command: Command) -> Told:
    row = number(command.slots.get("number", "1")) or 0
    if not 1 <= row <= SIZE:
        return _off_the_pad(language)
    noises = [language.line("by-ear.noise", icon=it.name, noise=it.noises[0]) for it in page.rows[row - 1]]
    if "number" not in command.slots:
        noises.append(language.line("by-ear.noises_by_row"))
    return language.line("by-ear.noises", number=row, noises=" ".join(noises)), ()


def _where_is(language: Language, page: Page, command: Command) -> Told:
    cell = cell_meant(page, command)
    return icon_is(language, page, cell) if cell else (language.line("by-ear.no_icon"), ())


# By intent.
EXPLORING: Mapping[str, Callable[[Language, Page, Command], Told]] = {
    "row": _row,
    "column": _column,
    "noises": _noises,
    "where-is": _where_is,
}


def _quiz_reply(meaning: Meaning) -> Meaning | None:
    """Talk is no wrong answer."""
    if isinstance(meaning, FreeSpeech):
        return meaning if not meaning.heard.spoken or pad().nearest(meaning.heard.text) else None
    return one_of("skip", "again", "enough")(meaning)


def quiz(dice: Random) -> Flow:
    """A few noises to name."""
    icons, asked, right = dice.sample(pad().icons, QUIZ), 0, 0
    yield say("by-ear.quiz", count=QUIZ)
    while asked < QUIZ:
        icon = icons[asked]
        question = say("by-ear.quiz_ask", noise=icon.noises[0])
        reply = yield Ask(question, "answer", _quiz_reply, ("noise-quiz",), Speech.RACE)
        name = reply.name if isinstance(reply, Command) else None
        if name == "enough":
            break
        if name != "again":
            known = name is None and pad().nearest(reply.heard.text) == icon
            asked, right = asked + 1, right + known
            yield say("by-ear.quiz_right" if known else "by-ear.quiz_wrong", icon=icon.name)
    yield say("by-ear.quiz_score", right=right, count=asked)
