"""A round of Draw the Line, phase by phase, with the moves that are legal in each."""

from dataclasses import replace

from voicehost.conversation import ending, timer
from voicehost.conversation.flows import Asking, Dismiss, Flow, awaiting, nothing, say, saying
from voicehost.conversation.structure import Moves, Phase
from voicehost.core.clock import Began, Clocked, NotYet
from voicehost.core.inputs import Tick
from voicehost.core.meanings import Command, FreeSpeech, Speech
from voicehost.core.outputs import Cue, Earcon
from voicehost.games.draw_the_line import (
    dealing,
    disputes,
    ears,
    guesser,
    guesses,
    icons,
    prompts,
    results,
    seats,
    sketcher,
)
from voicehost.games.draw_the_line.dictation import dictate
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.language.understanding.reading import number_and_guess


def _start(game: DrawTheLine, _: Command) -> Flow:
    if not game.state.word.dealt:
        yield from dealing.deal(game)
    yield Dismiss()
    if not (yield from ears.hand_over_earpiece(game)):
        return
    yield from game.record(Began(game.table.house.round_timer or None))
    yield say("draw-the-line.penalties")
    yield from timer.start(game.left)
    yield say(
        "draw-the-line.go_own" if game.own_microphones else "draw-the-line.go", team=game.state.playing[0]
    )
    game.turn, game.called_at = game.state.round, None
    yield from icons.call_turn(game)
    yield awaiting("race")
    yield from prompts.start(game)


def _hurry(game: DrawTheLine, command: Command) -> Flow:
    """Set-up's "just start" may come late, and must not start Sketchers who have no word."""
    yield from _start(game, command) if game.state.word.seen or game.card is None else game.prompt()


def _started_already(game: DrawTheLine, command: Command) -> Flow:
    """Said together, it is often heard twice."""
    yield from _carry_on(game) if command.addressed else [Cue(Earcon.HEARD, at_once=True)]


def _dictate(game: DrawTheLine, _: Command) -> Flow:
    yield from dictate()
    yield from game.prompt()


def _carry_on(_: DrawTheLine) -> Flow:
    yield say("draw-the-line.carry_on")
    yield awaiting("race")


def _not_yet(game: DrawTheLine, _: Command) -> Flow:
    if not game.state.word.misses:
        yield from game.record(NotYet())
        game.forget_race()
        yield from (Dismiss(), say("draw-the-line.not_yet"), awaiting("ready"))


def _overhear(game: DrawTheLine, speech: FreeSpeech) -> Asking[bool]:
    if speech.heard.text not in game.things and (both := number_and_guess(speech.heard)):
        followed = yield from icons.overhear(game, both[0])
        return (yield from guesses.overhear(game, FreeSpeech(both[1]))) or followed
    return (yield from icons.overhear(game, speech.heard)) or (yield from guesses.overhear(game, speech))


def _tick(game: DrawTheLine, tick: Tick) -> Flow:
    game.speech_since = tick.speech_since
    yield from guesses.settle(game)
    if game.racing:
        yield from icons.tick(game)


def _time_up(game: DrawTheLine) -> Flow:
    if not game.pending:
        yield say("host.time_up")
        yield from results.close(game, None)


def _timer_changed(game: DrawTheLine) -> Flow:
    if game.left is not None and not game.table.house.round_timer:
        yield from game.record(Clocked(None))


def _say_turn(game: DrawTheLine, _: Command) -> Flow:
    yield from [say("host.game_is_over")] if game.state.over else dealing.say_round(game, in_full=True)
    if game.racing:
        yield from icons.call_turn(game)


def _help(game: DrawTheLine) -> Flow:
    state = game.state
    yield say(f"draw-the-line.help_{state.phase}", team=state.teams[0].name)
    if not state.over and game.by_ear(game.sketchers):
        yield say(f"by-ear.help_sketcher_{state.phase}")
    if not state.over and game.by_ear(game.guessers):
        yield say(f"by-ear.help_guesser_{state.phase}")


_ALWAYS = Moves(
    "always",
    {
        "score": DrawTheLine.say_scores,
        "time-left": DrawTheLine.say_time,
        "whose-turn": _say_turn,
        "undo": disputes.undo,
    },
    standing=True,
)
_ANY_TIME = (
    _ALWAYS,
    disputes.DISPUTES,
    seats.SEATS,
    seats.ORDER,
    seats.TEAMS,
    ending.EVENING,
    ending.CUTTING_SHORT,
    results.OVERRULING,
)
_BETWEEN_ROUNDS = (*_ANY_TIME, ending.KEEPING)

PREPARING = Phase(
    (
        *_BETWEEN_ROUNDS,
        Moves(
            "preparing",
            {
                "my-card": dealing.my_word,
                "new-card": dealing.new_word,
                "start": _start,
                "hurry": _hurry,
                "dictate": _dictate,
                "too-early": saying("draw-the-line.too_early"),
            },
        ),
        guesser.PAD_BY_EAR,
        sketcher.SKETCHING,
    ),
    refusal="draw-the-line.not_now_preparing",
    enter=dealing.prepare,
    prompt=dealing.invite,
    awaits=lambda _: ("ready", None),
    help=_help,
    reseated=lambda game: nothing() if game.state.word.seen else game.go_on(),
    opening=("my-card", "start"),
)
EXPLORING = replace(PREPARING, speech=Speech.RACE)  # a Guesser by ear asks after icons
RACING = Phase(
    (
        *_ANY_TIME,
        Moves(
            "race",
            {
                **guesses.MOVES,
                **icons.MOVES,
                **results.MOVES,
                "my-card": dealing.my_word,
                "start": _started_already,
                "not-yet": _not_yet,
                "more-time": DrawTheLine.extend,
            },
        ),
        guesser.PAD_BY_EAR,
        prompts.PROMPTED,
    ),
    Speech.RACE,
    _overhear,
    prompt=_carry_on,
    awaits=lambda _: ("race", None),
    help=_help,
    refusal="draw-the-line.not_now_racing",
    tick=_tick,
    time_up=_time_up,
    reseated=_timer_changed,
    fixed=lambda game: ("advanced",) if game.table.house.advanced and game.state.word.copies else (),
    opening=("my-card", "start"),
)
OVER = Phase(
    (*_BETWEEN_ROUNDS, ending.OVER),
    enter=ending.announce_winners,
    prompt=saying("host.play_again"),
    refusal="host.game_is_over",
    help=_help,
)


def phase(game: DrawTheLine) -> Phase:
    if game.state.over or game.racing:
        return RACING if game.racing else OVER
    return EXPLORING if game.by_ear(game.guessers) else PREPARING
