"""The games that the host leads, and the practice turn: everyone draws, or joins icons, and answers."""

from dataclasses import replace

from voicehost.conversation import pad_pages as pads
from voicehost.conversation.pages import Props, Scene, ending, face, stage
from voicehost.core.card import Card
from voicehost.core.grammar import line
from voicehost.core.inputs import Action, Touched
from voicehost.core.pad import numbered
from voicehost.core.table import LISTEN_UP
from voicehost.games.host_led.leading import Led, steps_of
from voicehost.phones.kept import Sheet
from voicehost.phones.log import View

PAGE = 1


class LedScene(Scene):
    def __init__(self, props: Props, game: Led) -> None:
        super().__init__(props)
        self.game = game
        self.state = game.state
        self._freehand = game.game == LISTEN_UP

    def _key(self, shown: int) -> str:
        return f"{self.props.keeper.kept.games}/{shown if self.game.saved else 'practice'}"

    @property
    def key(self) -> str:
        return self._key(self.state.shown)

    @property
    def between_cards(self) -> bool:
        return self.state.step <= 1

    def _sheet(self, name: str, shown: int) -> Sheet:
        return self.props.keeper.sheet(name, self._key(shown))

    def _answered(self, name: str) -> bool:
        return len(self.state.players) > 1 and any(it.player == name for it in self.state.tries)

    @property
    def _card(self) -> Card:
        return self.game.cards[self.state.card or 0]

    def _stage(self, key: str) -> View:
        """Under the heading stands the step that the host has just said aloud."""
        step = steps_of(self.game.game, self._card)[max(self.state.step, 1) - 1][0]
        return stage(key, step=step) | {"loud": True}

    def public(self) -> View:
        state = self.state
        if not self.game.saved:
            return super().public() | {"stage": self._stage("practice")}
        return (ending(state.winners) if state.over else {"stage": self._stage(f"led_{self.game.game}")}) | {
            "progress": line(
                "phones.card_number", number=min(state.shown + 1, state.cards), count=state.cards
            ),
            "board": [
                self.row(name, score=score, badge="answered" if self._answered(name) else None)
                for name, score in state.scores.items()
            ],
            "reveal": self._reveal() if state.shown and (state.over or self.between_cards) else None,
        }

    def _reveal(self) -> View:
        state = self.state
        card = self.game.cards[state.pile.used[state.shown - 1]]
        works: list[View] = []
        for name in state.players:
            sheet = self._sheet(name, state.shown - 1)
            right = bool((state.last_points or {}).get(name))
            work = {"name": name, "colour": self.colour(name), "strokes": sheet.strokes, "right": right}
            if sheet.calls:
                work |= {"pad": pads.shown(PAGE, sheet.calls), "shapes": pads.in_shapes(sheet.calls)}
            works.append(work)
        if self._freehand:
            return {"card": face(card), "works": works}
        calls = numbered(card.path)
        sketch = {"name": line("phones.host_sketch"), "colour": 0, "pad": pads.shown(PAGE, calls)}
        return {
            "card": {"answer": card.answer},
            "works": [sketch | {"shapes": pads.in_shapes(calls)}, *works],
        }

    def private(self, name: str) -> View:
        if self.state.over:
            return {}
        sheet, answered = self._sheet(name, self.state.shown), self._answered(name)
        view: View = {"form": None if answered else "answer"}
        if self._freehand:
            return view | {"canvas": {"strokes": sheet.strokes, "open": not answered}}
        called = numbered(self._card.path)[: self.state.step]
        number = pads.offered(sheet.calls, [number for number, _ in called])
        return view | {"pad": pads.shown(PAGE, sheet.calls) | {"mode": "copy", "next": number}}

    def tags(self, name: str) -> set[str]:
        tags = {"stepper"} if self._answered(name) else {"stepper", "unanswered"}
        return tags | {"amendable"} if self.state.shown else tags

    def answer(self, name: str, words: str) -> None:
        if not self.game.saved:
            self.props.say(name, line("phones.sentence_practice", words=words))
        elif not self.state.over:
            self.answer_as(name, words)

    def touch(self, name: str, touched: Touched) -> None:
        sheet = self._sheet(name, self.state.shown)
        if self.state.over or self._answered(name):
            return
        if self._freehand and touched.action is Action.DRAW:
            self.props.keeper.draw(name, self.key, touched.number, touched.strokes)
        elif not self._freehand and (calls := pads.copied(sheet.calls, touched)) != sheet.calls:
            self.props.keeper.put(name, replace(sheet, calls=calls))
            self.tell(name, *pads.about_change(PAGE, calls, touched))
