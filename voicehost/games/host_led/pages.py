"""The games that the host leads, and the practice turn: everyone draws, or joins icons, and answers."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.conversation import pad_pages as pads
from voicehost.conversation.flows import Flow
from voicehost.conversation.pages import Page, Pages, Touch, View, note
from voicehost.core.card import Card
from voicehost.core.inputs import Action
from voicehost.core.kept import Keeper, Sheet
from voicehost.core.meanings import Command
from voicehost.core.pad import numbered
from voicehost.games.host_led.play import Led
from voicehost.games.host_led.rules import State
from voicehost.games.host_led.styles import Style

PAGE = 1


def _key(keeper: Keeper, shown: int, *, saved: bool) -> str:
    return f"{keeper.kept.games}/{shown if saved else 'practice'}"


def _answered(state: State, name: str) -> bool:
    return len(state.players) > 1 and any(it.player == name for it in state.tries)


class LedPages(Pages[State]):
    def __init__(self, game: str, style: Style, view: View[State], keeper: Keeper) -> None:
        super().__init__(view, keeper)
        self._game, self._style = game, style

    @property
    def key(self) -> str:
        return _key(self.keeper, self.state.shown, saved=self.view.saved)

    @property
    def between_cards(self) -> bool:
        return self.state.step <= 1

    def _sheet(self, name: str, shown: int) -> Sheet:
        return self.keeper.sheet(name, _key(self.keeper, shown, saved=self.view.saved))

    @property
    def _card(self) -> Card:
        return self.view.cards[self.state.card or 0]

    def _stage(self, key: str) -> Page:
        """Under the heading stands the step that the host has just said aloud."""
        step = self._style.steps(self._card)[max(self.state.step, 1) - 1][0]
        return self.stage(key, step=step) | {"loud": True}

    def public(self) -> Page:
        state = self.state
        if not self.view.saved:
            return super().public() | {"stage": self._stage("practice")}
        return (self.ending(state.winners) if state.over else {"stage": self._stage(f"led_{self._game}")}) | {
            "progress": self.line(
                "phones.card_number", number=min(state.shown + 1, state.cards), count=state.cards
            ),
            "board": [
                self.row(name, score=score, badge="answered" if _answered(self.state, name) else None)
                for name, score in state.scores.items()
            ],
            "reveal": self._reveal() if state.shown and (state.over or self.between_cards) else None,
        }

    def _reveal(self) -> Page:
        state = self.state
        card = self.view.cards[state.pile.used[state.shown - 1]]
        works: list[Page] = []
        for name in state.players:
            sheet = self._sheet(name, state.shown - 1)
            right = bool((state.last_points or {}).get(name))
            work = {"name": name, "colour": self.colour(name), "strokes": sheet.strokes, "right": right}
            if sheet.calls:
                work |= {"pad": pads.shown(PAGE, sheet.calls), "shapes": pads.in_shapes(sheet.calls)}
            works.append(work)
        if self._style.freehand:
            return {"card": self.face(card), "works": works}
        calls = numbered(card.path)
        sketch = {"name": self.line("phones.host_sketch"), "colour": 0, "pad": pads.shown(PAGE, calls)}
        return {
            "card": {"answer": card.answer},
            "works": [sketch | {"shapes": pads.in_shapes(calls)}, *works],
        }

    def private(self, name: str, notes: Sequence[Page]) -> Page:
        if self.state.over:
            return {}
        sheet, answered = self._sheet(name, self.state.shown), _answered(self.state, name)
        view: Page = {"form": None if answered else "answer"}
        if self._style.freehand:
            return view | {"canvas": {"strokes": sheet.strokes, "open": not answered}}
        called = numbered(self._card.path)[: self.state.step]
        number = pads.offered(sheet.calls, [number for number, _ in called])
        return view | {"pad": pads.shown(PAGE, sheet.calls) | {"mode": "copy", "next": number}}

    def tags(self, name: str) -> set[str]:
        tags = {"stepper"} if _answered(self.state, name) else {"stepper", "unanswered"}
        return tags | {"amendable"} if self.state.shown else tags


def touch(game: Led, touch: Touch) -> Flow:
    state, name, touched, keeper = game.state, touch.name, touch.touched, touch.keeper
    sheet = keeper.sheet(name, _key(keeper, state.shown, saved=game.saved))
    if state.over or _answered(state, name):
        return
    if touched.action is Action.ANSWER:
        yield Command("answer", touch.heard)
    elif game.style.freehand and touched.action is Action.DRAW:
        keeper.draw(name, sheet.key, touched.number, touched.strokes)
    elif not game.style.freehand and (calls := pads.copied(sheet.calls, touched)) != sheet.calls:
        keeper.put(name, replace(sheet, calls=calls))
        yield note(name, *pads.about_change(PAGE, calls, touched))
