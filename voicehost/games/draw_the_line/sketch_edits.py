"""What a Sketcher by ear can do to a path, and what the host says of each change."""

from voicehost.conversation.flows import Asking, Flow, say
from voicehost.conversation.pad_by_ear import Told, cell_meant
from voicehost.core import path as paths
from voicehost.core.calls import in_sound
from voicehost.core.card import Cell, Path
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon, Say
from voicehost.core.pad import numbered
from voicehost.games.draw_the_line.ears import has_ear
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.progress import own_path, path_to_call
from voicehost.games.draw_the_line.rules import Sketched
from voicehost.language.pictures.calls import newest_stroke
from voicehost.language.pictures.cells import cell_aloud, moves_said
from voicehost.language.pictures.paths import drawing_in_shapes, path_in_shapes

MOST_POINTS = 60
EDITS = ("point", "stroke", "close-shape", "mirror", "mirror-down", "new-line", "take-back", "wipe")


def with_point(path: Path, cell: Cell) -> Path:
    return path if sum(map(len, path)) >= MOST_POINTS else paths.drawn_to(path, cell) or path


def with_new_line(path: Path) -> Path:
    return (*path, ()) if path and path[-1] else path


def without_last(path: Path) -> Path:
    """Takes back the last point, or the lifting of the pencil."""
    *earlier, last = path or ((),)
    return (*earlier, last[:-1]) if last else tuple(earlier)


def path_of(game: DrawTheLine, name: str) -> Path:
    return own_path(game, game.state.team_of(name))


def save(game: DrawTheLine, name: str, path: Path) -> Flow:
    yield from game.record(Sketched(game.state.team_of(name), path))


def tell(game: DrawTheLine, name: str, key: str) -> Asking[bool]:
    """A line that holds no secret, so it is never worth a whisper."""
    if not has_ear(game, name):
        yield say(key)
        return True
    return (yield from game.secrets.tell(name, game.language.line(key, brief=game.table.player(name).brief)))


def summary(game: DrawTheLine, path: Path) -> str:
    shapes = drawing_in_shapes(path, game.card) if game.card else path_in_shapes(path)
    return game.language.line("by-ear.path", shapes=shapes, count=len(numbered(path)))


def read_back(game: DrawTheLine, name: str) -> Asking[bool]:
    if not any(path := path_to_call(game, game.state.team_of(name))):
        return (yield from tell(game, name, "by-ear.empty_path"))
    icon_at, line = game.page_of(name).icon_at, game.language.line
    calls = [line("by-ear.call", number=called, icon=icon_at(cell).name) for called, cell in numbered(path)]
    if not has_ear(game, name):
        return (yield from game.secrets.tell(name, summary(game, path)))
    return (yield from game.secrets.tell(name, " ".join([summary(game, path), *calls]), in_sound(path)))


def _edited(game: DrawTheLine, name: str, command: Command) -> Path | str:
    """The new path, or the key of the reason why there is none."""
    path, kind = path_of(game, name), command.name
    edited: Path | None
    if kind == "point":
        cell = cell_meant(game.page_of(name), command)
        edited = cell and paths.drawn_to(path, cell)
    elif kind in ("take-back", "undo"):
        return without_last(path)
    elif kind in ("new-line", "wipe"):
        return with_new_line(path) if kind == "new-line" else ()
    elif kind in ("mirror", "mirror-down"):
        kind, edited = "mirror", paths.mirrored(path, downward=kind == "mirror-down")
    elif not (path and path[-1]):
        return "by-ear.start_first"
    else:
        edited = (
            paths.stroked(path, *moves_said(command.heard.text)) if kind == "stroke" else paths.closed(path)
        )
    return edited or f"by-ear.cannot_{kind}"


def _pencil(game: DrawTheLine, name: str, path: Path) -> Told:
    """Where the pencil is, and how it got there."""
    line = game.language.line
    if not (path and path[-1]):
        return line("by-ear.new_line" if any(path) else "by-ear.empty_path"), ()
    cell, (stroke, strokes) = path[-1][-1], newest_stroke(path)
    values = {"icon": game.page_of(name).icon_at(cell).name, "stroke": stroke, "cell": cell_aloud(cell)}
    return line("by-ear.point" if len(path[-1]) > 1 else "by-ear.first_point", brief=False, **values), strokes


def change(game: DrawTheLine, name: str, path: Path, heard: Utterance, kind: str = "") -> Flow:
    """Keep the new path and say what it did. With no private ear, only what was spoken is answered aloud."""
    if sum(map(len, path)) > MOST_POINTS:
        yield from tell(game, name, "by-ear.path_full")
        return
    yield from save(game, name, path)
    text, strokes = _pencil(game, name, path)
    if kind in ("take-back", "undo"):
        text = game.language.line("by-ear.taken_back", last=text)
    elif kind.startswith("mirror"):
        text, strokes = path_in_shapes(path), in_sound(path)
    if has_ear(game, name):
        yield from game.secrets.tell(name, text, strokes)
    else:
        yield Say(text) if heard.spoken and kind in ("point", "stroke") else Cue(Earcon.HEARD)


def edit(game: DrawTheLine, name: str, command: Command) -> Flow:
    heard, path = command.heard, _edited(game, name, command)
    if heard.spoken and command.name in ("point", "stroke"):
        yield say("by-ear.overheard")
    if isinstance(path, str):
        yield from tell(game, name, path)
    else:
        yield from change(game, name, path, heard, command.name)
