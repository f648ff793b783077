"""A Sketcher who plays by ear: a path made in private, and a private prompt for each icon of it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from voicehost.core.card import Cell, Path
from voicehost.core.grammar import line
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect
from voicehost.core.pad import SIZE, Page, cell_named, numbered, pad
from voicehost.games.draw_the_line.rules import Sketched
from voicehost.language.pictures.geometry import path_in_shapes
from voicehost.language.understanding.intents import Intent, parse

if TYPE_CHECKING:
    from voicehost.games.draw_the_line.round import DrawTheLine

KEYS = Expect(("keying",))
MOST_POINTS = 60


def with_point(path: Path, cell: Cell) -> Path:
    *earlier, last = path or ((),)
    return path if last[-1:] == (cell,) or sum(map(len, path)) >= MOST_POINTS else (*earlier, (*last, cell))


def with_new_line(path: Path) -> Path:
    return (*path, ()) if path and path[-1] else path


def without_last(path: Path) -> Path:
    """Takes back the last point, or the lifting of the pencil."""
    *earlier, last = path or ((),)
    return (*earlier, last[:-1]) if last else tuple(earlier)


class Sketcher:
    def __init__(self, game: "DrawTheLine") -> None:
        self.game = game
        self.talk = game.talk
        self._keying: str | None = None  # whose typed lines are private
        self._places: dict[str, int] = {}  # each team's place in its calls
        game.handlers |= {
            "ready-path": self._handler(self._take_ready_path),
            "keys": self._handler(self._start_keying),
            "questions": self._handler(self._ask_for_point),
            "read-back": self._handler(self._read_back),
            "prompt-back": lambda heard, intent: self.move(game.icons.whose(heard, intent), -1, intent),
        }

    def forget(self) -> None:
        self._keying, self._places = None, {}

    @property
    def _names(self) -> list[str]:
        return self.game.by_ear(self.game.sketchers)

    def _team(self, name: str) -> str:
        return self.game.state.team_of(name)

    def _page(self, name: str) -> Page:
        return pad().pages[self.game.state.pages[self._team(name)] - 1]

    def _own_path(self, name: str) -> Path:
        return self.game.state.word.sketches.get(self._team(name), ())

    def _path(self, name: str) -> Path:
        own = self._own_path(name)
        return own if any(own) or self.game.card is None else self.game.card.path

    def _tell(self, name: str, text: str, then: Callable[[], None] = lambda: None) -> None:
        self.game.secrets.tell(name, text, then=then)

    def _handler(self, act: Callable[[str], None]) -> Callable[[Utterance, Intent], None]:
        def handle(heard: Utterance, intent: Intent) -> None:
            team = self.game.team_of(heard, intent)
            names = [name for name in self._names if team in (None, self._team(name))]
            if len(names) == 1 and heard.speaker not in self.game.guessers:
                act(names[0])
            elif len(names) > 1:
                self.talk.say("by-ear.which_team", team=self._team(names[0]))

        return handle

    def offer(self) -> None:
        """The same words whether or not the card has a ready path, since that is part of the secret."""
        for name in self._names:
            self.talk.say("by-ear.offer_paths", name=name)

    def _save(self, name: str, path: Path) -> None:
        self.game.record(Sketched(self._team(name), path))

    def _take_ready_path(self, name: str) -> None:
        ready = self.game.card.path if self.game.card else ()
        if ready:
            self._save(name, ready)
        self._tell(name, self._summary(name, ready) if ready else line("by-ear.no_ready_path"))

    def _summary(self, name: str, path: Path) -> str:
        return line("by-ear.path", shapes=path_in_shapes(path), count=len(numbered(path)))

    def _read_back(self, name: str, then: Callable[[], None] = lambda: None) -> None:
        path = self._path(name)
        calls = (
            line("by-ear.call", number=n, icon=self._page(name).icon_at(cell).name)
            for n, cell in numbered(path)
        )
        text = " ".join([self._summary(name, path), *calls]) if any(path) else line("by-ear.empty_path")
        self._tell(name, text, then)

    def _last_point(self, name: str) -> str:
        calls = numbered(self._own_path(name))
        if not calls:
            return line("by-ear.empty_path")
        number, (column, row) = calls[-1]
        icon = self._page(name).icon_at((column, row))
        return line("by-ear.point", number=number, icon=icon.name, column=column + 1, row=row + 1)

    def _start_keying(self, name: str) -> None:
        self._keying = name
        self._save(name, ())
        self._tell(name, line("by-ear.keys", brief=self.talk.table.player(name).brief))

    def is_keying(self, heard: Utterance) -> bool:
        typed = not heard.spoken and not self.game.racing
        return typed and self._keying is not None and heard.speaker in (None, self._keying)

    def key(self, heard: Utterance) -> bool:
        name = self._keying
        if name is None or not self.is_keying(heard) or parse(heard.text, self.talk.listen):
            return False
        path, icon = self._own_path(name), pad().named(heard.text)
        cell = self._page(name).cell_of(icon) if icon else cell_named(heard.text)
        intent = parse(heard.text, KEYS)
        if cell:
            self._save(name, with_point(path, cell))
            self._tell(name, self._last_point(name))
        elif intent is None:
            self._tell(name, line("by-ear.keys", brief=False))
        elif intent.name == "new-line":
            self._save(name, with_new_line(path))
            self._tell(name, line("by-ear.new_line"))
        elif intent.name == "undo":
            self._save(name, without_last(path))
            self._tell(name, line("by-ear.taken_back", last=self._last_point(name)))
        else:
            self._keying = None
            self._read_back(name)
        return True

    def _ask(self, name: str, text: str, yes: Callable[[], None], no: Callable[[], None]) -> None:
        def listen() -> None:
            self.talk.ask_yes_no(
                "", lambda said: yes() if said else no(), player=name, only=(name,), passing=True
            )

        self._tell(name, text, listen)

    def _halve(self, name: str, key: str, low: int, high: int, found: Callable[[int], None]) -> None:
        """Which half is asked about is random, so the table learns nothing from the yes or no."""
        if low == high:
            found(low)
            return
        dice = self.game.secrets.dice
        middle = (low + high - dice.randrange(2)) // 2
        asked, other = dice.sample([(low, middle), (middle + 1, high)], 2)
        text = line(key, count=asked[1] - asked[0] + 1, low=asked[0] + 1, high=asked[1] + 1)
        self._ask(
            name,
            text,
            lambda: self._halve(name, key, *asked, found),
            lambda: self._halve(name, key, *other, found),
        )

    def _ask_for_point(self, name: str) -> None:
        def place(column: int, row: int) -> None:
            self._save(name, with_point(self._own_path(name), (column, row)))
            self._ask_to_go_on(name)

        def find_row(column: int) -> None:
            self._halve(name, "by-ear.ask_row", 0, SIZE - 1, lambda row: place(column, row))

        if self.game.card and self._own_path(name) == self.game.card.path:
            self._save(name, ())
        self._halve(name, "by-ear.ask_column", 0, SIZE - 1, find_row)

    def _ask_to_go_on(self, name: str) -> None:
        def change(edit: Callable[[Path], Path], then: Callable[[str], None]) -> None:
            self._save(name, edit(self._own_path(name)))
            then(name)

        def done() -> None:
            self._read_back(name, lambda: self.talk.say("by-ear.path_done", name=name))

        choices: list[tuple[str, Callable[[], None]]] = [
            (line("by-ear.ask_go_on", last=self._last_point(name)), lambda: self._ask_for_point(name)),
            (line("by-ear.ask_done"), done),
            (line("by-ear.ask_undo"), lambda: change(without_last, self._ask_to_go_on)),
            (line("by-ear.ask_new_line"), lambda: change(with_new_line, self._ask_for_point)),
            (line("by-ear.ask_read_back"), lambda: self._read_back(name, lambda: self._ask_to_go_on(name))),
        ]

        def offer(place: int) -> None:
            self._ask(name, *choices[place % len(choices)], lambda: offer(place + 1))

        offer(0)

    def start(self) -> None:
        self._keying, self._places = None, {}
        for name in self._names:
            self._prompt(name, 0)

    def _prompted(self, team: str | None, intent: Intent) -> str | None:
        """A bare "next" from nobody in particular may be another team's, so it moves no prompts."""
        names = [
            name for name in self._names if self._team(name) == team or (team is None and intent.addressed)
        ]
        return names[0] if len(names) == 1 else None

    def _place(self, name: str) -> int:
        team = self._team(name)
        return self._places.get(team, max(len(self.game.state.numbers(team)) - 1, 0))

    def move(self, team: str | None, by: int, intent: Intent) -> None:
        if name := self._prompted(team, intent):
            self._prompt(name, max(self._place(name) + by, 0))

    def again(self, team: str | None, number: int | None, intent: Intent) -> None:
        if name := self._prompted(team, intent):
            place = self._place(name)
            numbers = [called for called, _ in numbered(self._path(name))]
            self._prompt(name, numbers.index(number) if number in numbers else place)
            self._places[self._team(name)] = place

    def _prompt(self, name: str, place: int) -> None:
        calls = numbered(self._path(name))
        self._places[self._team(name)] = min(place, len(calls))
        if place >= len(calls):
            self._tell(name, line("by-ear.no_more_icons" if calls else "by-ear.empty_path"))
            return
        number, cell = calls[place]
        icon = self._page(name).icon_at(cell)
        brief = self.talk.table.player(name).brief
        self._tell(
            name,
            line(
                "by-ear.prompt",
                brief=brief,
                number=number,
                icon=icon.name,
                noise=icon.noises[0],
                mime=icon.mime,
            ),
        )
