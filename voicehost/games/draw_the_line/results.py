"""Announces and amends Xs and rounds."""

from collections.abc import Sequence
from functools import partial

from voicehost.conversation.flows import Asking, Flow, agreed, confirm, say
from voicehost.conversation.structure import Move, Moves
from voicehost.conversation.undoing import reversibly
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.seats import as_one
from voicehost.games.draw_the_line import rules
from voicehost.games.draw_the_line.guesser import trace_reveal
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.progress import corners_used
from voicehost.games.draw_the_line.rules import Decided, Forgiven, TurnTaken


def right(game: DrawTheLine, team: str, said: str) -> Flow:
    yield Cue(Earcon.RIGHT)
    yield say("draw-the-line.right" if said else "draw-the-line.accepted", team=team, said=said)
    yield from close(game, team)


def wrong(game: DrawTheLine, team: str, said: str) -> Flow:
    yield from game.record(rules.Missed(team, said))
    yield game.round_event()
    yield Cue(Earcon.WRONG)
    yield say("draw-the-line.wrong" if said else "draw-the-line.wrong_unheard", team=team, said=said)
    yield say("draw-the-line.xs", count=game.state.errors[team])
    if not game.state.standing:
        return (yield from close(game, None))
    if team not in game.state.standing:
        yield say("draw-the-line.benched", team=team)
    if game.card and game.card.hint and len(game.state.word.misses) > 1:
        yield say("draw-the-line.hint_again", hint=game.card.hint)
    else:
        yield from _hint(game)


def _hint(game: DrawTheLine, *_: object) -> Flow:
    if not game.state.word.misses:
        yield say("draw-the-line.no_hint_yet")
    elif game.card is None:
        yield say("draw-the-line.read_hint")
    elif game.card.hint:
        yield say("draw-the-line.hint", hint=game.card.hint)


def close(game: DrawTheLine, winner: str | None) -> Flow:
    if game.card:
        yield from game.reveal(game.card)
        yield from trace_reveal(game, game.card)
    yield say("draw-the-line.show_pads")
    for fact in rules.close(game.state, winner, corners_used(game, game.state.playing[0])):
        yield from game.record(fact)
        if isinstance(fact, TurnTaken):
            key = "draw-the-line.no_icons" if fact.icons is None else "draw-the-line.icons_used"
            yield say(key, team=fact.team, count=fact.icons)
        elif isinstance(fact, Decided):
            yield from _announce(game, fact)
    yield from game.go_on()


def _announce(game: DrawTheLine, result: Decided) -> Flow:
    yield say("draw-the-line.won" if result.winner else "draw-the-line.nobody_won", team=result.winner)
    if result.winner and not game.state.over:
        yield from game.say_scores()
        wins = game.state.scores[result.winner]
        rivals = max(score for team, score in game.state.scores.items() if team != result.winner)
        if wins == rivals == rules.PAGES - 1:
            yield say("draw-the-line.level", team=result.winner)
        elif wins == rules.PAGES - 1:
            yield say("draw-the-line.match_point", team=result.winner)


def replay(game: DrawTheLine, reason: str) -> Flow:
    yield say(f"draw-the-line.{reason}")
    if game.card:
        yield from game.reveal(game.card)
    yield from game.record(rules.Replayed())
    yield from game.go_on()


def _give_up(game: DrawTheLine, command: Command) -> Flow:
    if (yield from confirm(command, say("draw-the-line.confirm_give_up"))) and game.racing:
        yield from close(game, None)


def _spoiled(game: DrawTheLine, command: Command) -> Flow:
    if (yield from confirm(command, say("draw-the-line.confirm_spoiled"))) and game.racing:
        yield from replay(game, "spoiled")


def _may_overrule(game: DrawTheLine, command: Command, key: str, team: str) -> Asking[bool]:
    """Only those who knew the word can judge a guess (D10)."""
    state, speaker = game.state, command.heard.speaker
    judges = (state.word if game.racing else state.previous).knowers
    if speaker in game.table.names and speaker not in judges:
        yield say("draw-the-line.sketchers_rule")
        return False
    return (yield from confirm(command, say(key, team=team))) and game.state.round == state.round


def _named_team(game: DrawTheLine, command: Command) -> str | None:
    return game.team_of(command) if {"name", "team"} & command.slots.keys() else None


def _accept(game: DrawTheLine, command: Command) -> Flow:
    state, result = game.state, game.state.amendable
    if not game.racing and result is None:
        yield say("draw-the-line.nothing_to_overrule")
        return
    word = state.word if game.racing else state.previous
    named, own = _named_team(game, command), game.team_of(command.heard)
    misses = [miss for miss in word.misses if named in (None, miss.team)]
    miss = next((it for it in reversed(misses) if it.team == own), misses[-1] if misses else None)
    team = named or (miss.team if miss else None)
    if team is None or (game.racing and team not in state.playing):
        yield say("draw-the-line.accept_whose", team=state.playing[0])
    elif result and result.winner == team:
        yield say("host.no_change")
    elif (yield from _may_overrule(game, command, "draw-the-line.confirm_accept", team)):
        yield Cue(Earcon.RIGHT)
        yield say("draw-the-line.accepted", team=team)
        yield from game.accept(game.card_at(word.card), miss.said if miss else "")
        yield from amend(game, Decided(result.round, result.card, team)) if result else close(game, team)


def _reject(game: DrawTheLine, command: Command) -> Flow:
    result, named = game.state.amendable, _named_team(game, command)
    if result is None or result.winner is None or named not in (None, result.winner):
        yield say("draw-the-line.nothing_to_overrule")
    elif (yield from _may_overrule(game, command, "draw-the-line.confirm_reject", result.winner)):
        game.accepted = None
        yield from amend(game, Decided(result.round, result.card, None))


def amend(game: DrawTheLine, result: Decided) -> Flow:
    yield from game.record(result)
    yield from _announce(game, result)
    yield from game.go_on()


def _said_first(game: DrawTheLine, command: Command) -> Flow:
    """The host goes by who began to speak, but the table may know better."""
    result = game.state.amendable
    if result is None or result.winner is None:
        yield say("draw-the-line.nobody_first" if game.racing else "draw-the-line.nothing_to_overrule")
        return
    others = [team for team in game.state.scores if team != result.winner]
    team = own if (own := game.team_of(command)) in others else others[0] if len(others) == 1 else None
    if team is None:
        yield say("draw-the-line.accept_whose", team=others[0])
        return
    question = say("draw-the-line.confirm_first", winner=result.winner, team=team)
    if (yield from agreed(command, question)) and game.state.amendable == result:
        yield from amend(game, Decided(result.round, result.card, team))


def _not_guesses(game: DrawTheLine, command: Command) -> Flow:
    misses = game.state.word.misses
    team = game.team_of(command) or (misses[-1].team if misses else "")
    if not (game.racing and game.state.errors.get(team)):
        yield say("draw-the-line.no_x")
        return
    count = game.state.errors[team] if "several" in command.slots else 1
    if (yield from confirm(command, say("draw-the-line.confirm_forgive", team=team, count=count))):
        wrong = [it for it in game.state.word.misses if it.team == team][-count:]

        def recount(facts: Sequence[rules.Fact], key: str) -> Flow:
            yield from game.record(*facts)
            yield game.round_event()
            yield say(f"draw-the-line.{key}", team=team, count=game.state.errors.get(team, 0))

        forgive, restore = (
            partial(recount, [Forgiven(team)] * len(wrong), "forgiven"),
            partial(recount, wrong, "xs"),
        )
        yield from reversibly(game, say("draw-the-line.pardon", team=team), forgive, restore)


def _points(sign: int, game: DrawTheLine, command: Command) -> Flow:
    team = game.team_of(command)
    points = game.points_asked(command, sign, [team] if team else [])
    giver = command.slots.get("giver")
    giver = game.state.team_of(giver) if giver and giver in game.table.names else giver
    if team and "total" in command.slots and not points:
        yield from game.say_scores()
    elif team is None or not 0 < abs(points) <= rules.PAGES:
        yield say("draw-the-line.award_how", most=rules.PAGES, team=game.state.teams[0].name)
    elif giver == team:
        yield say("host.no_change")
    elif (yield from game.confirm_points(command, points, team, giver)):
        before = game.state
        changes = {giver: -points, team: points} if giver else {team: points}
        for fact in as_one(rules.Awarded(*it) for it in changes.items()):
            yield from game.record(fact)
        yield from game.say_points(changes)
        yield from game.go_on() if game.state.over or before.over else [game.round_event()]


MOVES: dict[str, Move] = {"hint": _hint, "give-up": _give_up, "spoiled": _spoiled}
OVERRULING = Moves(
    "overruling",
    {
        "accept": _accept,
        "reject": _reject,
        "said-first": _said_first,
        "not-guesses": _not_guesses,
        "give-point": partial(_points, 1),
        "take-point": partial(_points, -1),
    },
)
