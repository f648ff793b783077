"""Runs flows: words their lines, keeps the stack, and gathers what goes out."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.conversation import flows
from voicehost.conversation.flows import Ask, Flow, History, Line, Moved, Pause, Step
from voicehost.conversation.repeating import repeatable
from voicehost.conversation.structure import Awaited, Evening, Frame, Question
from voicehost.core.clock import Clocked
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command
from voicehost.core.outputs import Event, Say
from voicehost.core.pile import Dealt, Seen
from voicehost.core.preferences import MOST_PLAYERS_KEPT, MOST_RECENT_CARDS
from voicehost.core.records import Happened, Opened, Output, Remembered, Reseated
from voicehost.core.seats import renamed
from voicehost.core.table import Table


def _outdates_history(step: Step) -> bool:
    if isinstance(step, Happened):
        return not isinstance(step.fact, Clocked | Dealt | Seen)
    return isinstance(step, Remembered | Reseated | flows.Enter | flows.Leave)


class Runner:
    def __init__(self, evening: Evening, hand_over: Callable[[Command | Utterance], None]) -> None:
        """`hand_over` is called with each Command or Utterance that a flow yields."""
        self.evening = evening
        self.outputs: list[Output] = []
        self.asked_at = 0.0
        self._hand_over = hand_over
        self._taught: set[str] = set()
        self._asked: Question | None = None
        self._awaited: Awaited | None = None

    def run(self, flow: flows.Asking[Any], reply: Any = None) -> Any:
        """Until the flow ends, giving its result, or asks, giving True."""
        while True:
            try:
                step = flow.send(reply)
            except StopIteration as end:
                return end.value
            reply = None
            if isinstance(step, Ask):
                self._open(step, flow)
                return True
            self.do(step)

    def answer(self, question: Question, reply: Any) -> None:
        self.evening.stack[-1].questions.remove(question)
        self.run(question.flow, reply)

    def lapse(self, question: Question, place: int) -> None:
        """A request that play has left behind says so, at this `place` among the outputs."""
        later, self.outputs = self.outputs[place:], self.outputs[:place]
        self.run(question.flow)
        self.outputs += later

    def do(self, step: Step) -> None:
        evening = self.evening
        if _outdates_history(step):
            evening.history = History()
        match step:
            case History():
                evening.history = step
            case Line():
                self._put(self._worded(step))
            case flows.Prompt() if evening.question:
                self._pose(evening.question)
            case flows.Prompt():
                self.run(evening.activity.phase.prompt(evening.activity))
            case flows.Dismiss(player):
                questions = evening.stack[-1].questions
                spared = (
                    it for it in questions if it.ask.lasting or player not in (None, it.ask.player or player)
                )
                questions[:] = spared
            case flows.Enter(activity, visit):
                frame = Frame(activity, Pause() if visit else Pause(faults=evening.pause.faults))
                evening.stack[:] = [*evening.stack, frame] if visit else [frame]
                self.run(activity.begin())
            case flows.Leave(everything):
                self._leave(everything)
            case flows.Draft(table) | Opened(table):
                evening.table = table
                if isinstance(step, Opened):
                    evening.games_opened += 1
                    self.outputs.append(step)
                    self._seat(table, saved=True)
            case Reseated(table):
                self._seat(table, saved=evening.seated)
            case Moved(old, new):
                evening.winners = renamed(evening.winners, old, new)
                for service in evening.services:
                    service.rename(old, new)
            case Pause():
                evening.stack[-1].pause = step
            case flows.Reteach():
                self._taught.clear()
            case flows.Forget():
                self._taught.clear()
                evening.told, evening.winners = frozenset(), {}
            case Command() | Utterance():
                self._hand_over(step)
            case Ask():
                raise TypeError("only a flow can ask")
            case _:
                self._put(step)

    def reply(self) -> list[Output]:
        """All that has gathered. The last prompt event is always what the host awaits."""
        evening = self.evening
        if question := evening.question:
            if question is not self._asked or self._awaited != (question.ask.expects, question.ask.player):
                self._pose(question)
        elif (self.outputs or self._asked) and self._awaited and not evening.ended:
            self._asked, awaited = None, evening.activity.phase.awaits(evening.activity)
            if awaited != self._awaited:
                self._put(flows.awaiting(*awaited))
        outputs, self.outputs = self.outputs, []
        evening.last_lines = repeatable(outputs, evening.last_lines)
        return outputs

    def _put(self, output: Output) -> None:
        evening = self.evening
        match output:
            case Say(""):
                return
            case Remembered(preferences):
                evening.preferences = preferences
            case Event("prompt", fields):
                self._awaited = fields["expects"], fields["player"]
            case Event("game_over", fields):
                teams = {team.name: team.players for team in evening.table.teams}
                winners = (player for name in fields["winners"] for player in teams.get(name, (name,)))
                evening.winners[evening.games_opened] = tuple(winners)
            case Event("reveal", fields):
                evening.revealed = (*evening.revealed, fields["answer"])[-MOST_RECENT_CARDS:]
        self.outputs.append(output)

    def _worded(self, line: Line) -> Say:
        """In full the first time, and briefly after that."""
        language, preferences = self.evening.world.language, self.evening.preferences
        values = {name: self._value(it) for name, it in line.values.items()}
        brief = preferences.brief or line.key in self._taught
        self._taught.add(line.key)
        progress = self.evening.activity.progress if self.evening.stack else 0
        variant = zlib.crc32(f"{self.evening.world.seed} {line.key}".encode()) + progress
        text = language.line(line.key, brief=brief, variant=variant, wake=preferences.wake_word, **values)
        return Say(text, line.unhurried, line.key, line.values)

    def _value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return self.evening.world.language.listed(map(self._value, value))
        return self._worded(value).text if isinstance(value, Line) else value

    def _open(self, ask: Ask[Any], flow: Flow) -> None:
        """A question that is open already is not asked twice over."""
        question = Question(ask, flow, self._worded(ask.line) if ask.line else Say(""))
        if ask.unasked:
            self.evening.stack[-1].unasked = question
            return
        questions = self.evening.stack[-1].questions
        kept = (it for it in questions if (it.ask.line, it.ask.player) != (ask.line, ask.player))
        questions[:] = (it for it in kept if it.ask is not ask.replaces)
        questions.append(question)
        self._pose(question)

    def _pose(self, question: Question) -> None:
        if question is not self._asked:
            self._asked, self.asked_at = question, self.evening.now
        self._put(question.said)
        self.outputs += question.ask.asides
        self._put(flows.awaiting(question.ask.expects, question.ask.player))

    def _leave(self, everything: bool) -> None:
        evening = self.evening
        if len(evening.stack) > 1 and not everything:
            evening.stack.pop()
            self.do(flows.Prompt())
            return
        last = evening.stack[-1]
        last.questions.clear()
        for service in evening.services:
            self.run(service.carry_on())
        evening.ended = evening.stack[-1] is last

    def _seat(self, table: Table, *, saved: bool) -> None:
        """Change the table, and remember its players for another evening."""
        evening = self.evening
        evening.table = table
        if saved:
            self.outputs.append(Reseated(table))
        here = {name.casefold() for name in table.names}
        others = [it for it in evening.preferences.players if it.name.casefold() not in here]
        preferences = replace(evening.preferences, players=(*others, *table.players)[-MOST_PLAYERS_KEPT:])
        if table.players:
            self._put(Remembered(replace(preferences, last_table=table) if saved else preferences))
