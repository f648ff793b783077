"""A Sketcher who plays by ear: a path made in private, and a private prompt for each icon of it."""

from collections.abc import Callable
from itertools import cycle
from typing import Any

from voicehost.conversation.flows import Ask, Asking, Flow, one_of, say, yes_no
from voicehost.conversation.structure import Move, Moves
from voicehost.core.card import Cell, Path
from voicehost.core.meanings import Command, FreeSpeech, Meaning
from voicehost.core.pad import SIZE, cell_named, numbered, pad
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.rules import Sketched
from voicehost.language.pictures.geometry import path_in_shapes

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


def _own_path(game: DrawTheLine, name: str) -> Path:
    return game.state.word.sketches.get(game.state.team_of(name), ())


def _path(game: DrawTheLine, name: str) -> Path:
    own = _own_path(game, name)
    return own if any(own) or game.card is None else game.card.path


def _save(game: DrawTheLine, name: str, path: Path) -> Flow:
    yield from game.record(Sketched(game.state.team_of(name), path))


def _tell(game: DrawTheLine, name: str, key: str, /, **values: Any) -> Asking[bool]:
    brief = game.table.player(name).brief
    return (yield from game.secrets.tell(name, game.language.line(f"by-ear.{key}", brief=brief, **values)))


def _for_sketcher(act: Callable[[DrawTheLine, str], Asking[Any]]) -> Move:
    def move(game: DrawTheLine, command: Command) -> Flow:
        team = game.team_of(command)
        names = [name for name in game.by_ear(game.sketchers) if team in (None, game.state.team_of(name))]
        if len(names) == 1 and command.heard.speaker not in game.guessers:
            yield from act(game, names[0])
        elif len(names) > 1:
            yield say("by-ear.which_team", team=game.state.team_of(names[0]))

    return move


def _summary(game: DrawTheLine, path: Path) -> str:
    return game.language.line("by-ear.path", shapes=path_in_shapes(path), count=len(numbered(path)))


def _take_ready_path(game: DrawTheLine, name: str) -> Flow:
    if ready := game.card.path if game.card else ():
        yield from _save(game, name, ready)
    yield from game.secrets.tell(name, _summary(game, ready)) if ready else _tell(game, name, "no_ready_path")


def _read_back(game: DrawTheLine, name: str) -> Asking[bool]:
    if not any(path := _path(game, name)):
        return (yield from _tell(game, name, "empty_path"))
    icon_at = game.page_of(name).icon_at
    calls = (
        game.language.line("by-ear.call", number=n, icon=icon_at(cell).name) for n, cell in numbered(path)
    )
    return (yield from game.secrets.tell(name, " ".join([_summary(game, path), *calls])))


def _last_point(game: DrawTheLine, name: str) -> str:
    if not (calls := numbered(_own_path(game, name))):
        return game.language.line("by-ear.empty_path")
    number, (column, row) = calls[-1]
    icon = game.page_of(name).icon_at((column, row))
    return game.language.line("by-ear.point", number=number, icon=icon.name, column=column + 1, row=row + 1)


def _keyed(meaning: Meaning) -> Meaning | None:
    if meaning.heard.spoken or meaning.addressed:
        return None
    return meaning if isinstance(meaning, FreeSpeech) else one_of("new-line", "undo", "done")(meaning)


def _by_keys(game: DrawTheLine, name: str) -> Flow:
    yield from _save(game, name, ())
    if not (yield from _tell(game, name, "keys")):
        return
    while True:
        key = yield Ask(
            None, "step", _keyed, ("keying",), player=name, only=(name,), passing=True, typed_in_private=True
        )
        path, icon = _own_path(game, name), pad().named(key.heard.text)
        if cell := game.page_of(name).cell_of(icon) if icon else cell_named(key.heard.text):
            yield from _save(game, name, with_point(path, cell))
            yield from game.secrets.tell(name, _last_point(game, name))
        elif not isinstance(key, Command):
            yield from game.secrets.tell(name, game.language.line("by-ear.keys"))
        elif key.name == "new-line":
            yield from _save(game, name, with_new_line(path))
            yield from _tell(game, name, "new_line")
        elif key.name == "undo":
            yield from _save(game, name, without_last(path))
            yield from _tell(game, name, "taken_back", last=_last_point(game, name))
        else:
            yield from _read_back(game, name)
            return


def _ask(game: DrawTheLine, name: str, key: str, /, **values: Any) -> Asking[bool | None]:
    """Only the Sketcher hears the question. None if it cannot reach them."""
    if not (yield from _tell(game, name, key, **values)):
        return None
    return (yield from yes_no(None, player=name, only=(name,), passing=True))


def _halve(game: DrawTheLine, name: str, key: str) -> Asking[int | None]:
    """Which half is asked about is random, so the table learns nothing from the yes or no."""
    low, high, dice = 0, SIZE - 1, game.secrets.dice
    while low < high:
        middle = (low + high - dice.randrange(2)) // 2
        asked, other = dice.sample([(low, middle), (middle + 1, high)], 2)
        yes = yield from _ask(
            game, name, key, count=asked[1] - asked[0] + 1, low=asked[0] + 1, high=asked[1] + 1
        )
        if yes is None:
            return None
        low, high = asked if yes else other
    return low


def _what_next(game: DrawTheLine, name: str) -> Asking[str | None]:
    for choice in cycle(("go_on", "done", "undo", "new_line", "read_back")):
        if (yes := (yield from _ask(game, name, f"ask_{choice}", last=_last_point(game, name)))) is not False:
            break
    return choice if yes else None


def _by_questions(game: DrawTheLine, name: str) -> Flow:
    if game.card and _own_path(game, name) == game.card.path:
        yield from _save(game, name, ())
    choice: str | None = "go_on"
    while choice not in ("done", None):
        if choice == "undo":
            yield from _save(game, name, without_last(_own_path(game, name)))
        elif choice == "read_back":
            yield from _read_back(game, name)
        else:
            if choice == "new_line":
                yield from _save(game, name, with_new_line(_own_path(game, name)))
            column = yield from _halve(game, name, "ask_column")
            if column is None or (row := (yield from _halve(game, name, "ask_row"))) is None:
                return
            yield from _save(game, name, with_point(_own_path(game, name), (column, row)))
        choice = yield from _what_next(game, name)
    if choice and (yield from _read_back(game, name)):
        yield say("by-ear.path_done", name=name)


def start(game: DrawTheLine) -> Flow:
    game.places = {}
    for name in game.by_ear(game.sketchers):
        yield from _prompt(game, name, 0)


def _prompted(game: DrawTheLine, command: Command) -> str | None:
    """A bare "next" from nobody in particular may be another team's, so it moves no prompts."""
    team = game.miming_team(command)
    anyone = team is None and command.addressed
    names = [name for name in game.by_ear(game.sketchers) if anyone or game.state.team_of(name) == team]
    return names[0] if len(names) == 1 else None


def _place(game: DrawTheLine, name: str) -> int:
    team = game.state.team_of(name)
    return game.places.get(team, max(len(game.state.numbers(team)) - 1, 0))


def move(game: DrawTheLine, command: Command, by: int) -> Flow:
    if name := _prompted(game, command):
        yield from _prompt(game, name, max(_place(game, name) + by, 0))


def again(game: DrawTheLine, command: Command, number: int | None) -> Flow:
    if name := _prompted(game, command):
        place, numbers = _place(game, name), [called for called, _ in numbered(_path(game, name))]
        yield from _prompt(game, name, numbers.index(number) if number in numbers else place)
        game.places[game.state.team_of(name)] = place


def _prompt(game: DrawTheLine, name: str, place: int) -> Flow:
    calls = numbered(_path(game, name))
    game.places[game.state.team_of(name)] = min(place, len(calls))
    if place >= len(calls):
        yield from _tell(game, name, "no_more_icons" if calls else "empty_path")
        return
    number, cell = calls[place]
    icon = game.page_of(name).icon_at(cell)
    yield from _tell(
        game, name, "prompt", number=number, icon=icon.name, noise=icon.noises[0], mime=icon.mime
    )


def _any_by_ear(game: DrawTheLine) -> list[str]:
    return game.by_ear(game.sketchers)


SKETCHING = Moves(
    "sketching",
    {
        "ready-path": _for_sketcher(_take_ready_path),
        "keys": _for_sketcher(_by_keys),
        "questions": _for_sketcher(_by_questions),
        "read-back": _for_sketcher(_read_back),
    },
    _any_by_ear,
)
PROMPTED = Moves("prompted", {"prompt-back": lambda game, command: move(game, command, -1)}, _any_by_ear)
