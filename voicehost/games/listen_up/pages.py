"""Listen Up! on phones: the leader's card, the artists' sheets and sealed answers, and the reveal."""

from collections.abc import Collection, Sequence

from voicehost.conversation.flows import Flow
from voicehost.conversation.pages import Page, Pages, Touch, card_note, deals, hand_in
from voicehost.core.pile import Seen
from voicehost.core.touches import Action
from voicehost.games.listen_up.play import ListenUp
from voicehost.games.listen_up.rules import Answered, Ending, Stage, State


def _filed(turn: int, card: int | None) -> str:
    """What a drawing is kept under. It never goes to a page."""
    return f"{turn}/{card}"


def _draws(state: State, name: str) -> bool:
    """Pencils go down when the answer is sealed."""
    live = state.phase in (Stage.DESCRIBING, Stage.ANSWERING) and not state.revealed
    return live and name != state.leader and all(answer.player != name for answer in state.answers)


class ListenUpPages(Pages[State]):
    @property
    def key(self) -> str:
        return f"{self.keeper.kept.games}/{self.state.turn}/{deals(self.state.pile)}"

    @property
    def between_cards(self) -> bool:
        return self.state.phase is Stage.READY

    def _answer_of(self, name: str) -> Answered | None:
        return next((answer for answer in self.state.answers if answer.player == name), None)

    def _stage(self, role: str) -> Page:
        state = self.state
        kind = self.line(f"phones.kind_{state.kind or 'own'}")
        key = f"{role}_{'revealed' if state.revealed else state.phase}"
        return self.stage(key, leader=state.leader, kind=kind, **self._awaited)

    @property
    def _awaited(self) -> Page:
        names = [name for name in self.state.artists if not self._answer_of(name)]
        return {"names": self.listed(names or [self.state.leader])}

    def public(self) -> Page:
        state = self.state
        view = self.ending(state.winners) if state.over else {"stage": self._stage("table")}
        return view | {
            "progress": self.line("phones.turn", turn=min(state.turn + 1, state.turns), turns=state.turns),
            "board": [self._row(name) for name in state.players],
            "reveal": self._reveal(),
        }

    def _row(self, name: str) -> Page:
        state = self.state
        active = name in state.winners if state.over else name == state.leader
        badge = ("winner" if state.over else "leader") if active else self._answer_of(name) and "answered"
        if state.phase is Stage.ANSWERING and _draws(state, name):
            badge = "awaited"
        return self.row(name, score=state.scores[name], active=active, badge=badge or None)

    def _reveal(self) -> Page | None:
        state, last = self.state, self.state.amendable
        if state.revealed:
            return self._gallery(state.turn, state.card, state.answers, None)
        if last and last.ending is not Ending.UNDONE:
            right = last.right if last.ending is Ending.ANSWERED else None  # a stopped turn judges no answer
            return self._gallery(last.turn, last.card, last.answers, right)
        return None

    def _gallery(
        self, turn: int, place: int | None, answers: Sequence[Answered], right: Collection[str] | None
    ) -> Page:
        card, said = self.view.card_at(place), {answer.player: answer.said for answer in answers}
        works = (
            {
                "name": name,
                "colour": self.colour(name),
                "strokes": self.keeper.sheet(name, _filed(turn, place)).strokes,
                "said": said.get(name),
                "right": None if right is None or not (name in said or name in right) else name in right,
            }
            for name in self.state.artists_of(turn)
        )
        return {
            "id": f"{self.keeper.kept.games}/{turn}/{card.answer if card else ''}",
            "card": card and self.face(card),
            "works": list(works),
        }

    def private(self, name: str, notes: Sequence[Page]) -> Page:
        state, card = self.state, self.view.card_at(self.state.card)
        if state.over:
            return {}
        if name == state.leader:
            view: Page = {"stage": self._stage("leader")}
            if card and not state.revealed:
                view["card"] = {
                    "label": self.line(f"phones.kind_{card.kind}"),
                    "face": state.seen and self.face(card),
                }
            if state.phase is Stage.DESCRIBING:
                view["form"] = "describe"
            elif card is None and state.phase is Stage.ANSWERING and len(state.answers) == len(state.artists):
                view["form"] = "own_card"
            return view
        view, answer = {"stage": self._stage("artist")}, self._answer_of(name)
        if state.phase is not Stage.READY and not state.revealed:
            strokes = self.keeper.sheet(name, _filed(state.turn, state.card)).strokes
            view["canvas"] = {"strokes": strokes, "open": _draws(state, name)}
            if answer:
                view["stage"] = self.stage(
                    "sealed" if answer.said else "passed", said=answer.said, **self._awaited
                )
            elif state.phase is Stage.ANSWERING:
                view["form"] = "answer"
        return view

    def tags(self, name: str) -> set[str]:
        state, card = self.state, self.view.card_at(self.state.card)
        leads = name == state.leader and not state.over
        tags = {
            "leader": leads,
            "stepper": leads,
            "artist": not leads,
            "picture": leads and card is not None and bool(card.picture),
            "informed": leads and state.kind is not None and (state.seen or card is None),
            "unanswered": _draws(state, name),
            "undisturbed": not state.answers,
            "timed": state.left is not None,
            "amendable": state.amendable is not None,
        }
        return {tag for tag, holds in tags.items() if holds}

    def candidates(self) -> Sequence[str]:
        return self.state.artists

    def waits_for(self, name: str) -> bool:
        return self.state.phase is Stage.READY and name == self.state.leader and not self.state.seen


def touch(game: ListenUp, touch: Touch) -> Flow:
    state, name, touched = game.state, touch.name, touch.touched
    if touched.action is Action.ANSWER and state.phase is Stage.ANSWERING and _draws(state, name):
        yield from hand_in(game.language, touch, game.card)
    elif _draws(state, name):
        touch.keeper.draw(name, _filed(state.turn, state.card), touched)
    elif touched.action is Action.LOOK and name == state.leader and not state.over and (card := game.card):
        yield from game.record(*[] if state.seen else [Seen()])
        yield card_note(game.language, name, f"phones.kind_{card.kind}", card)
