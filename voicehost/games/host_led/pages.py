"""The games that the host leads, and the practice turn: everyone draws, or joins icons, and answers."""

from collections.abc import Sequence
from dataclasses import replace

from voicehost.conversation import pad_pages as pads
from voicehost.conversation.flows import Flow
from voicehost.conversation.pages import Page, Pages, Touch, View, hand_in, note
from voicehost.core.card import Card
from voicehost.core.kept import Keeper, Sheet
from voicehost.core.pad import numbered
from voicehost.core.touches import Action
from voicehost.games.host_led.play import Led
from voicehost.games.host_led.rules import TRIES, State
from voicehost.games.host_led.styles import Style

PAGE = 1


def _key(keeper: Keeper, shown: int, *, saved: bool) -> str:
    return f"{keeper.kept.games}/{shown if saved else 'practice'}"


def _answered(state: State, name: str) -> bool:
    return len(state.players) > 1 and any(it.player == name for it in state.tries)


def _called(state: State, card: Card) -> list[int]:
    return [number for number, _ in numbered(card.path)[: state.furthest]]


class LedPages(Pages[State]):
    def __init__(self, game: str, style: Style, view: View[State], keeper: Keeper) -> None:
        super().__init__(view, keeper)
        self._game, self._style = game, style.told(view.state.exact)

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
        step = self._style.steps(self._card)[: max(self.state.step, 1)][-1][0]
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
            said = next((it.said for it in reversed(state.last_tries) if it.player == name), None)
            work = self.row(name, strokes=sheet.strokes, right=right, said=said)
            if sheet.calls:
                work |= {"pad": pads.shown(PAGE, sheet.calls), "shapes": pads.in_shapes(sheet.calls)}
            works.append(work)
        reveal = {"id": self.key, "result": self._result(), "works": works}
        if self._style.freehand:
            return reveal | {"card": self.face(card)}
        calls = numbered(card.path)
        sketch = {"name": self.line("phones.host_sketch"), "colour": 0, "pad": pads.shown(PAGE, calls)}
        return reveal | {
            "card": {"answer": card.answer},
            "works": [sketch | {"shapes": pads.in_shapes(calls)}, *works],
        }

    def _result(self) -> str:
        right = [name for name, points in (self.state.last_points or {}).items() if points]
        return self.line("phones.got_it" if right else "phones.nobody_got_it", names=self.listed(right))

    def _missed(self) -> Page:
        """Alone, a player is told "no" at once, and given the hint."""
        tries = self.state.tries
        if len(self.state.players) > 1 or not tries:
            return {}
        missed = self.line("phones.missed", count=TRIES - len(tries))
        return {"missed": missed, "hint": self._card.hint}

    def private(self, name: str, notes: Sequence[Page]) -> Page:
        if self.state.over:
            return {}
        sheet, answered = self._sheet(name, self.state.shown), _answered(self.state, name)
        view: Page = {"form": None if answered else "answer", **self._missed()}
        if self._style.freehand:
            return view | {"canvas": {"strokes": sheet.strokes, "open": not answered}}
        number = pads.offered(sheet.calls, _called(self.state, self._card))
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
        yield from hand_in(game.language, touch, game.card)
    elif game.style.freehand:
        keeper.draw(name, sheet.key, touched)
    else:
        copy = pads.copied(sheet.calls, touched, _called(state, game.card))
        if (calls := keeper.edit(name, touched.action, sheet.calls, copy)) != sheet.calls:
            keeper.put(name, replace(sheet, calls=calls))
            yield note(name, *pads.about_change(PAGE, calls, touched))
