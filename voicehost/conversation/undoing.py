"""Undo and redo for what a game's rules keep no ruling of: a setting, time added, an X forgiven."""

from collections.abc import Callable

from voicehost.conversation.flows import Flow, History, Line, Reversible, say
from voicehost.conversation.structure import Activity, Moves
from voicehost.core.meanings import Command


def reversibly(activity: Activity, name: Line, do: Callable[[], Flow], undo: Callable[[], Flow]) -> Flow:
    """Neither flow may ask. In set-up and practice, undo has other work."""
    earlier = activity.evening.history.done
    yield from do()
    if activity.saved:
        yield History((*earlier, Reversible(name, do, undo)))


def _undo(activity: Activity, _: Command) -> Flow:
    history = activity.evening.history
    *earlier, newest = history.done
    yield say("host.undone", what=newest.name)
    yield from newest.undo()
    yield History(tuple(earlier), (*history.undone, newest))


def _redo(activity: Activity, _: Command) -> Flow:
    history = activity.evening.history
    *later, next_ = history.undone
    yield say("host.redone")
    yield from next_.do()
    yield History((*history.done, next_), tuple(later))


GROUPS = (
    Moves("always", {"undo": _undo}, lambda it: it.evening.history.done, standing=True),
    Moves("disputes", {"redo": _redo}, lambda it: it.evening.history.undone, standing=True),
)
