"""A game that the host leads, in progress."""

from voicehost.conversation.flows import Flow, event, say
from voicehost.conversation.game import Game
from voicehost.conversation.pad_by_ear import Told
from voicehost.conversation.structure import Evening, GameSpec
from voicehost.core.card import Card
from voicehost.core.inputs import Utterance
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.records import SavedGame
from voicehost.games.host_led import rules
from voicehost.games.host_led.styles import Style


class Led(Game[rules.State]):
    def __init__(self, style: Style, spec: GameSpec, evening: Evening, saved: SavedGame) -> None:
        super().__init__(spec, evening, saved)
        self._style = style
        self.calling = False  # the roll call has begun
        self.unclear: list[Utterance] = []  # the tries at this answer

    @property
    def style(self) -> Style:
        return self.styled(self.state.exact)

    def styled(self, exact: bool) -> Style:
        return self._style.told(exact)

    @property
    def card(self) -> Card:
        return self.cards[self.state.card or 0]

    @property
    def steps(self) -> list[Told]:
        return self.style.steps(self.card)

    @property
    def alone(self) -> bool:
        return len(self.state.players) == 1

    def begin(self) -> Flow:
        if not self.resumed:
            yield say(f"led.welcome_{self.spec.id}", count=self.state.cards)
        yield from super().begin()

    def finish(self) -> Flow:
        bests = dict(self.evening.preferences.bests)
        for player, score in self.state.scores.items():
            key = f"{self.spec.id}/{player.casefold()}"
            best = bests.get(key)
            bests[key] = max(score, best or 0)
            outcome = "first" if best is None else "best" if score > best else "short"
            yield say(f"led.{outcome}", name=player, count=score, best=best)
        yield self.evening.remember(bests=bests)
        yield Cue(Earcon.FANFARE)
        yield event("game_over", winners=self.state.winners)
        yield say("host.play_again")
