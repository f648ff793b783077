"""The host: one input in, its outputs out. It does no I/O and reads no clock."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from voicehost.conversation.activity import Activity
from voicehost.conversation.adjusting import Adjusting
from voicehost.conversation.game import Game
from voicehost.conversation.lobby import Presets, Setup
from voicehost.conversation.opening import hosted, open_game
from voicehost.conversation.pausing import Pausing
from voicehost.conversation.repeating import Repeating
from voicehost.conversation.speakers import with_speaker
from voicehost.conversation.talk import Question, Talk, World
from voicehost.core.grammar import line, toml
from voicehost.core.inputs import Input, Reading, Tick, Trouble, Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.outputs import Earcon, Hush
from voicehost.core.preferences import Preferences
from voicehost.core.problem import Problem
from voicehost.core.records import Output, SavedGame
from voicehost.core.table import LISTEN_UP, Table, check
from voicehost.core.text import UNKNOWN, normal
from voicehost.games.host_led.practice import Practice
from voicehost.language.understanding.intents import Intent
from voicehost.language.understanding.reading import guesses, narrow, read_intent
from voicehost.language.words.numbers import spoken

ATTENTION = 6.0  # seconds for which the wake word, said alone, holds
NUDGE = 20.0  # seconds of silence before the host prompts once more


class Host:
    def __init__(self, world: World, preferences: Preferences) -> None:
        self.talk = Talk(world, preferences)
        self.activity: Activity = Setup(self.talk, Presets(), self._open)
        self.done = False
        self.quiet_since = 0.0  # when a player was last understood
        self.pausing = Pausing(self.talk, self.prompt)
        self._adjusting = Adjusting(self.talk, lambda: self.activity)
        self._presets = Presets()
        self._games = 0
        self.listening = Expect(())  # as last told to the room
        self._woken_until = -1.0
        self._spoke_at = 0.0
        self._asked: Question | None = None
        self._nudged = False
        self._repeating = Repeating()
        # For parts that not every table has: more messages, and more sentences that are always live.
        self.receivers: dict[type, Callable[[Any], None]] = {}
        self.contexts: tuple[str, ...] = ()
        self.seating: Callable[[Table], Table] = lambda table: table
        self._after_practice: Callable[[], None] | None = None
        self.commands: dict[str, Callable[[Utterance, Intent], None]] = self._adjusting.handlers | {
            "wake": lambda *_: self._wake(),
            "repeat": lambda *_: self._repeat(),
            "score": lambda *_: self.activity.say_scores(),
            "whose-turn": lambda *_: self.activity.say_turn(),
            "time-left": lambda *_: self.activity.say_time(),
            "help": lambda *_: self._help(),
            "rules": lambda _, intent: self._rules(intent.slots.get("topic")),
            "pause": lambda *_: self.pausing.pause(),
            "resume": lambda *_: self.pausing.resume(),
            "undo": lambda *_: self._undo(),
            "stop-talking": lambda *_: None,  # every command silences the host first
            "quit": lambda *_: self._confirm_quit(),
            "teach": lambda *_: self._teach(),
        }

    def set_up(self, presets: Presets) -> list[Output]:
        """Begin by asking what `presets` leaves open."""
        self._presets = presets
        self._adjusting.tune()
        self._change_to(Setup(self.talk, presets, self._open))
        return self._reply()

    def play(self, table: Table) -> list[Output]:
        """Begin a game at once. Raises a Problem if this table cannot play it."""
        check(table, self.talk.preferences.wake_word)
        self._adjusting.tune()
        self._open(table)
        return self._reply()

    def resume(self, saved: SavedGame, table: Table | None = None) -> list[Output]:
        """Carry on with a saved game, paused; `table` may change its channels and house rules."""
        talk = self.talk
        self._adjusting.tune()
        talk.table, talk.saving = saved.opened.table, True
        if table and table != talk.table:
            talk.seat(table)
        talk.say("host.resumed", game=line(f"host.game_{talk.table.game}"))
        self._change_to(hosted(talk, saved))
        self.activity.say_scores()
        self.pausing.pause(resumed=True)
        return self._reply()

    def handle(self, message: Input) -> list[Output]:
        match message:
            case Utterance():
                self._hear(message)
            case Tick():
                self._tick(message)
            case Trouble():
                self.pausing.trouble(message)
            case _:
                self.receivers[type(message)](message)
        self._follow_activity()
        return self._reply()

    def prompt(self) -> None:
        if self.talk.question:
            self.talk.ask(self.talk.question)
        else:
            self.activity.prompt()

    def _change_to(self, activity: Activity) -> None:
        self.talk.question = None
        self.activity = activity
        activity.begin()

    def _open(self, table: Table) -> None:
        talk, table = self.talk, self.seating(table)
        opened = open_game(talk, table, self._games)
        self._games += 1
        talk.outputs.append(opened)
        talk.saving = True
        talk.seat(table)
        self._mention_unhearable_names()
        self._change_to(hosted(talk, SavedGame(opened)))

    def _mention_unhearable_names(self) -> None:
        talk, table = self.talk, self.talk.table
        for seat, player in enumerate(table.players, 1):
            if not player.sounds_like and talk.world.lacks([normal(player.name) or player.name]):
                talk.say("host.unhearable", name=player.name, seat=line("common.seat", number=spoken(seat)))
        for seat, team in enumerate(table.teams, 1):
            if talk.world.lacks([normal(team.name) or team.name]):
                talk.say(
                    "host.unhearable_team", name=team.name, seat=line("common.team_seat", number=spoken(seat))
                )

    def _follow_activity(self) -> None:
        activity = self.activity
        if activity.ended and self._after_practice:
            go_back, self._after_practice = self._after_practice, None
            go_back()
        elif activity.ended and not self.done:
            self._quit()
        elif isinstance(activity, Game) and activity.again:
            self._open(self.talk.table)
        elif isinstance(activity, Game) and activity.again is False:
            self.talk.saving = False
            self._change_to(Setup(self.talk, replace(self._presets, game=None), self._open))

    def _listen(self, *, typed: bool = False) -> Expect:
        """A question narrows what the microphone is heard as, for accuracy. A keyboard needs no such help."""
        talk, question = self.talk, self.talk.question
        listen = self.activity.listen()
        if talk.paused:
            listen = replace(listen, contexts=(*listen.contexts, "paused"), speech=Speech.NOTHING)
        if question:
            live = listen.contexts if question.passing or typed else ()
            speech = (
                listen.speech
                if question.passing and question.listen.speech is Speech.NOTHING
                else question.listen.speech
            )
            listen = replace(
                listen, contexts=tuple(dict.fromkeys((*live, *question.listen.contexts))), speech=speech
            )
        return replace(
            listen,
            contexts=(*listen.contexts, *self.contexts),
            names=tuple(talk.table.called),
            teams=tuple(talk.table.teams_called),
            wake_word=talk.preferences.wake_word,
        )

    def _reply(self) -> list[Output]:
        talk = self.talk
        outputs, talk.outputs = talk.outputs, []
        self._repeating.note(outputs)
        if talk.question is not self._asked:
            self._asked, self._spoke_at = talk.question, talk.now
        listen = self._listen()
        if listen != self.listening:
            outputs.append(listen)
        self.listening = listen
        return outputs

    def _tick(self, tick: Tick) -> None:
        talk = self.talk
        elapsed, talk.now = max(tick.now - talk.now, 0.0), tick.now
        if tick.host_speaking:
            self._spoke_at = tick.now
        question = talk.question
        # Chatter does not keep a question open, but a reply that began in time is heard out.
        waited = (tick.now if tick.speech_since is None else tick.speech_since) - max(
            self._spoke_at, self.quiet_since
        )
        if question and question.lapse and question.patience and waited >= question.patience:
            talk.question = None
            question.lapse()
            elapsed = 0.0
        elif waited >= NUDGE and tick.speech_since is None and self._owes_nudge():
            self._nudged = True
            talk.teach_again()
            self.prompt()
        if not talk.paused:
            self.activity.tick(tick, elapsed)

    def _owes_nudge(self) -> bool:
        awaited = self.talk.question is not None or self.activity.awaits_reply()
        return awaited and not (self._nudged or self.talk.paused)

    def _hear(self, heard: Utterance) -> None:
        talk = self.talk
        typed = not heard.spoken
        try:
            heard = (
                with_speaker(heard, talk.table, talk.preferences.wake_word, seated=talk.saving)
                if typed
                else heard
            )
        except Problem as problem:
            talk.speak(str(problem))
            return
        if not heard.text.strip():
            return
        private, words = self.activity.is_private(heard), heard.text.replace(UNKNOWN, "").split()
        talk.listen = self._listen(typed=typed)
        heard, intent = self._understand(heard)
        # Stray words over the host may be its own echo, and it may be whispering a card.
        if words and not private and (intent or not heard.over_host):
            talk.event("heard", text=" ".join(words), speaker=heard.speaker)
        if intent and intent.addressed:
            talk.outputs.append(Hush())
        try:
            understood = self._act(heard, intent)
        except Problem as problem:
            talk.speak(str(problem))
            self._change_to(Setup(talk, replace(self._presets, game=None), self._open))
            understood = True
        if understood:
            self.quiet_since, self._nudged = talk.now, False
        elif intent and intent.addressed:
            talk.say("host.not_understood")
        elif typed:
            self._point_the_way(heard)

    def _understand(self, heard: Utterance) -> tuple[Utterance, Intent | None]:
        listen = self.talk.listen
        intent = read_intent(heard, listen)
        if heard.start <= self._woken_until and not (intent and intent.addressed):
            self._woken_until = -1.0
            addressed = _addressed(heard, listen.wake_word)
            if (meant := read_intent(addressed, listen)) and meant.name != "unknown":
                return addressed, meant
        if guesses(intent, listen):
            return narrow(heard, listen, "words"), None
        return heard, intent

    def _act(self, heard: Utterance, intent: Intent | None) -> bool:
        talk = self.talk
        if intent and intent.name in self.commands:
            question = talk.question
            self.commands[intent.name](heard, intent)
            if (
                isinstance(self.activity, Setup)
                and talk.question is question
                and intent.name in self._adjusting.handlers
            ):
                self.prompt()
            return True
        if talk.offer(heard, intent):
            return True
        if intent and intent.name == "unknown":
            return False
        if talk.paused and not self.pausing.lets_through(intent):
            return False
        question = talk.question
        if question is None or question.passing:
            return self.activity.hear(heard, intent)
        if heard.spoken or not (heard.speaker or intent):
            return False
        # A typed line that carries on with the game drops the question, at no cost to anyone.
        talk.question = None
        if self.activity.hear(heard, intent):
            return True
        talk.question = talk.question or question
        return False

    def _point_the_way(self, heard: Utterance) -> None:
        """A typed line was meant for the host, so unlike chatter it gets an answer when it goes astray."""
        talk = self.talk
        meant = read_intent(_addressed(heard, talk.preferences.wake_word), self._listen(typed=True))
        if meant and meant.name == "help":
            self._help()
        elif meant and meant.name in self.commands and meant.name != "wake":
            talk.say("host.use_wake_word")
        elif talk.paused:
            talk.say("host.still_paused")
        elif talk.question and not talk.question.passing:
            talk.say("host.not_a_reply")
            self.prompt()
        elif meant and meant.name not in ("unknown", "wake"):
            talk.say("host.use_wake_word")
        elif "several" in talk.listen.contexts:
            talk.say("host.not_a_reply")
            self.prompt()

    def _wake(self) -> None:
        self._woken_until = self.talk.now + ATTENTION
        self.talk.cue(Earcon.LISTENING, at_once=True)

    def _repeat(self) -> None:
        self.talk.outputs += self._repeating.lines
        if not self._repeating.lines:
            self.prompt()

    def _undo(self) -> None:
        question = self.talk.question
        if question and question.lapse:
            self.talk.question = None
            self.talk.say("host.never_mind")
            question.lapse()
        else:
            self.activity.undo()

    def _help(self) -> None:
        talk = self.talk
        if talk.paused:
            talk.say("host.still_paused")
        elif talk.question:
            talk.say(f"host.help_{talk.question.expects}")
            self.prompt()
            return
        else:
            self.activity.help()
        talk.say("host.help_always")

    def _rules(self, topic: str | None) -> None:
        game = self.talk.table.game
        if topic == "house":
            self.talk.say(f"rules.house_{game or LISTEN_UP}")
        elif f"{game}_{topic}" in toml("say/rules"):
            self.talk.say(f"rules.{game}_{topic}")
        elif game:
            self.talk.say(f"rules.{game}")
            self.talk.say(f"rules.topics_{game}")
        else:
            self.talk.say("rules.both")
        if isinstance(self.activity, Setup):
            self.prompt()

    def _teach(self) -> None:
        if self._after_practice:
            self.prompt()
            return
        talk, interrupted, question = self.talk, self.activity, self.talk.question
        paused, talk.paused = talk.paused, False

        def go_back() -> None:
            self.activity, talk.question, talk.paused = interrupted, question, paused
            self.prompt()

        self._after_practice = go_back
        self._change_to(Practice(talk, talk.table.game or LISTEN_UP, interrupted.coming_answers()))

    def _confirm_quit(self) -> None:
        talk, question = self.talk, self.talk.question
        if self._after_practice:
            self.activity.ended = True
            return

        def decided(yes: bool) -> None:
            talk.question = question
            if yes:
                self._quit()
            elif talk.paused:
                talk.say("host.still_paused")
            else:
                self.prompt()

        talk.ask_yes_no(talk.line("host.confirm_quit"), decided, patience=NUDGE, lapse=lambda: decided(False))

    def _quit(self) -> None:
        unfinished = isinstance(self.activity, Game) and not self.activity.state.over
        self.talk.say("host.saved_goodbye" if unfinished and self.pausing.saving else "host.goodbye")
        self.done = True


def _addressed(heard: Utterance, wake_word: str) -> Utterance:
    readings = tuple(Reading(f"{wake_word} {it.text}", it.gap) for it in heard.readings)
    return replace(heard, readings=readings)
