"""The end of any game, and what may come after it."""

from collections import Counter
from typing import Any

from voicehost.conversation import lobby, seating
from voicehost.conversation.commands import goodbye
from voicehost.conversation.flows import (
    Flow,
    Line,
    Prompt,
    agreed,
    confirm,
    event,
    is_certain,
    say,
)
from voicehost.conversation.game import Game
from voicehost.conversation.opening import open_game
from voicehost.conversation.released_set_up import reply_in, says_yes, take_replies
from voicehost.conversation.structure import Moves
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.seats import Ended, LastRound
from voicehost.core.text import normal


def _say_winners(game: Game[Any]) -> Flow:
    winners = game.state.winners
    yield say("host.winners", names=winners, count=len(winners))
    yield say("host.final_scores", scores=game.tally(game.state.scores))


def announce_winners(game: Game[Any]) -> Flow:
    yield Cue(Earcon.FANFARE)
    yield from _say_winners(game)
    yield event("game_over", winners=list(game.state.winners))
    if len(game.evening.winners) > 1:
        yield from _tally(game)
    yield say("host.play_again")


def _results(game: Game[Any]) -> list[tuple[str, ...]]:
    """A game whose ending was undone has no result."""
    evening = game.evening
    return [it for number, it in evening.winners.items() if game.state.over or number != evening.games_opened]


def _tally(game: Game[Any], *_: object) -> Flow:
    if wins := Counter(name for winners in _results(game) for name in winners):
        yield say("host.tally", wins=game.tally(wins))
    else:
        yield say("host.no_winner_yet")
        yield from game.say_scores()


def _who_won(game: Game[Any], _: Command) -> Flow:
    if game.state.over and game.evening.games_opened in game.evening.winners:
        yield from _say_winners(game)
        return
    results = _results(game)
    yield say("host.won_the_last", names=results[-1]) if results else say("host.no_winner_yet")
    yield from game.say_scores()


def _last_card(game: Game[Any], _: Command) -> Flow:
    revealed = game.evening.revealed
    yield say("host.last_card", answer=revealed[-1]) if revealed else say("host.no_last_card")
    if card := next((it for it in game.cards if it.answer in revealed[-1:]), None):
        yield from game.exhibit(card)


def _start_again(game: Game[Any], command: Command) -> Flow:
    """No undo brings a game back, and "can I start again?" may be about a drawing."""
    check = agreed if command.in_own_words else confirm
    if (game.state.over and command.sure) or (yield from check(command, say("host.confirm_start_again"))):
        yield from open_game(game.evening, game.table)


def _switch_game(game: Game[Any], command: Command) -> Flow:
    ids, playing = game.evening.world.games.ids, game.table.game
    other = command.slots.get("game") or ids[(ids.index(playing) + 1) % len(ids)]
    if other == playing and not game.state.over:
        yield say("host.playing_that", game=say(f"{playing}.name"))
        return
    question = say("host.confirm_switch", game=say(f"{other}.name"))
    if (game.state.over and command.sure) or (yield from confirm(command, question)):
        yield say("setup.chosen", game=say(f"{other}.name"))
        yield from lobby.enter(game.evening, other, game.table)


def _other_game(game: Game[Any], command: Command) -> Flow:
    """The first release went on to ask which game, and whether with the same players."""
    evening = game.evening
    yield from _switch_game(game, command)
    if evening.activity is not game and evening.seated and not command.in_own_words:
        wanted = (yield from reply_in(evening, "choose-game")).slots["game"]
        yield from [Prompt()] if wanted == evening.table.game else lobby.enter(evening, wanted, evening.table)
        if (yield from says_yes(evening)):
            yield from take_replies(evening, by_ear=False)
        else:
            yield from lobby.enter(evening, wanted)


def finish(game: Game[Any]) -> Flow:
    yield from game.record(Ended())
    yield from game.go_on()


def offer_to_finish(game: Game[Any], why: Line, change: seating.Change) -> Flow:
    """For a table that would be too small."""
    yield why
    if game.unfinished:
        yield say("seats.offer_another", names=change.leaving)
        request, stays = seating.awaiting_another(change), seating.as_it_was(change)
        if (yield from agreed(request, say("host.confirm_finish"), stays)):
            yield from finish(game)


def _finish(game: Game[Any], command: Command) -> Flow:
    if (yield from confirm(command, say("host.confirm_finish"))) and not game.state.over:
        yield from finish(game)
        if is_certain(command):  # whoever expected to be asked, and types yes, wants no rematch
            yield from reply_in(game.evening, "agreeing")
            yield Prompt()


def _last_round(game: Game[Any], command: Command) -> Flow:
    if (yield from confirm(command, say("host.confirm_last_round"))) and not game.state.over:
        yield from game.record(LastRound())
        yield say("host.last_round")


def _keep_answer(game: Game[Any], _: Command) -> Flow:
    if game.accepted is None:
        yield say("host.nothing_to_keep")
        return
    answer, said = game.accepted
    synonyms = game.evening.preferences.synonyms
    kept = tuple(dict.fromkeys((*synonyms.get(normal(answer), ()), said)))
    yield game.evening.remember(synonyms={**synonyms, normal(answer): kept})
    yield say("host.kept", said=said, answer=answer)


def _done(game: Game[Any], command: Command) -> Flow:
    """Talk after a game can sound like a goodbye, and a goodbye cannot be undone."""
    overheard = command.heard.spoken and command.in_own_words and not command.addressed
    if not overheard or (yield from agreed(command, say("host.confirm_quit"))):
        yield from goodbye(game)


KEEPING = Moves("amend-deck", {"keep-answer": _keep_answer})
EVENING = Moves(
    "evening",
    {
        "who-won": _who_won,
        "tally": _tally,
        "last-card": _last_card,
        "start-again": _start_again,
        "switch-game": _switch_game,
    },
    standing=True,
)
# For a game that has the facts Ended and LastRound.
CUTTING_SHORT = Moves(
    "cutting-short",
    {"finish-game": _finish, "last-round": _last_round},
    when=lambda game: not game.state.over,
    standing=True,
)
OVER = Moves(
    "over",
    {
        "play-again": lambda game, _: open_game(game.evening, game.table),
        "other-game": _other_game,
        "game": _switch_game,
        "done": _done,
        "who-won": _who_won,
    },
)
