"""A turn of Listen Up!, phase by phase, with the moves that are legal in each."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicehost.conversation import commands, ending, timer
from voicehost.conversation.flows import Asking, Dismiss, Flow, awaiting, confirm, say, saying
from voicehost.conversation.structure import Moves, Phase
from voicehost.core.card import Kind
from voicehost.core.clock import Clocked, NotYet
from voicehost.core.equipment import Channel
from voicehost.core.inputs import typed
from voicehost.core.meanings import Command, FreeSpeech, Speech, Talk
from voicehost.core.outputs import Rehearse
from voicehost.core.text import normal
from voicehost.games.listen_up import answers, disputes, leader, referee, replaying, results, rules, seats
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Stage
from voicehost.language.descriptions.referee import Strictness, notice
from voicehost.language.words.lexicon import is_word


def _eligible(game: ListenUp) -> Sequence[int]:
    """None if the leader draws from the table's own box."""
    leader = game.table.player(game.state.leader)
    return () if leader.channel is Channel.OWN else game.easy_among(range(len(game.cards)), [leader.name])


def _deal(game: ListenUp) -> Flow:
    state, eligible = game.state, _eligible(game)
    suits = (
        (state.card in eligible or (state.seen and state.card is not None))
        if eligible
        else state.card is None
    )
    if not (state.dealt and suits):
        yield from game.record(state.pile.deal(eligible))  # L3
        game.step, game.exact, game.last_words, game.replayed = None, False, [], None
    yield from _call_leader(game)


def _call_leader(game: ListenUp) -> Flow:
    state = game.state
    if state.turn == state.turns - 1:
        yield say("listen-up.last_turn")
    if state.kind is None:
        yield say("listen-up.own_turn", leader=state.leader)
    else:
        yield say("listen-up.turn", leader=state.leader, kind=say(f"listen-up.kind_{state.kind}"))
        yield from leader.invite(game)
    yield awaiting("ready", state.leader)


def _kind(game: ListenUp, command: Command) -> Flow:
    if (yield from game.from_leader(command.heard)):
        kind = Kind(command.slots["kind"])
        yield from game.record(rules.KindCalled(kind))
        yield say("listen-up.own_kind", kind=say(f"listen-up.kind_{kind}"))
        yield awaiting("ready", game.state.leader)


def _new_card(game: ListenUp, command: Command) -> Flow:
    if (yield from game.from_leader(command.heard)):
        yield from game.record(game.state.pile.deal(_eligible(game)))
        game.step = None
        yield say("listen-up.new_card")
        yield from _call_leader(game)


def _drop_card(game: ListenUp, command: Command) -> Flow:
    """A leader who is stuck in mid-description."""
    question = say("listen-up.confirm_new_card", leader=game.state.leader)
    wanted = (yield from game.from_leader(command.heard)) and (yield from confirm(command, question))
    if wanted and game.state.phase is Stage.DESCRIBING:
        yield Dismiss()
        yield from game.record(NotYet())
        yield from _new_card(game, command)


def _start_describing(game: ListenUp, *, called: bool = False) -> Flow:
    game.described_at, game.heard_done, game.silences_minded = None, False, set()
    yield Dismiss()
    yield from game.record(rules.begin(game.state, game.table.house))
    yield say("listen-up.penalties")
    yield from timer.start(game.left)
    if called and game.left is None:
        yield say("listen-up.describe", leader=game.state.leader)
    elif game.left is not None:
        yield say("listen-up.describe_timed", time=timer.in_words(game.language, game.left))
    yield awaiting("description", game.state.leader)
    yield Rehearse(tuple(game.language.line("listen-up.pencils_down", brief=it) for it in (False, True)))


def _ready(game: ListenUp, command: Command) -> Flow:
    state = game.state
    if not (yield from game.from_leader(command.heard)):
        return
    if state.kind is None:
        yield say("listen-up.kind_first", leader=state.leader)
        return
    yield from _start_describing(game, called=True)


def _hurry(game: ListenUp, command: Command) -> Flow:
    """Set-up's "just start" may come late, and must not start a leader who has no card."""
    yield from _ready(game, command) if game.state.seen or game.card is None else game.prompt()


def _just_describes(game: ListenUp, speech: FreeSpeech) -> Asking[bool]:
    """A leader who simply starts describing has started."""
    state = game.state
    if (
        speech.talk is not Talk.DESCRIPTION
        or speech.heard.speaker not in (None, state.leader)
        or not state.kind
    ):
        return False
    yield from _start_describing(game)
    # A microphone was not listening for shapes, so these words are too rough to referee.
    return speech.heard.spoken or (yield from referee.overhear(game, speech)) or True


def _carry_on(game: ListenUp) -> Flow:
    game.described_at = game.evening.now
    yield say("listen-up.carry_on", leader=game.state.leader)
    yield awaiting("description", game.state.leader)


def _finished(game: ListenUp, command: Command) -> Flow:
    if (yield from game.from_leader(command.heard)):
        yield from referee.finish(game)


def _time_up(game: ListenUp) -> Flow:
    yield from game.record(rules.Finished())
    yield say("host.time_up")
    yield from answers.begin(game)


def _not_ready(game: ListenUp, command: Command) -> Flow:
    """Going back would refill a speed card's clock, so only its leader may."""
    if (yield from game.from_leader(command.heard)):
        yield from game.record(NotYet())
        yield from game.go_on()


def _not_finished(game: ListenUp, _: Command) -> Flow:
    if game.state.answers:
        yield say("listen-up.answers_begun")
    elif game.state.left == 0:
        yield say("listen-up.out_of_time")
    else:
        yield from game.record(NotYet())
        yield from game.go_on()


def _time_after_all(game: ListenUp, command: Command) -> Flow:
    if game.state.left is not None and not game.state.answers:
        yield from game.record(NotYet())
        yield awaiting("description", game.state.leader)
    yield from game.extend(command)


def _timer_changed(game: ListenUp) -> Flow:
    if game.left is not None and not game.table.house.timer:
        yield from game.record(Clocked(None))


def _rules(game: ListenUp, command: Command) -> Flow:
    """A question about one word gets a yes or a no first."""
    asked = re.search(
        game.language.toml("words/meanings")["may_i_say"], normal(command.slots.get("said", ""))
    )
    if asked and command.slots.get("topic") == "words" and is_word(asked["word"].split()[0]):
        noticed = notice(
            typed(f"{asked['article'] or ''}{asked['word']}"), None, Strictness(game.table.house.strictness)
        )
        yield say(
            "listen-up.may_not_say" if noticed.concrete or noticed.called_out else "listen-up.may_say",
            word=asked["word"],
        )
    yield from commands.rules(game, command)


def _say_turn(game: ListenUp, _: Command) -> Flow:
    state = game.state
    if state.over:
        yield say("host.game_is_over")
        return
    yield say("listen-up.whose_turn", leader=state.leader, turn=state.turn + 1, turns=state.turns)
    if state.phase is Stage.ANSWERING:
        yield from answers.call(game)


def _help(game: ListenUp) -> Flow:
    state = game.state
    own = state.phase is Stage.READY and game.card is None
    yield say(f"listen-up.help_{'own' if own else state.phase}", leader=state.leader)
    if not state.over:
        yield from leader.help_by_ear(game)
    if state.amendable:
        yield say("listen-up.help_amend")


def _too_late(_: ListenUp, command: Command) -> Flow:
    yield say("listen-up.too_late", name=command.player)


_ALWAYS = Moves(
    "always",
    {
        "score": ListenUp.say_scores,
        "time-left": ListenUp.say_time,
        "whose-turn": _say_turn,
        "undo": disputes.undo,
        "rules": _rules,
    },
    standing=True,
)
_ANY_TIME = (
    _ALWAYS,
    disputes.DISPUTES,
    disputes.PENALISED,
    seats.SEATS,
    seats.ORDER,
    ending.EVENING,
    ending.CUTTING_SHORT,
    results.CALLS,
)
_BETWEEN_TURNS = (*_ANY_TIME, results.AMENDING, ending.KEEPING)
_CARD = {"my-card": leader.my_card, "geometry": leader.geometry}

READY = Phase(
    (
        *_BETWEEN_TURNS,
        *leader.BEFORE_DESCRIBING,
        Moves("leading", {**_CARD, "ready": _ready, "hurry": _hurry, "new-card": _new_card}),
        Moves("own-kind", {"kind": _kind}, when=lambda game: game.card is None),
        Moves(
            "step-by-step", {**leader.STEPS, "enough": leader.enough}, when=lambda game: game.step is not None
        ),
    ),
    overhear=_just_describes,
    enter=_deal,
    prompt=_call_leader,
    awaits=lambda game: ("ready", game.state.leader),
    help=_help,
    reseated=ListenUp.go_on,
    refusal="listen-up.not_now_ready",
    nudges=lambda game: not game.state.seen,
    opening=("ready", "my-card"),
)
DESCRIBING = Phase(
    (
        *_ANY_TIME,
        *leader.WHILE_DESCRIBING,
        Moves(
            "describing",
            {
                **_CARD,
                **leader.STEPS,
                "replay": replaying.replay,
                "more-time": ListenUp.extend,
                "not-yet": _not_ready,
                "finished": _finished,
                "new-card": _drop_card,
                "foul": results.report_foul,
                "too-late": _too_late,
            },
        ),
    ),
    Speech.DESCRIPTION,
    referee.overhear,
    prompt=_carry_on,
    awaits=lambda game: ("description", game.state.leader),
    help=_help,
    refusal="listen-up.not_now_describing",
    tick=referee.mind_silence,
    time_up=_time_up,
    reseated=_timer_changed,
    opening=("my-card",),
    keep_voice=True,
)
ANSWERING = Phase(
    (
        *_ANY_TIME,
        replaying.REPLAYING,
        Moves(
            "answering",
            {
                **answers.MOVES,
                "not-yet": _not_finished,
                "replay": replaying.replay,
                "more-time": _time_after_all,
            },
        ),
        Moves(
            "pads",
            {"pads-up": answers.show_card, "players": answers.got_it},
            lambda it: not answers.waiting(it),
        ),
    ),
    Speech.GUESS,
    answers.overhear,
    prompt=answers.call,
    awaits=answers.awaits,
    help=answers.help_,
    refusal="listen-up.not_now_answering",
    reseated=ListenUp.go_on,
    nudges=lambda _: True,
    keep_voice=True,
)
HOLDING_UP = replace(ANSWERING, speech=Speech.NOTHING)  # quick scoring, until the pads are up
REVEALED = replace(
    HOLDING_UP,
    groups=(
        *_ANY_TIME,
        Moves("several", dict.fromkeys(("players", "all-but", "everyone", "nobody"), answers.got_it)),
    ),
    overhear=None,
    insists=True,
)
OVER = Phase(
    (*_BETWEEN_TURNS, ending.OVER),
    enter=ending.announce_winners,
    prompt=saying("host.play_again"),
    refusal="host.game_is_over",
    help=_help,
)


def phase(game: ListenUp) -> Phase:
    if game.state.phase is not Stage.ANSWERING:
        return {Stage.READY: READY, Stage.DESCRIBING: DESCRIBING, Stage.OVER: OVER}[game.state.phase]
    if game.state.revealed:
        return REVEALED
    return HOLDING_UP if answers.is_quick(game) and not answers.waiting(game) else ANSWERING
