"""A path made aloud that the table cannot follow: each private question gives a new code for its answer."""

from dataclasses import dataclass, field
from typing import Any

from voicehost.conversation.flows import Ask, Asking, Flow, one_of
from voicehost.core.card import Path
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Meaning, Speech
from voicehost.core.path import WAYS, drawn_to, stroked
from voicehost.games.draw_the_line.play import DrawTheLine
from voicehost.games.draw_the_line.sketch_edits import EDITS, change, edit, path_of, tell
from voicehost.language.understanding.reading import read_numbers

MOST_ADDED = 5  # so that no answer is in the teens, which are misheard


@dataclass(frozen=True)
class _Numbers:
    heard: Utterance
    values: list[int]


def _read(meaning: Meaning) -> Command | _Numbers | None:
    if isinstance(meaning, Command):
        return one_of(*EDITS, "undo", "again", "done")(meaning)
    # "Two ten" is two numbers here, and not icon 210.
    values = [it for n in read_numbers(meaning.heard) for it in (divmod(n, 100) if n > 100 else (n,))]
    return _Numbers(meaning.heard, values) if values else None


@dataclass
class Questions:
    game: DrawTheLine
    name: str
    taught: set[str] = field(default_factory=set)

    def draw(self) -> Flow:
        """Until the Sketcher is done."""
        game, name = self.game, self.name
        while True:
            path = path_of(game, name)
            reply, drawn = yield from (self._stroke(path) if path and path[-1] else self._start(path))
            if isinstance(reply, _Numbers) and drawn:
                yield from change(game, name, drawn, reply.heard)
            elif isinstance(reply, _Numbers):
                yield from tell(game, name, "by-ear.no_answer")
            elif reply is None or reply.name == "done":
                return
            elif reply.name != "again":
                yield from edit(game, name, reply)

    def _ask(self, key: str, /, **values: Any) -> Asking[Command | _Numbers | None]:
        """None if the question cannot reach the Sketcher."""
        game, name = self.game, self.name
        text = game.language.line(key, brief=key in self.taught or game.table.player(name).brief, **values)
        self.taught.add(key)
        if not (yield from game.secrets.tell(name, text)):
            return None
        reply: Command | _Numbers = yield Ask(
            None,
            "number",
            _read,
            ("keying",),
            Speech.NUMBER,
            name,
            (name,),
            passing=True,
            typed_in_private=True,
        )
        return reply

    def _start(self, path: Path) -> Asking[tuple[Command | _Numbers | None, Path | None]]:
        add = self.game.secrets.dice.randint(1, MOST_ADDED)
        reply = yield from self._ask("by-ear.ask_start", add=add)
        if not isinstance(reply, _Numbers) or len(reply.values) != 2:
            return reply, None
        column, row = (value - add - 1 for value in reply.values)
        return reply, drawn_to(path, (column, row))

    def _stroke(self, path: Path) -> Asking[tuple[Command | _Numbers | None, Path | None]]:
        dice = self.game.secrets.dice
        codes = dict(enumerate(dice.sample(list(WAYS), len(WAYS)), 1))
        reply = yield from self._ask("by-ear.ask_way", **{way: code for code, way in codes.items()})
        if not isinstance(reply, _Numbers) or not set(reply.values) <= set(codes):
            return reply, None
        ways = [codes[value] for value in reply.values]
        if len({abs(WAYS[way][0]) for way in ways}) < len(ways):  # a slant goes across, and up or down
            return reply, None
        add, said = dice.randint(1, MOST_ADDED), self.game.language.toml("say/geometry")["facings"]
        key = "by-ear.ask_slant" if ways[1:] else "by-ear.ask_far"
        reply = yield from self._ask(key, first=said[ways[0]], second=said[ways[-1]], add=add)
        if not isinstance(reply, _Numbers) or len(reply.values) > len(ways) or min(reply.values) <= add:
            return reply, None
        counts = [value - add for value in reply.values] * 2  # one number will do for an even slant
        return reply, stroked(path, *zip(ways, counts, strict=False))
