"""The end of any game, and what may come after it."""

from typing import Any

from voicehost.conversation import lobby
from voicehost.conversation.commands import goodbye
from voicehost.conversation.flows import Flow, event, say
from voicehost.conversation.game import Game
from voicehost.conversation.opening import open_game
from voicehost.conversation.structure import Moves
from voicehost.core.meanings import Command
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.text import normal


def announce_winners(game: Game[Any]) -> Flow:
    winners = game.state.winners
    yield Cue(Earcon.FANFARE)
    yield say("host.winners", names=winners, count=len(winners))
    yield say("host.final_scores", scores=game.tally(game.state.scores))
    yield event("game_over", winners=list(winners))
    yield say("host.play_again")


def _keep_answer(game: Game[Any], _: Command) -> Flow:
    if game.accepted is None:
        yield say("host.nothing_to_keep")
        return
    answer, said = game.accepted
    synonyms = game.evening.preferences.synonyms
    kept = tuple(dict.fromkeys((*synonyms.get(normal(answer), ()), said)))
    yield game.evening.remember(synonyms={**synonyms, normal(answer): kept})
    yield say("host.kept", said=said, answer=answer)


KEEPING = Moves("amend-deck", {"keep-answer": _keep_answer})
OVER = Moves(
    "over",
    {
        "play-again": lambda game, _: open_game(game.evening, game.table),
        "other-game": lambda game, _: lobby.enter(game.evening),
        "done": goodbye,
    },
)
