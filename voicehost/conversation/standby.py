"""The host as a smart speaker: it waits for its phrase, hosts, and waits again."""

from collections.abc import Callable
from dataclasses import replace

from voicehost.conversation.activity import Activity
from voicehost.conversation.game import Game
from voicehost.conversation.host import Host
from voicehost.conversation.lobby import Presets, Setup
from voicehost.conversation.pausing import Pausing
from voicehost.conversation.secrets import available
from voicehost.conversation.talk import Talk, World
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line, listed
from voicehost.core.inputs import Action, Fault, Input, Tick, Touched, Trouble, Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.outputs import Earcon, Say
from voicehost.core.preferences import Preferences
from voicehost.core.problem import Problem
from voicehost.core.records import Output, SavedGame
from voicehost.core.table import Table
from voicehost.language.understanding.intents import Intent

# Seconds without a word for the host, after which it goes back to waiting.
IN_A_GAME = 15 * 60.0  # drawing is silent too
IN_SET_UP = 5 * 60.0
AT_A_LOOSE_END = 2 * 60.0  # the game is over, or an offer has no answer
GRACE = 60.0  # after the warning, in a game

_WHILE_WAITING = {
    "louder", "quieter", "faster", "slower", "shorter", "longer", "house-rule",
    "rules", "repeat", "stop-talking", "stop-listening", "lets-play", "how-to-join",
}  # fmt: skip
_TABLE_DEVICES = (Fault.MICROPHONE, Fault.SILENT_MICROPHONE, Fault.SPEAKER)

# The game to offer, if any. Its argument is true when only the latest game will do. May raise a Problem.
Unfinished = Callable[[bool], SavedGame | None]


class Waiting(Activity):
    def __init__(self, talk: Talk, *, asleep: bool = False) -> None:
        super().__init__(talk)
        self.asleep = asleep
        self.told: set[Trouble] = set()  # once each, so that a loose cable does not talk all night

    def begin(self) -> None:
        self.talk.cue(Earcon.SLEEP)
        self.talk.event("state", state="asleep" if self.asleep else "waiting")


class Offering(Activity):
    def __init__(self, talk: Talk, saved: SavedGame, decided: Callable[[bool], None]) -> None:
        super().__init__(talk)
        self.table = saved.opened.table
        self.decided = decided

    def begin(self) -> None:
        game, names = line(f"host.game_{self.table.game}"), listed(self.table.names)
        self.talk.ask_yes_no(self.talk.line("serve.offer", game=game, names=names), self.decided)


class AlwaysOn(Host):
    """Is never `done`: where another host would leave, this one goes back to waiting."""

    def __init__(self, world: World, preferences: Preferences, presets: Presets, unfinished: Unfinished):
        super().__init__(world, preferences)
        self._standing_presets = presets
        self._unfinished = unfinished
        self._faults: set[Fault] = set()
        self._wanted_at = 0.0
        self._warned_at: float | None = None
        self._heeded = False
        self.contexts += ("waking", "serving")
        self.commands |= {
            "lets-play": lambda _, intent: self._lets_play(intent.slots.get("game")),
            "stop-listening": lambda *_: self._leave("serve.asleep", asleep=True),
        }

    def wait(self) -> list[Output]:
        """Begin by waiting."""
        self._adjusting.tune()
        self._rest("serve.ready")
        return self._reply()

    def handle(self, message: Input) -> list[Output]:
        waiting = self.activity if isinstance(self.activity, Waiting) else None
        if isinstance(message, Trouble) and message.fault in _TABLE_DEVICES:
            (self._faults.discard if message.over else self._faults.add)(message.fault)
        if waiting and isinstance(message, Trouble):
            self._mention(waiting, message)
            return self._reply()
        self._heeded = False
        outputs = super().handle(message)
        if waiting and isinstance(message, Utterance) and not self._heeded:
            return []  # talk in the room leaves no trace, in sound or in print
        if self.done:
            self.done = False
            self._rest("serve.waiting")
        elif isinstance(message, Tick):
            self._mind_the_silence()
        elif isinstance(message, Touched) and message.action not in (Action.ARRIVE, Action.DEPART):
            self._wanted()
        return outputs + self._reply() if self.talk.outputs else outputs

    def _listen(self, *, typed: bool = False) -> Expect:
        listen = super()._listen(typed=typed)
        asleep = isinstance(self.activity, Waiting) and self.activity.asleep
        return replace(listen, contexts=("waking",)) if asleep else listen

    def _act(self, heard: Utterance, intent: Intent | None) -> bool:
        activity = self.activity
        if isinstance(activity, Waiting):
            self._act_waiting(heard, intent, asleep=activity.asleep)
            return True
        if isinstance(activity, Offering) and intent and intent.name == "resume":
            activity.decided(True)
            understood = True
        else:
            understood = super()._act(heard, intent)
        # A description or a race takes in any talk, and a radio left on must not keep it going for ever.
        stray = intent is None and self.talk.listen.speech in (Speech.DESCRIPTION, Speech.RACE)
        if not heard.spoken or (understood and not stray):
            self._wanted()
        return understood

    def _act_waiting(self, heard: Utterance, intent: Intent | None, *, asleep: bool) -> None:
        if intent is None or not intent.addressed:
            return
        if intent.name == "wake":
            self.commands["wake"](heard, intent)  # the phrase may follow after a pause
            return
        if (asleep and intent.name != "lets-play") or (intent.name == "unknown" and heard.spoken):
            return
        self._heeded = True
        if intent.name == "resume":
            self._wake_up(None, resuming=True)
        elif intent.name in _WHILE_WAITING:
            self.commands[intent.name](heard, intent)
        else:
            self.talk.say("serve.help_waiting" if intent.name == "help" else "serve.no_game")

    def _help(self) -> None:
        asking = self.talk.question is not None
        super()._help()
        if not asking:
            self.talk.say("serve.help_playing")

    def _mention(self, waiting: Waiting, trouble: Trouble) -> None:
        if trouble.fault in _TABLE_DEVICES and trouble not in waiting.told and not waiting.asleep:
            waiting.told.add(trouble)
            self.talk.say(
                f"host.mended_{trouble.fault}" if trouble.over else f"serve.trouble_{trouble.fault}"
            )

    def _wanted(self) -> None:
        self._wanted_at, self._warned_at = self.talk.now, None

    @property
    def _in_a_game(self) -> bool:
        return isinstance(self.activity, Game) and not self.activity.state.over

    def _mind_the_silence(self) -> None:
        activity, talk = self.activity, self.talk
        if isinstance(activity, Waiting):
            return
        if isinstance(activity, Game) and activity.left and not (talk.paused or talk.question):
            self._wanted()  # a timer is running
        silence = talk.now - self._wanted_at
        if not self._in_a_game:
            if silence >= (IN_SET_UP if isinstance(activity, Setup) else AT_A_LOOSE_END):
                self._leave("serve.waiting")
        elif self._warned_at is None and silence >= IN_A_GAME:
            self._warned_at = talk.now
            talk.say("serve.still_there")
        elif self._warned_at is not None and talk.now - self._warned_at >= GRACE:
            self._leave("serve.waiting")

    def _leave(self, key: str, *, asleep: bool = False) -> None:
        if self._in_a_game and self.talk.saving:
            self.talk.say("serve.game_kept")
        self._rest(key, asleep=asleep)

    def _rest(self, key: str, *, asleep: bool = False) -> None:
        """Forget the sitting. A game lives on as a saved game, and the next table is taught afresh."""
        talk = self.talk
        talk.say(key)
        talk.table, talk.saving, talk.paused = Table(), False, False
        talk.teach_again()
        self._after_practice = None
        self._change_to(Waiting(talk, asleep=asleep))

    def _lets_play(self, game: str | None) -> None:
        activity, talk = self.activity, self.talk
        table = activity.table if isinstance(activity, Offering) else talk.table
        another = game not in (None, table.game)
        if isinstance(activity, Waiting):
            self._wake_up(game)
        elif self._after_practice:
            activity.ended = True
        elif self._in_a_game and another:
            talk.say("serve.other_game_on", game=line(f"host.game_{table.game}"))
        elif another or (isinstance(activity, Game) and activity.state.over):
            self._set_up(game)
        else:
            self.pausing.resume()

    def _forget_pauses(self) -> None:
        self.talk.paused = False
        self.pausing = Pausing(self.talk, self.prompt)

    def _wake_up(self, game: str | None, *, resuming: bool = False) -> None:
        talk = self.talk
        self._wanted()
        self._forget_pauses()
        talk.cue(Earcon.WAKE)
        talk.event("state", state="awake")
        saved = self._saved_game(latest=not resuming)
        if saved and game in (None, saved.opened.table.game):
            self._change_to(
                Offering(talk, saved, lambda yes: self._carry_on(saved) if yes else self._set_up(game))
            )
        else:
            if resuming:
                talk.say("serve.nothing_to_resume")
            self._set_up(game)
        if Fault.SPEAKER in self._faults:
            self.pausing.trouble(Trouble(Fault.SPEAKER))

    def _saved_game(self, *, latest: bool) -> SavedGame | None:
        for _ in range(2):  # what could be read of a damaged game comes at the second asking
            try:
                return self._unfinished(latest)
            except Problem as problem:
                salvaged = problem.key == "serve.game_salvaged"
                self.talk.say("serve.game_mended" if salvaged else "serve.game_unusable")
                if not salvaged:
                    break
        return None

    def _set_up(self, game: str | None) -> None:
        if self.talk.paused:
            self._forget_pauses()
        self.talk.saving = False
        self.talk.outputs = self.set_up(replace(self._standing_presets, game=game))

    def _carry_on(self, saved: SavedGame) -> None:
        talk, presets, table = self.talk, self._standing_presets, saved.opened.table
        offered = available(talk.world.equipment)
        last_resort = Channel.WHISPER if talk.world.equipment.voice else Channel.SCREEN
        players = (
            replace(it, channel=presets.channel or (it.channel if it.channel in offered else last_resort))
            for it in table.players
        )
        self._presets = presets
        talk.outputs = self.resume(saved, replace(table, players=tuple(players)))
        # The table has just asked to carry on, so only a timer waits for one more word.
        if isinstance(self.activity, Game) and self.activity.left is None:
            wake = talk.preferences.wake_word
            paused = [Say(line("host.paused", brief=brief, wake=wake)) for brief in (False, True)]
            talk.outputs = [it for it in talk.outputs if it not in paused]
            talk.teach_again()
            self.pausing.resume()
