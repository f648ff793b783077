"""The host: one input in, its outputs out. It does no I/O and reads no clock."""

from collections.abc import Sequence

from voicehost.conversation import commands, lobby, opening, pausing
from voicehost.conversation.flows import Flow, Line, Pause, Prompt, Reteach, event, refusal, say
from voicehost.conversation.legal import expected, group_for
from voicehost.conversation.repair import astray, check
from voicehost.conversation.runner import Runner
from voicehost.conversation.settings import tune
from voicehost.conversation.speakers import with_speaker
from voicehost.conversation.structure import Evening, Service
from voicehost.core.inputs import Input, Tick, Trouble, Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Speech, Unclear
from voicehost.core.outputs import Cue, Earcon, Hush
from voicehost.core.problem import Problem
from voicehost.core.records import Output, SavedGame
from voicehost.core.table import Table
from voicehost.language.understanding.meaning import understand, words_shown

ATTENTION = 6.0  # seconds for which the wake word, said alone, holds


class Host:
    def __init__(self, evening: Evening, services: Sequence[Service] = ()) -> None:
        self.evening = evening
        evening.services = tuple(services)
        self.expect = Expect(())  # as last told to the room
        self._runner = Runner(evening, self._take)
        self._quiet_since = 0.0  # when a player was last understood, or the host last spoke
        self._woken_until = -1.0
        self._nudged = False

    @property
    def done(self) -> bool:
        return self.evening.ended

    def begin(self, flow: Flow) -> list[Output]:
        self._runner.do(tune(self.evening))
        for service in self.evening.services:
            self._runner.run(service.begin())
        self._runner.run(flow)
        return self._reply()

    def set_up(self, game: str | None = None) -> list[Output]:
        return self.begin(lobby.enter(self.evening, game))

    def play(self, table: Table) -> list[Output]:
        """Begin a game at once. Raises a Problem if this table cannot play it."""
        self.evening.world.games.check(table, self.evening.preferences.wake_word)
        return self.begin(opening.open_game(self.evening, table))

    def resume(self, saved: SavedGame, table: Table | None = None) -> list[Output]:
        return self.begin(opening.resume(self.evening, saved, table or saved.opened.table))

    def handle(self, message: Input | Command) -> list[Output]:
        evening, runner = self.evening, self._runner
        match message:
            case Utterance() | Command():
                self._take(message)
            case Tick():
                self._tick(message)
            case Trouble():
                own_way = evening.activity.trouble(message)
                runner.run(own_way or pausing.trouble(evening, message))
                evening.told |= set() if message.over or own_way else {message.fault}
        if not isinstance(message, Command):
            for service in evening.services:
                runner.run(service.receive(message))
        return self._reply()

    def _reply(self) -> list[Output]:
        outputs = self._runner.reply()
        if outputs and (expect := expected(self.evening)) != self.expect:
            self.expect = expect
            outputs.append(expect)
        return outputs

    def _tick(self, tick: Tick) -> None:
        evening, runner = self.evening, self._runner
        elapsed, evening.now = max(tick.now - evening.now, 0.0), tick.now
        if tick.host_speaking:
            self._quiet_since = tick.now
        question, activity = evening.question, evening.activity
        # Chatter does not keep a question open, but a reply that began in time is heard out.
        until = tick.now if tick.speech_since is None else tick.speech_since
        waited = until - max(self._quiet_since, runner.asked_at)
        if question and question.ask.patience and waited >= question.ask.patience:
            runner.answer(question, None)
            elapsed = 0.0
        elif waited >= commands.NUDGE and tick.speech_since is None and not (self._nudged or evening.pause):
            self._nudged = question is not None or activity.phase.nudges(activity)
            for step in (Reteach(), Prompt()) if self._nudged else ():
                runner.do(step)
        if not (evening.pause or self.done):
            runner.run(evening.activity.tick(tick, elapsed))

    def _take(self, said: Utterance | Command) -> None:
        """A button is a meaning already."""
        evening, runner = self.evening, self._runner
        try:
            meaning = said if isinstance(said, Command) else self._understand(said)
        except Problem as problem:
            runner.do(refusal(problem))
            return
        if meaning is None or not self._heeds(meaning):
            return
        heard, speech = meaning.heard, expected(evening).speech
        if isinstance(said, Utterance):
            self._transcribe(said, meaning)
        if meaning.addressed:
            runner.do(Hush())
        try:
            understood = self._act(meaning)
        except Problem as problem:
            runner.do(refusal(problem))
            runner.run(lobby.enter(evening))
            understood = True
        if understood:
            self._quiet_since, self._nudged = evening.now, False
        else:
            runner.run(astray(evening, meaning))
        for request in meaning.then if isinstance(meaning, Command) and not self.done else ():
            self._take(request)
        # A description or a race takes in any talk, and a radio left on must not keep it going for ever.
        stray = isinstance(meaning, FreeSpeech) and speech in (Speech.DESCRIPTION, Speech.RACE)
        if not heard.spoken or (understood and not stray):
            evening.wanted_at = evening.now

    def _understand(self, heard: Utterance) -> Meaning | None:
        heard = heard if heard.spoken else with_speaker(self.evening, heard)
        if not heard.text.strip():
            return None
        woken, self._woken_until = heard.start <= self._woken_until, -1.0
        question, expect = self.evening.question, expected(self.evening, narrowed=False)
        about = question.ask.about.name if question and question.ask.about else ""
        return understand(heard, expect, self.evening.world.classify, woken=woken, about=about)

    def _heeds(self, meaning: Meaning) -> bool:
        """In standby, talk in the room leaves no trace, in sound or in print."""
        phase = self.evening.activity.phase
        if isinstance(meaning, Command) and meaning.name == "wake":
            self._woken_until = self.evening.now + ATTENTION
        if phase.admits is None:
            return True
        if isinstance(meaning, Command):
            known = meaning.name in phase.admits or phase.refusal is not None
            return meaning.addressed and meaning.name != "wake" and known
        return isinstance(meaning, Unclear) and not meaning.heard.spoken and phase.refusal is not None

    def _transcribe(self, heard: Utterance, meaning: Meaning) -> None:
        speaker = meaning.heard.speaker
        heard = heard if heard.spoken else with_speaker(self.evening, heard)
        keyed = not heard.spoken and any(
            it.ask.typed_in_private and speaker in (None, it.ask.player)
            for it in self.evening.stack[-1].questions
        )
        group = group_for(self.evening, meaning.name) if isinstance(meaning, Command) else None
        keyed |= bool(group and group.typed_in_private and not heard.spoken)
        # Stray words over the host may be its own echo, and it may be whispering a card.
        stray = heard.over_host and isinstance(meaning, FreeSpeech)
        words = words_shown(heard, meaning, expected(self.evening))
        if words and not (heard.source.private or keyed or stray):
            self._runner.do(event("heard", text=" ".join(words), speaker=speaker))

    def _act(self, meaning: Meaning) -> bool:
        """The open questions first, the newest foremost, and then the phase."""
        evening, runner = self.evening, self._runner
        if isinstance(meaning, Command) and meaning.name == "wake":
            runner.do(Cue(Earcon.LISTENING, at_once=True))
            return True
        if self._reply_unasked(meaning):
            return True
        if isinstance(meaning, Command) and meaning.check and group_for(evening, meaning.name):
            return bool(runner.run(check(evening, meaning)))
        if self._reply_to_question(meaning):
            return True
        activity, question = evening.activity, evening.question
        group = group_for(evening, meaning.name) if isinstance(meaning, Command) else None
        if isinstance(meaning, Command) and group and group.standing:
            runner.run(group.moves[meaning.name](activity, meaning))
            return True
        if isinstance(meaning, Unclear) or (isinstance(meaning, Command) and not group):
            return False
        if evening.pause and not self._passes_pause(meaning):
            return False
        held = question is not None and not question.ask.passing
        if held and not group and (meaning.heard.spoken or not meaning.heard.speaker):
            return False
        # A line that carries on with the game drops the question. Under a second request it waits.
        frame, waits = evening.stack[-1], question and question.ask.lasting and meaning.addressed
        dropped = frame.questions.pop() if held and not waits else None
        before = len(runner.outputs)
        if isinstance(meaning, Command) and group:
            runner.run(group.moves[meaning.name](activity, meaning))
            understood = len(runner.outputs) > before
        else:
            overhear = activity.phase.overhear
            understood = bool(
                overhear and isinstance(meaning, FreeSpeech) and runner.run(overhear(activity, meaning))
            )
        if dropped and not understood:
            frame.questions.append(dropped)
        elif dropped and dropped.ask.about:
            runner.lapse(dropped, before)
        return understood

    def _reply_unasked(self, meaning: Meaning) -> bool:
        frame = self.evening.stack[-1]
        if frame.unasked is None or frame.questions or meaning.addressed:
            return False
        question, frame.unasked = frame.unasked, None
        reply = None if meaning.heard.spoken else question.ask.read(meaning)
        if reply is not None:
            self._runner.run(question.flow, reply)
        return reply is not None

    def _reply_to_question(self, meaning: Meaning) -> bool:
        runner = self._runner
        for question in reversed(self.evening.stack[-1].questions):
            ask = question.ask
            name = meaning.name if isinstance(meaning, Command) and meaning.addressed else ""
            optional = ask.patience or not self.evening.activity.phase.insists
            if (name == "undo" and ask.patience) or (name == "never-mind" and optional):
                runner.do(say("host.never_mind"))
                runner.answer(question, None)
                return True
            allowed = not ask.only or meaning.heard.speaker in (None, *ask.only)
            reply = ask.read(meaning) if allowed else None
            if isinstance(reply, Line):
                runner.do(reply)
                return True
            if reply is not None:
                runner.answer(question, reply)
                return True
            if not ask.passing:
                break
        return False

    def _passes_pause(self, meaning: Meaning) -> bool:
        """A paused table may still settle a dispute, and may take up a resumed game with its next move."""
        if not isinstance(meaning, Command):
            return False
        if meaning.name not in self.evening.activity.phase.opening:
            return meaning.addressed
        if self.evening.pause.resumed or meaning.addressed:
            self._runner.do(Pause())
        return not self.evening.pause
