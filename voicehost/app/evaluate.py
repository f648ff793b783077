"""A recording played to a real table, for `voicehost hear` and the benchmarks."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from functools import partial

from voicehost.conversation.host import Host
from voicehost.conversation.structure import Evening, World
from voicehost.core.card import Card, Deck
from voicehost.core.equipment import Equipment
from voicehost.core.grammar import ENGLISH, toml
from voicehost.core.inputs import KEYBOARD, Utterance, typed
from voicehost.core.meanings import Command, Expect
from voicehost.core.outputs import Cue, Earcon, Event, Hush, Say
from voicehost.core.preferences import Preferences
from voicehost.core.records import Happened, Output
from voicehost.core.samples import Samples
from voicehost.core.table import Player, Table, Team
from voicehost.games.catalogue import GAMES
from voicehost.games.draw_the_line.spec import DRAW_THE_LINE
from voicehost.games.listen_up.rules import Answered, Finished
from voicehost.games.listen_up.spec import LISTEN_UP
from voicehost.hearing.listener import Listener
from voicehost.hearing.model import Model
from voicehost.language.hints import Hints
from voicehost.language.understanding.classifier import Classifier

Result = str | int | list[str] | None


class Awaited(StrEnum):
    GUESS = "guess"
    NUMBER = "number"
    YES_NO = "yes-no"
    DESCRIBING = "describing"


_LEADING_UP = {
    Awaited.GUESS: ("ready", "finished"),
    Awaited.NUMBER: ("start",),
    Awaited.YES_NO: ("quit",),
    Awaited.DESCRIBING: ("ready",),
}
_CLASSIFY = Classifier(ENGLISH, partial(print, file=sys.stderr))
_NO_WORD = Card("0")  # for a moment that needs no answer
_REACTIONS = {"listen-up.who_named": "answer", "listen-up.who_asked": "question", "listen-up.checked": "foul"}


def new_host(deck: Deck, microphones: int = 1) -> Host:
    world = World(
        GAMES, Equipment(True, microphones), lambda _: deck, lambda _: deck, lambda _: frozenset(), 0
    )
    return Host(Evening(replace(world, in_order=True, classify=_CLASSIFY), Preferences()))


def seated(awaited: Awaited, card: Card | None = None) -> Host:
    """A host at the moment when it awaits this. In a race each team has a microphone."""
    names, race = toml("say/demo")["table"], awaited is Awaited.NUMBER
    deck, table = Deck("", (card or _NO_WORD,)), Table(LISTEN_UP.id, tuple(map(Player, names)))
    if race:
        red, blue, *_ = toml("say/setup")["colours"]
        table = replace(
            table, game=DRAW_THE_LINE.id, teams=(Team(red, (*names[:2],)), Team(blue, (*names[2:],)))
        )
    host = new_host(deck, microphones=1 + race)
    host.play(table)
    for intent in _LEADING_UP[awaited]:
        host.handle(Command(intent, typed("", source=KEYBOARD)))
    return host


def utterances(model: Model, blocks: Iterable[Samples], expect: Expect) -> list[Utterance]:
    """All that one microphone hears in these blocks of mono samples."""
    hearing = Listener(model, Hints(expect))
    found = [each for block in blocks for each in hearing.feed(block)]
    return [each for each in (*found, *hearing.flush()) if isinstance(each, Utterance)]


def try_out(
    model: Model, blocks: Iterable[Samples], awaited: Awaited, answer: str = ""
) -> tuple[str, Result]:
    """The words that were heard, and what the host made of them."""
    card = Card(answer) if answer else None
    heard = utterances(model, blocks, seated(awaited, card).expect)
    return " ".join(one.text for one in heard), judge(heard, awaited, card)


def judge(heard: list[Utterance], awaited: Awaited, card: Card | None = None) -> Result:
    """The first utterance that the host takes for a reply settles the matter."""
    if awaited is Awaited.DESCRIBING:
        return [it for one in heard for it in _reactions(seated(awaited, card).handle(one))]
    host = seated(awaited, card)
    results = (_result(output, awaited, host) for one in heard for output in host.handle(one))
    return next(filter(None, results), "again" if awaited is Awaited.GUESS else None)


def _result(output: Output, awaited: Awaited, host: Host) -> Result:
    match awaited, output:
        case Awaited.GUESS, Happened(Answered(right=right)):
            return "correct" if right else "wrong"
        case Awaited.GUESS, Say(key="listen-up.again"):
            return "again"
        case Awaited.NUMBER, Event("icon", fields):
            return int(fields["number"])
        case Awaited.YES_NO, Say() if host.evening.question is None:
            return "yes" if host.done else "no"
    return None


def _reactions(outputs: list[Output]) -> list[str]:
    finished = any(isinstance(it, Happened) and isinstance(it.fact, Finished) for it in outputs)
    if Hush() in outputs or Cue(Earcon.LISTENING, at_once=True) in outputs:
        return ["finished" if finished else "command"]
    said = [_REACTIONS[it.key] for it in outputs if isinstance(it, Say) and it.key in _REACTIONS]
    thing = Cue(Earcon.THING, at_once=True) in outputs and "answer" not in said
    return list(dict.fromkeys([*["foul"] * thing, *said, *["finished"] * finished]))
