"""A Guesser who plays by ear: the host is their pad."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from voicehost.conversation.secrets import Strokes
from voicehost.core.card import Card, Cell, Path
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.inputs import Utterance
from voicehost.core.outputs import Trace
from voicehost.core.pad import SIZE, Page, pad
from voicehost.games.draw_the_line.rules import Copied, Move, is_icon_number, move_to
from voicehost.language.pictures.geometry import path_in_shapes, stroke_words
from voicehost.language.understanding.intents import Intent
from voicehost.language.words.numbers import number

if TYPE_CHECKING:
    from voicehost.games.draw_the_line.round import DrawTheLine

Calls = tuple[tuple[int, Cell], ...]


def lines_of(calls: Sequence[tuple[int, Cell]]) -> Path:
    """The drawing that a run of calls makes: the pencil lifts only for a new line (D5)."""
    lines: list[list[Cell]] = []
    for place, (called, cell) in enumerate(calls):
        if not lines or move_to(called, [it for it, _ in calls[:place]]) is Move.NEW_LINE:
            lines.append([])
        lines[-1].append(cell)
    return tuple(map(tuple, lines))


def in_sound(path: Path) -> Strokes:
    scale = 100 / (SIZE - 1)
    return tuple(tuple((column * scale, row * scale) for column, row in cells) for cells in path if cells)


def last_stroke(calls: Sequence[tuple[int, Cell]]) -> tuple[str, Strokes]:
    """The newest stroke in words and in sound; for a line's first icon, its place."""
    cells = lines_of(calls)[-1][-2:]
    if len(set(cells)) == 1:
        return line("by-ear.starts_at", column=cells[0][0] + 1, row=cells[0][1] + 1), in_sound((cells[:1],))
    return stroke_words(*cells), in_sound((cells,))


class Guesser:
    def __init__(self, game: "DrawTheLine") -> None:
        self.game = game
        self.talk = game.talk
        game.handlers |= {
            "row": self._handler(self._row),
            "column": self._handler(self._column),
            "where-is": self._handler(self._where_is),
            "place": self._handler(self._place),
            "no-icon": self._handler(lambda name, _: self._answer(name, line("by-ear.no_icon"))),
            "back-to": self._handler(self._back_to),
            "rub-out": self._handler(self._rub_out),
            "my-drawing": self._handler(lambda name, _: self._describe(name, self._calls(name))),
            "their-drawing": self._their_drawing,
        }

    def _page(self, name: str) -> Page:
        state = self.game.state
        return pad().pages[state.pages[state.team_of(name)] - 1]

    def _calls(self, name: str) -> Calls:
        return self.game.state.word.copies.get(name, ())

    def _handler(self, act: Callable[[str, Intent], None]) -> Callable[[Utterance, Intent], None]:
        def handle(heard: Utterance, intent: Intent) -> None:
            game, team = self.game, self.game.team_of(heard, intent)
            names = [it for it in game.by_ear(game.guessers) if team in (None, game.state.team_of(it))]
            if heard.speaker in self.talk.table.names:
                # A Sketcher may explore too, while making a path.
                explores = intent.name in ("row", "column", "where-is")
                names = [heard.speaker] if explores or heard.speaker in game.guessers else []
            if len({game.state.team_of(name) for name in names}) > 1:
                self.talk.say("by-ear.which_team", team=game.state.team_of(names[0]))
            elif names:
                act(names[0], intent)

        return handle

    def _answer(self, name: str, text: str, strokes: Strokes = ()) -> None:
        """In private where that is free, so as not to talk over the race; a hidden pad always is."""
        game, table = self.game, self.talk.table
        channel = table.player(name).channel
        free = game.racing and game.secrets.can_prompt(name) and game.listener(channel) == name
        hidden = game.racing and table.house.advanced
        if channel is Channel.PHONE or free or hidden or name in game.sketchers:
            game.secrets.tell(name, text, strokes)
        else:
            self.talk.speak(text)
            if strokes:
                self.talk.outputs.append(Trace(strokes))

    def _across(self, name: str, intent: Intent, key: str, cell: Callable[[int, int], Cell]) -> None:
        place = number(intent.slots["number"]) or 0
        if not 1 <= place <= SIZE:
            self._answer(name, line("by-ear.off_the_pad", size=SIZE))
            return
        icons = (self._page(name).icon_at(cell(place - 1, along)).name for along in range(SIZE))
        self._answer(name, line(key, number=place, icons=", ".join(icons)))

    def _row(self, name: str, intent: Intent) -> None:
        self._across(name, intent, "by-ear.row", lambda row, column: (column, row))

    def _column(self, name: str, intent: Intent) -> None:
        self._across(name, intent, "by-ear.column", lambda column, row: (column, row))

    def _where_is(self, name: str, intent: Intent) -> None:
        if icon := pad().named(intent.slots["icon"]):
            column, row = cell = self._page(name).cell_of(icon)
            text = line(
                "by-ear.icon_is", icon=icon.name, noise=icon.noises[0], column=column + 1, row=row + 1
            )
            self._answer(name, text, in_sound(((cell,),)))

    def _place(self, name: str, intent: Intent) -> None:
        called, icon = number(intent.slots["number"]) or 0, pad().named(intent.slots["icon"])
        if icon and is_icon_number(called) and self.game.racing:
            calls = self._calls(name)
            corrected = calls[:-1] if calls and calls[-1][0] == called else calls
            cell = self._page(name).cell_of(icon)
            # An icon has one number (D4), so a correction holds wherever that number stands.
            self._draw(name, (*((n, cell if n == called else at) for n, at in corrected), (called, cell)))

    def _back_to(self, name: str, intent: Intent) -> None:
        called, calls = number(intent.slots["number"]) or 0, self._calls(name)
        if called in dict(calls):
            self._draw(name, (*calls, (called, dict(calls)[called])))
        else:
            self._answer(name, line("by-ear.not_placed", number=called))

    def _draw(self, name: str, calls: Calls) -> None:
        self.game.record(Copied(name, calls))
        called, cell = calls[-1]
        words, strokes = last_stroke(calls)
        brief = self.talk.table.player(name).brief
        icon = self._page(name).icon_at(cell).name
        self._answer(
            name, line("by-ear.placed", brief=brief, number=called, icon=icon, stroke=words), strokes
        )

    def _rub_out(self, name: str, _: Intent) -> None:
        calls = self._calls(name)
        if calls:
            self.game.record(Copied(name, calls[:-1]))
        self._answer(
            name, line("by-ear.rubbed_out", number=calls[-1][0]) if calls else line("by-ear.empty_path")
        )

    def _describe(self, name: str, calls: Calls) -> None:
        path = lines_of(calls)
        self._answer(name, path_in_shapes(path) if path else line("by-ear.empty_path"), in_sound(path))

    def _their_drawing(self, heard: Utterance, intent: Intent) -> None:
        """D16: open pads are there for all to hear."""
        game, team = self.game, self.game.team_of(heard, intent)
        path = lines_of(max(map(self._calls, game.state.guessers(team or "")), key=len))
        if self.talk.table.house.advanced:
            self.talk.say("by-ear.pads_hidden")
        elif not path:
            self.talk.say("by-ear.pad_on_paper", team=team)
        else:
            self.talk.speak(path_in_shapes(path))
            self.talk.outputs.append(Trace(in_sound(path)))

    def trace_reveal(self, card: Card) -> None:
        """Those who cannot look at the pads hear what was being drawn."""
        state = self.game.state
        if not any(player.by_ear for player in self.talk.table.players):
            return
        teams = sorted(state.playing, key=lambda team: not self.game.by_ear(state.guessers(team)))
        sketch = next((path for team in teams if any(path := state.word.sketches.get(team, ()))), ())
        if sketch or card.path:
            key = "by-ear.was_drawn" if sketch else "by-ear.could_be_drawn"
            self.talk.say(key, shapes=path_in_shapes(sketch or card.path))
            self.talk.outputs.append(Trace(in_sound(sketch or card.path)))
