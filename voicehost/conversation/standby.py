"""The host as a smart speaker: it waits for its phrase, hosts, and waits again."""

from collections.abc import Callable

from voicehost.conversation import lobby, opening, pausing
from voicehost.conversation.flows import (
    Ask,
    Asking,
    Draft,
    Enter,
    Flow,
    Forget,
    Leave,
    Pause,
    awaiting,
    event,
    one_of,
    say,
    saying,
)
from voicehost.conversation.secrets import available
from voicehost.conversation.structure import Activity, Evening, Moves, Phase, Service
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Fault, Input, Tick, Trouble
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.problem import Problem
from voicehost.core.records import SavedGame
from voicehost.core.table import Table
from voicehost.core.touches import Action, Touched

# Seconds without a word for the host, after which it goes back to waiting.
IN_A_GAME = 15 * 60.0  # drawing is silent too
IN_SET_UP = 5 * 60.0
AT_A_LOOSE_END = 2 * 60.0  # the game is over, or an offer has no answer
GRACE = 60.0  # after the warning, in a game

_WHILE_WAITING = {
    "louder", "quieter", "faster", "slower", "shorter", "longer", "house-rule", "help",
    "rules", "repeat", "resume", "stop-talking", "stop-listening", "lets-play", "how-to-join",
    "privacy", "microphones", "browser-warning",
}  # fmt: skip
_ROOM_DEVICES = (Fault.MICROPHONE, Fault.SILENT_MICROPHONE, Fault.SPEAKER)
_ASLEEP = Phase(admits={"lets-play"}, refusal=None)

# The game to offer, if any. Its argument is true when only the latest game will do. May raise a Problem.
Unfinished = Callable[[bool], SavedGame | None]


class Waiting(Activity):
    def __init__(self, evening: Evening, phase: Phase) -> None:
        super().__init__(evening)
        self._phase = phase
        self._told: set[Trouble] = set()  # once each, so that a loose cable does not talk all night

    @property
    def phase(self) -> Phase:
        return self._phase

    def begin(self) -> Flow:
        yield Pause()
        yield Cue(Earcon.SLEEP)
        yield awaiting("choice")
        yield event("state", state="asleep" if self.phase is _ASLEEP else "waiting")

    def trouble(self, trouble: Trouble) -> Flow:
        if trouble.fault in _ROOM_DEVICES and trouble not in self._told and self.phase is not _ASLEEP:
            self._told.add(trouble)
            yield say(f"host.mended_{trouble.fault}" if trouble.over else f"serve.trouble_{trouble.fault}")


class Offering(Activity):
    """Asks whether to carry on with an unfinished game."""

    def __init__(self, evening: Evening, saved: SavedGame, game: str | None) -> None:
        super().__init__(evening)
        self.game = saved.opened.table.game
        self._saved, self._wanted = saved, game

    @property
    def phase(self) -> Phase:
        return Phase(help=saying("host.help_setup"))

    def begin(self) -> Flow:
        evening, table = self.evening, self._saved.opened.table
        offer = say("serve.offer", game=say(f"{table.game}.name"), names=table.names)
        if (yield Ask(offer, "yes-no", one_of("yes", "no", "resume"), ("yes-no",))).name == "no":
            yield from lobby.enter(evening, self._wanted)
            return
        offered, chosen = available(evening.world.equipment), evening.world.presets.channel
        last_resort = Channel.WHISPER if evening.world.equipment.voice else Channel.SCREEN
        for player in table.players:
            channel = chosen or (player.channel if player.channel in offered else last_resort)
            table = table.with_player(player.name, channel=channel)
        yield from opening.resume(evening, self._saved, table, paused=False)


class Standby(Service):
    def __init__(self, evening: Evening, unfinished: Unfinished) -> None:
        self.evening = evening
        self._unfinished = unfinished
        self._faults: set[Fault] = set()
        self._busy_at = 0.0
        self._warned_at: float | None = None
        waking = {
            "help": saying("serve.help_waiting"),
            "resume": lambda *_: self._wake_up(None, resuming=True),
        }
        self._waiting = Phase(
            (Moves("always", waking, standing=True),), admits=_WHILE_WAITING, refusal="serve.no_game"
        )
        self.groups = (
            Moves("waking", {"lets-play": self._lets_play}, standing=True),
            Moves(
                "serving", {"stop-listening": lambda *_: self._leave("serve.asleep", _ASLEEP)}, standing=True
            ),
        )

    def begin(self) -> Flow:
        yield from self._rest("serve.ready", self._waiting)

    def carry_on(self) -> Flow:
        yield from self._rest("serve.waiting", self._waiting)

    def help(self) -> Flow:
        yield say("serve.help_playing")

    def receive(self, message: Input) -> Flow:
        if isinstance(message, Trouble) and message.fault in _ROOM_DEVICES:
            (self._faults.discard if message.over else self._faults.add)(message.fault)
        elif isinstance(message, Touched) and message.action not in (Action.ARRIVE, Action.DEPART):
            self._busy_at = self.evening.now
        elif isinstance(message, Tick) and not isinstance(self.evening.activity, Waiting):
            yield from self._mind_the_silence()

    def _mind_the_silence(self) -> Flow:
        evening, activity = self.evening, self.evening.activity
        if activity.left and not (evening.pause or evening.question):
            self._busy_at = evening.now  # a timer is running
        wanted_at = max(self._busy_at, evening.wanted_at)
        silence = evening.now - wanted_at
        if not self._in_a_game:
            if silence >= (IN_SET_UP if isinstance(activity, lobby.Lobby) else AT_A_LOOSE_END):
                yield from self._leave("serve.waiting", self._waiting)
        elif self._warned_at is None or self._warned_at <= wanted_at:
            if silence >= IN_A_GAME:
                self._warned_at = evening.now
                yield say("serve.still_there")
        elif evening.now - self._warned_at >= GRACE:
            yield from self._leave("serve.waiting", self._waiting)

    @property
    def _in_a_game(self) -> bool:
        return len(self.evening.stack) > 1 or self.evening.activity.unfinished

    def _leave(self, key: str, phase: Phase) -> Flow:
        if self.evening.stack[0].activity.unfinished:
            yield say("serve.game_kept")
        yield from self._rest(key, phase)

    def _rest(self, key: str, phase: Phase) -> Flow:
        """Forget the sitting. A game lives on as a saved game, and the next table is taught afresh."""
        yield from (say(key), Draft(Table()), Forget(), Enter(Waiting(self.evening, phase)))

    def _lets_play(self, activity: Activity, command: Command) -> Flow:
        game = command.slots.get("game")
        playing = activity.game if isinstance(activity, Offering) else activity.table.game
        another = game not in (None, playing)
        if isinstance(activity, Waiting):
            yield from self._wake_up(game)
        elif len(self.evening.stack) > 1:
            yield Leave()
        elif activity.unfinished and another:
            yield say("serve.other_game_on", game=say(f"{playing}.name"))
        elif another or (activity.saved and not activity.unfinished):
            yield Pause()
            yield from lobby.enter(self.evening, game)
        else:
            yield from pausing.resume()

    def _wake_up(self, game: str | None, *, resuming: bool = False) -> Flow:
        yield Cue(Earcon.WAKE)
        yield event("state", state="awake")
        saved = yield from self._saved_game(latest=not resuming)
        if saved and game in (None, saved.opened.table.game):
            yield Enter(Offering(self.evening, saved, game))
        else:
            if resuming:
                yield say("serve.nothing_to_resume")
            yield from lobby.enter(self.evening, game)
        if Fault.SPEAKER in self._faults:
            yield from pausing.trouble(self.evening, Trouble(Fault.SPEAKER))

    def _saved_game(self, *, latest: bool) -> Asking[SavedGame | None]:
        for _ in range(2):  # what could be read of a damaged game comes at the second asking
            try:
                return self._unfinished(latest)
            except Problem as problem:
                salvaged = problem.key == "serve.game_salvaged"
            yield say("serve.game_mended" if salvaged else "serve.game_unusable")
            if not salvaged:
                break
        return None
