"""The host as leader or Sketcher: for one or two players, and for a newcomer's practice turn."""

from dataclasses import replace
from functools import partial

from voicehost.conversation import ending, seating
from voicehost.conversation.clarifying import TRIES, clear_up, is_aside
from voicehost.conversation.flows import Asking, Flow, awaiting, say, saying
from voicehost.conversation.structure import Awaited, Moves, Phase
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, FreeSpeech, Speech
from voicehost.core.outputs import Cue, Earcon, Say
from voicehost.core.pad import numbered, pad
from voicehost.core.seats import as_one
from voicehost.games.host_led import asking, rules
from voicehost.games.host_led.play import Led
from voicehost.language.understanding.reading import Ruling, Verdict, read_guess
from voicehost.language.words.matching import has_lead_in, is_thing, match
from voicehost.language.words.numbers import number


def _deal(game: Led) -> Flow:
    game.calling, game.unclear = False, []
    yield from game.record(game.state.pile.deal(range(len(game.cards))))
    if game.saved:
        yield say("led.card", number=game.state.shown + 1)
    yield Say(game.style.opening(game.card))
    yield from _step_to(game, 1)


def _awaits(game: Led) -> Awaited:
    name = game.state.waiting[0]
    return ("answer", name) if game.calling else ("step", name if game.alone and game.state.tries else None)


def _step_to(game: Led, step: int) -> Flow:
    given = game.steps
    if step <= len(given):
        yield from game.record(rules.Stepped(step))
        text, strokes = given[step - 1]
        traced = any(player.by_ear and not player.brief for player in game.table.players)
        yield from asking.tell((text, strokes if traced else ()))
    if step == len(given):
        yield say("led.finished")
    if step >= len(given):
        return (yield from _call(game))
    game.calling = False
    yield say("led.say_next")
    yield awaiting(*_awaits(game))


def _back(game: Led, _: Command) -> Flow:
    yield from _step_to(game, max(min(game.state.step, len(game.steps)) - 1, 1))


def _restyle(game: Led, command: Command) -> Flow:
    exact, finished = command.name == "exact", game.state.furthest >= len(game.steps)
    yield from game.record(rules.Restyled(exact, len(game.styled(exact).steps(game.card)) if finished else 0))
    yield Say(game.style.opening(game.card))
    yield from _step_to(game, 1)


def _again(game: Led, command: Command) -> Flow:
    given = [called for called, _ in numbered(game.card.path)][: game.state.step]
    wanted = number(command.slots.get("number", ""))
    if not game.style.freehand and wanted in given:
        yield Say(game.steps[given.index(wanted)][0])
    else:
        yield from _step_to(game, game.state.step)


def _call(game: Led, *_: object) -> Flow:
    game.calling = True
    yield say("led.what_is_it" if game.alone else "listen-up.call", name=game.state.waiting[0])
    yield awaiting(*_awaits(game))


def _overhear(game: Led, speech: FreeSpeech) -> Asking[bool]:
    heard, found = speech.heard, match(speech.heard.text, game.card)
    clear = is_thing(heard.text) or has_lead_in(heard.text) or found.correct or found.passed
    icon = not (game.style.freehand or found.correct) and pad().named(heard.text)
    if icon or is_aside(speech, game.card) or not (game.calling or clear):
        return False
    if game.alone or game.calling or heard.speaker:
        yield from _guess(game, heard.speaker or game.state.waiting[0], heard)
    else:
        yield from _call(game)
    return True


def _guess(game: Led, name: str | None, heard: Utterance) -> Flow:
    name = game.state.players[0] if game.alone else name
    ruling = read_guess(
        heard, game.card, game.things, lookalikes=not game.style.freehand, earlier=game.unclear
    )
    yield from _rule(game, name, heard, ruling)


def _pass(game: Led, command: Command) -> Flow:
    name = game.state.players[0] if game.alone else command.answerer
    if name or game.calling:
        yield from _rule(game, name or game.state.waiting[0], command.heard, Ruling(Verdict.PASSED))
    else:
        yield from _call(game)


def _rule(game: Led, name: str | None, heard: Utterance, ruling: Ruling) -> Flow:
    if name not in game.state.waiting or name is None or ruling.verdict is Verdict.NOTHING:
        return
    if ruling.verdict is Verdict.AGAIN or heard.over_host:
        return (yield from _ask_again(game, name, heard))
    points = rules.points(game.state, len(game.steps)) if ruling.verdict is Verdict.CORRECT else 0
    game.unclear = []
    yield from game.record(rules.Tried(name, ruling.said, points))
    if not game.state.waiting:
        yield from _show(game)
    elif game.alone:
        yield Cue(Earcon.WRONG)
        yield say("led.wrong", said=ruling.said, count=rules.TRIES - len(game.state.tries))
        if game.card.hint:
            yield say("draw-the-line.hint", hint=game.card.hint)
        yield awaiting(*_awaits(game))
    else:
        key = "sealed" if heard.source.private else "echo" if ruling.said else "echo_pass"
        yield say(f"listen-up.{key}", name=name, said=ruling.said)
        yield from _call(game)


def _ask_again(game: Led, name: str, heard: Utterance) -> Flow:
    game.unclear.append(heard)
    game.calling = True
    if len(game.unclear) < TRIES:
        yield say("led.again")
        yield awaiting("answer", name)
    else:
        word = yield from clear_up(heard, name, say("led.spell"), name)
        yield from _guess(game, name, word) if isinstance(word, Utterance) else _call(game)


def _show(game: Led) -> Flow:
    card, last = game.card, {it.player: it for it in game.state.tries}
    yield Cue(Earcon.RIGHT if any(it.points for it in last.values()) else Earcon.WRONG)
    yield from game.reveal(card)
    for tried in last.values():
        verdict = "right" if tried.points else "wrong" if tried.said else "passed"
        yield say(
            f"listen-up.{verdict}" if game.saved else f"led.practice_{verdict}",
            name=tried.player,
            said=tried.said,
        )
    if game.style.freehand and game.saved and any(player.by_ear for player in game.table.players):
        yield from game.trace(card, () if game.state.exact else card.steps)
    yield from game.record(rules.Shown())
    if game.saved:
        yield from game.say_points(game.state.last_points or {})
    yield from game.go_on()


def _overrule(points: int, game: Led, command: Command) -> Flow:
    name, last = command.player or (game.state.players[0] if game.alone else ""), game.state.last_points
    if last is None or name not in last or bool(last[name]) == bool(points):
        yield say("host.no_change")
        return
    yield from game.record(rules.Corrected(name, points))
    yield from game.say_points({name: points - last[name]})
    if game.state.over:
        yield from game.finish()


def _reseat(game: Led, change: seating.Change) -> Flow:
    yield from game.record(*as_one(change.facts))
    yield from seating.announce(change)
    if game.state.over:
        return
    if not game.state.waiting:
        yield from _show(game)
    elif game.calling:
        yield from _call(game)


def _objection(game: Led, change: seating.Change) -> Flow | None:
    count = len(game.state.players) + len(change.joining) - len(change.leaving)
    if change.renaming and change.renaming.new in game.state.kept:
        return game.tell(say("seats.name_kept", name=change.renaming.new))
    if count > rules.MOST_PLAYERS:
        return game.tell(say("setup.too_many", most=rules.MOST_PLAYERS))
    return None if count else ending.offer_to_finish(game, say("led.last_player"), change)


def _undo(game: Led, _: Command) -> Flow:
    if game.state.before:
        yield from map(seating.undone, reversed(game.state.before[0]))
        was_over = game.state.over
        yield from game.record(rules.Unseated())
        if was_over or game.calling:
            yield from game.prompt()
    elif game.state.tries:
        yield say("listen-up.withdrawn", name=game.state.tries[-1].player)
        yield from game.record(rules.Untried())
        yield from game.prompt()
    else:
        yield say("led.undo_by_overruling")


def _say_turn(game: Led, _: Command) -> Flow:
    yield say("led.whose_turn", number=min(game.state.shown + 1, game.state.cards), count=game.state.cards)


def _not_in_practice(group: Moves) -> Moves:
    return replace(group, when=lambda game: game.saved and group.when(game))


_AT_ANY_TIME = (
    *map(_not_in_practice, (seating.moves(_reseat, _objection), ending.EVENING, ending.CUTTING_SHORT)),
    Moves("always", {"score": Led.say_scores, "whose-turn": _say_turn, "undo": _undo}, standing=True),
    Moves("led-amending", {"accept": partial(_overrule, rules.LATE_POINTS), "reject": partial(_overrule, 0)}),
)
LEADING = Phase(
    (
        *_AT_ANY_TIME,
        *asking.groups(_restyle, _again, _back),
        Moves(
            "step-by-step",
            {
                "next": lambda game, _: _step_to(game, game.state.step + 1),
                "back": _back,
                "again": _again,
                "enough": _call,
            },
        ),
        Moves(
            "led",
            {
                "again": _again,
                "enough": _call,
                "so-far": asking.so_far,
                "hint": asking.hint,
                "passes": _pass,
                "answer": lambda game, command: _guess(game, command.answerer, command.words),
            },
        ),
    ),
    Speech.GUESS,
    _overhear,
    enter=_deal,
    prompt=lambda game: _call(game) if game.calling else _step_to(game, game.state.step),
    awaits=_awaits,
    help=lambda game: saying(f"led.help_{game.spec.id}")(),
    nudges=lambda game: game.calling,
)
OVER = Phase(
    (*_AT_ANY_TIME, ending.OVER),
    enter=lambda game: game.finish(),
    prompt=saying("host.play_again"),
    help=saying("host.play_again"),
)


def phase(game: Led) -> Phase:
    return OVER if game.state.over else LEADING
