"""An artist hears the leader's words again, at no cost: the last, or any before them."""

from voicehost.conversation.flows import Flow, say
from voicehost.conversation.structure import Moves
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command
from voicehost.core.outputs import Replay
from voicehost.core.text import UNKNOWN
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Stage

BREATH = 1.5  # seconds; utterances closer than this are one instruction
LONGEST_INSTRUCTION = 15.0


def _instructions(game: ListenUp) -> list[list[Utterance]]:
    instructions: list[list[Utterance]] = []
    for heard in game.last_words:
        last = instructions[-1] if instructions and heard.spoken else []
        if last and heard.start - last[-1].end < BREATH and heard.end - last[0].start < LONGEST_INSTRUCTION:
            last.append(heard)
        else:
            instructions.append([heard])
    return instructions


def _play(game: ListenUp, words: list[Utterance], edge: str | None = None) -> Flow:
    for heard in words:
        yield Replay(heard.start, heard.end, heard.text.replace(UNKNOWN, "").strip())
    if edge or not words:
        yield say(edge if words and edge else "listen-up.nothing_to_replay")
    if game.state.phase is Stage.ANSWERING:
        yield from game.prompt()


def move_by(game: ListenUp, by: int) -> Flow:
    instructions = _instructions(game)
    if not instructions:
        return (yield from _play(game, []))
    newest = len(instructions) - 1
    wanted = (newest if game.replayed is None else game.replayed) + by
    place = min(max(wanted, 0), newest)
    game.replayed = place if place < newest else None
    edge = "by-ear.nothing_earlier" if wanted < 0 else "by-ear.nothing_later" if wanted > newest else None
    yield from _play(game, instructions[place], edge)


def replay(game: ListenUp, _: Command) -> Flow:
    game.replayed = None
    yield from move_by(game, 0)


REPLAYING = Moves(
    "replaying",
    {
        "replay-earlier": lambda game, _: move_by(game, -1),
        "replay-later": lambda game, _: move_by(game, 1),
        "replay-all": lambda game, _: _play(game, game.last_words),
    },
    when=lambda game: any(player.by_ear for player in game.table.players),
)
