""" "Teach us": each sound in words, a short turn with the host leading, and what to say in a real one."""

from collections.abc import Collection

from voicehost.conversation.talk import Talk
from voicehost.core.grammar import line, toml
from voicehost.core.outputs import Earcon
from voicehost.core.records import Opened, SavedGame
from voicehost.core.table import Player, Table
from voicehost.games.host_led.leading import Led, can_lead, steps_of


class Practice(Led):
    def __init__(self, talk: Talk, game: str, avoid: Collection[str]) -> None:
        """`avoid` holds the answers that the real game may deal soon."""
        cards = [card for card in talk.world.built_in(game).cards if can_lead(game, card)]
        card = min(
            cards, key=lambda it: (it.answer in avoid, sum(len(words) for words, _ in steps_of(game, it)))
        )
        pupils = Table(game, (Player(line("led.pupil")),))
        super().__init__(talk, SavedGame(Opened(pupils, (card,), None, 0)), cards=1)
        self.saved = False

    def begin(self) -> None:
        self.talk.say("led.sounds")
        for earcon in Earcon:
            self.talk.speak(toml("say/led")["earcons"][earcon.value])
            self.talk.cue(earcon)
        self.talk.say(f"led.practice_{self.game}")
        self.go_on()

    def finish(self) -> None:
        self.talk.say(f"led.practised_{self.game}")
        self.ended = True
