""" "Teach us": a short turn with the host leading, and what to say in a real one."""

from voicehost.conversation.flows import Flow, Leave, say
from voicehost.conversation.structure import Evening, GameSpec
from voicehost.core.card import Difficulty
from voicehost.core.records import Opened, SavedGame
from voicehost.core.table import Player, Table
from voicehost.games.host_led.play import Led
from voicehost.games.host_led.styles import Style


class Practice(Led):
    saved = False

    def __init__(self, style: Style, spec: GameSpec, evening: Evening, avoid: set[str]) -> None:
        """`avoid` holds the answers that the real game may deal soon."""
        cards = filter(style.can_lead, evening.world.built_in(spec.id).cards)
        # A card's size stands in for its length in words, which is slow to work out for a whole deck.
        card = min(
            cards,
            key=lambda it: (
                it.answer in avoid,
                it.difficulty is not Difficulty.EASY,
                sum(len(part.shapes) for part in it.picture),
                sum(map(len, it.path)),
            ),
        )
        pupils = Table(spec.id, (Player(evening.world.language.line("led.pupil")),))
        super().__init__(style, spec, evening, SavedGame(Opened(pupils, (card,), None, 0)))

    def begin(self) -> Flow:
        yield say(f"led.practice_{self.spec.id}")
        yield from self.go_on()

    def finish(self) -> Flow:
        yield say(f"led.practised_{self.spec.id}")
        yield say("led.offer_sounds")
        yield Leave()
