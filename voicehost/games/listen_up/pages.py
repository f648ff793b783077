"""Listen Up! on phones: the leader's card, the artists' sheets and sealed answers, and the reveal."""

from collections.abc import Collection, Sequence

from voicehost.conversation.pages import Props, Scene, deals, ending, face, stage
from voicehost.core.grammar import line
from voicehost.core.inputs import Action, Touched
from voicehost.core.pile import Seen
from voicehost.games.listen_up.rules import Answered, Ending, Phase
from voicehost.games.listen_up.turn import ListenUp
from voicehost.phones.log import View


class ListenUpScene(Scene):
    def __init__(self, props: Props, game: ListenUp) -> None:
        super().__init__(props)
        self.game = game
        self.state = game.state

    def _filed(self, turn: int, card: int | None) -> str:
        """What a drawing is kept under. It never goes to a page."""
        return f"{turn}/{card}"

    @property
    def key(self) -> str:
        return f"{self.props.keeper.kept.games}/{self.state.turn}/{deals(self.state.pile)}"

    @property
    def between_cards(self) -> bool:
        return self.state.phase is Phase.READY

    def _answer_of(self, name: str) -> Answered | None:
        return next((answer for answer in self.state.answers if answer.player == name), None)

    def _draws(self, name: str) -> bool:
        """Pencils go down when the answer is sealed."""
        live = self.state.phase in (Phase.DESCRIBING, Phase.ANSWERING) and not self.state.revealed
        return live and name != self.state.leader and self._answer_of(name) is None

    def _stage(self, role: str) -> View:
        state = self.state
        kind = line(f"phones.kind_{state.kind or 'own'}")
        return stage(
            f"{role}_{'revealed' if state.revealed else state.phase}", leader=state.leader, kind=kind
        )

    def public(self) -> View:
        state = self.state
        view = ending(state.winners) if state.over else {"stage": self._stage("table")}
        return view | {
            "progress": line("phones.turn", turn=min(state.turn + 1, state.turns), turns=state.turns),
            "board": [self._row(name) for name in state.players],
            "reveal": self._reveal(),
        }

    def _row(self, name: str) -> View:
        state = self.state
        active = name in state.winners if state.over else name == state.leader
        badge = ("winner" if state.over else "leader") if active else self._answer_of(name) and "answered"
        return self.row(name, score=state.scores[name], active=active, badge=badge or None)

    def _reveal(self) -> View | None:
        state, last = self.state, self.state.amendable
        if state.revealed:
            return self._gallery(state.turn, state.card, state.answers, None)
        if last and last.ending is not Ending.UNDONE:
            return self._gallery(last.turn, last.card, last.answers, last.right)
        return None

    def _gallery(
        self, turn: int, place: int | None, answers: Sequence[Answered], right: Collection[str] | None
    ) -> View:
        card, said = self.game.card_at(place), {answer.player: answer.said for answer in answers}
        works = (
            {
                "name": name,
                "colour": self.colour(name),
                "strokes": self.props.keeper.sheet(name, self._filed(turn, place)).strokes,
                "said": said.get(name),
                "right": None if right is None or not (name in said or name in right) else name in right,
            }
            for name in self.state.artists_of(turn)
        )
        return {"card": card and face(card), "works": list(works)}

    def private(self, name: str) -> View:
        state, card = self.state, self.game.card
        if state.over:
            return {}
        if name == state.leader:
            view: View = {"stage": self._stage("leader")}
            if card and not state.revealed:
                view["card"] = {"label": line(f"phones.kind_{card.kind}"), "face": state.seen and face(card)}
            if state.phase is Phase.DESCRIBING:
                view["form"] = "describe"
            elif card is None and state.phase is Phase.ANSWERING and len(state.answers) == len(state.artists):
                view["form"] = "own_card"
            return view
        view, answer = {"stage": self._stage("artist")}, self._answer_of(name)
        if state.phase is not Phase.READY and not state.revealed:
            strokes = self.props.keeper.sheet(name, self._filed(state.turn, state.card)).strokes
            view["canvas"] = {"strokes": strokes, "open": self._draws(name)}
            if answer:
                view["stage"] = stage("sealed" if answer.said else "passed", said=answer.said)
            elif state.phase is Phase.ANSWERING:
                view["form"] = "answer"
        return view

    def tags(self, name: str) -> set[str]:
        state, card = self.state, self.game.card
        leads = name == state.leader and not state.over
        tags = {
            "leader": leads,
            "stepper": leads,
            "artist": not leads,
            "picture": leads and card is not None and bool(card.picture),
            "informed": leads and state.kind is not None and (state.seen or card is None),
            "unanswered": self._draws(name),
            "undisturbed": not state.answers,
            "timed": state.left is not None,
            "amendable": state.amendable is not None,
        }
        return {tag for tag, holds in tags.items() if holds}

    def waits_for(self, name: str) -> bool:
        return self.state.phase is Phase.READY and name == self.state.leader and not self.state.seen

    def answer(self, name: str, words: str) -> None:
        if self.state.phase is Phase.ANSWERING and self._draws(name):
            self.answer_as(name, words)

    def touch(self, name: str, touched: Touched) -> None:
        if touched.action is Action.DRAW and self._draws(name):
            filed = self._filed(self.state.turn, self.state.card)
            self.props.keeper.draw(name, filed, touched.number, touched.strokes)
        elif touched.action is Action.LOOK and "leader" in self.tags(name) and (card := self.game.card):
            if not self.state.seen:
                self.game.record(Seen())
            self.show_card(name, line(f"phones.kind_{card.kind}"), card)
