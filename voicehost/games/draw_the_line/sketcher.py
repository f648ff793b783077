"""A Sketcher who plays by ear chooses a path: the card's own, or one made by strokes, keys or questions."""

from collections.abc import Callable
from typing import Any

from voicehost.conversation.flows import Ask, Asking, Dismiss, Flow, one_of, say
from voicehost.conversation.structure import Move, Moves
from voicehost.core.calls import in_sound
from voicehost.core.meanings import Command, FreeSpeech, Meaning
from voicehost.games.draw_the_line import disputes
from voicehost.games.draw_the_line.ears import has_ear
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.sketch_edits import EDITS, edit, path_of, read_back, save, summary, tell
from voicehost.games.draw_the_line.sketch_questions import Questions


def _for_sketcher(act: Callable[[DrawTheLine, str, Command], Asking[Any]]) -> Move:
    def move(game: DrawTheLine, command: Command) -> Flow:
        team, question = game.team_of(command), game.evening.question
        names = [name for name in game.by_ear(game.sketchers) if team in (None, game.state.team_of(name))]
        if question and question.ask.typed_in_private and question.ask.player in names:
            names = [question.ask.player]
        if len(names) == 1 and command.heard.speaker not in game.guessers:
            yield from act(game, names[0], command)
        elif len(names) > 1:
            yield say("by-ear.which_team", team=game.state.team_of(names[0]))

    return move


def _take_ready_path(game: DrawTheLine, name: str, _: Command) -> Flow:
    if not (ready := game.card.path if game.card else ()):
        yield from tell(game, name, "by-ear.no_ready_path")
        return
    yield Dismiss(name)
    yield from save(game, name, ready)
    if has_ear(game, name):
        yield from game.secrets.tell(name, summary(game, ready), in_sound(ready))
    else:
        yield say("by-ear.path_done", name=name)


def _put_aside_ready_path(game: DrawTheLine, name: str) -> Flow:
    ready = game.card and path_of(game, name) == game.card.path
    yield from save(game, name, () if ready else path_of(game, name))


def _finish(game: DrawTheLine, name: str) -> Flow:
    if not has_ear(game, name) or (yield from read_back(game, name)):
        yield say("by-ear.path_done", name=name)


def _keyed(meaning: Meaning) -> Meaning | None:
    if meaning.heard.spoken or meaning.addressed:
        return None
    return meaning if isinstance(meaning, FreeSpeech) else one_of("undo", "done")(meaning)


def _by_keys(game: DrawTheLine, name: str, _: Command) -> Flow:
    """Strokes and the other edits are moves of their own. Here an icon or a cell may also stand alone."""
    yield from _put_aside_ready_path(game, name)
    if not (yield from tell(game, name, "by-ear.keys")):
        return
    while True:
        key = yield Ask(
            None, "step", _keyed, ("keying",), player=name, only=(name,), passing=True, typed_in_private=True
        )
        command = key if isinstance(key, Command) else Command("point", key.heard, {"words": key.heard.text})
        if command.name == "done":
            return (yield from _finish(game, name))
        yield from edit(game, name, command)


def _by_questions(game: DrawTheLine, name: str, _: Command) -> Flow:
    if not has_ear(game, name):
        yield say("by-ear.no_questions")
        return
    yield from _put_aside_ready_path(game, name)
    if (yield from tell(game, name, "by-ear.questions")):
        yield from Questions(game, name).draw()
        yield from _finish(game, name)


def _undo(game: DrawTheLine, command: Command) -> Flow:
    """While a path is being made, the newest thing to undo is its last stroke, and not the last round."""
    speaker, ready = command.heard.speaker, game.card.path if game.card else ()
    drawing = [it for it in game.by_ear(game.sketchers) if path_of(game, it) not in ((), ready)]
    names = [name for name in drawing if speaker in (None, name)]
    if len(names) == 1:
        yield from edit(game, names[0], command)
    elif command.addressed:
        yield from disputes.undo(game, command)


_READ_BACK = _for_sketcher(lambda game, name, _: read_back(game, name))
SKETCHING = Moves(
    "sketching",
    {
        **dict.fromkeys(EDITS, _for_sketcher(edit)),
        "ready-path": _for_sketcher(_take_ready_path),
        "keys": _for_sketcher(_by_keys),
        "questions": _for_sketcher(_by_questions),
        "undo": _undo,
        "read-back": _READ_BACK,
        "my-drawing": _READ_BACK,  # before the race, only a Sketcher has one
    },
    lambda game: game.by_ear(game.sketchers),
    typed_in_private=True,
)
