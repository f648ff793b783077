"""A third game, which the product knows nothing of: the first to climb two rungs wins."""

from dataclasses import dataclass
from pathlib import Path

from voicehost.conversation import ending
from voicehost.conversation.flows import say, saying
from voicehost.conversation.game import Game
from voicehost.conversation.structure import GameSpec, Moves, Phase
from voicehost.core.grammar import ENGLISH, Language

LANGUAGE = Language("en", (*ENGLISH.folders, Path(__file__).parent / "grammars"))


@dataclass(frozen=True)
class Climbed:
    player: str


@dataclass(frozen=True)
class State:
    scores: dict

    @property
    def winners(self):
        return [name for name, rung in self.scores.items() if rung == 2]

    @property
    def over(self):
        return bool(self.winners)


def climb(game, command):
    yield from game.record(Climbed(command.player))
    yield say("toy.rung", name=command.player, rung=game.state.scores[command.player])
    yield from game.go_on()


CLIMBING = Phase((Moves("climbing", {"climb": climb}),), prompt=saying("toy.who"), opening=("climb",))
OVER = Phase((ending.OVER,), enter=ending.announce_winners)
LADDER = GameSpec(
    "toy",
    {"climbed": Climbed},
    start=lambda opened: State(dict.fromkeys(opened.table.names, 0)),
    apply=lambda state, fact: State(state.scores | {fact.player: state.scores[fact.player] + 1}),
    play=Game,
    phase=lambda game: OVER if game.state.over else CLIMBING,
    players=range(1, 5),
)
