"""The leader's card, and its picture a shape at a time."""

from typing import TYPE_CHECKING

from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.inputs import Utterance
from voicehost.core.pile import Seen
from voicehost.games.listen_up.rules import Phase
from voicehost.language.pictures.geometry import overview, steps
from voicehost.language.understanding.intents import Intent

if TYPE_CHECKING:
    from voicehost.games.listen_up.turn import ListenUp

WHISPERED_PARTS = 4  # more would not fit in five seconds


class Leader:
    def __init__(self, game: "ListenUp") -> None:
        self.game = game
        self.talk = game.talk
        self._step: int | None = None  # 0 is the overview
        game.handlers |= {
            "my-card": self._my_card,
            "geometry": lambda heard, _: self._step_to(heard, 0),
            "next": lambda heard, _: self._step_to(heard, 0 if self._step is None else self._step + 1),
            "back": lambda heard, _: self._step_to(heard, (self._step or 1) - 1),
            "again": lambda heard, _: self._step_to(heard, self._step or 0),
            "enough": lambda *_: self.forget(),
        }

    @property
    def stepping(self) -> bool:
        return self._step is not None

    def forget(self) -> None:
        self._step = None

    def invitation(self) -> str:
        """How this leader gets the card."""
        if self.game.card is None:
            return ""
        channel = self.talk.table.player(self.game.state.leader).channel
        if channel is Channel.PHONE:
            return self.talk.line("listen-up.invite_phone")
        typed = channel is Channel.SCREEN and not self.talk.world.equipment.voice
        return self.talk.line("listen-up.invite_typed" if typed else "listen-up.invite")

    def help(self) -> None:
        players = self.talk.table.players
        if self.talk.table.player(self.game.state.leader).by_ear and self.game.card:
            self.talk.say(f"listen-up.help_steps_{self.game.state.phase}")
        if self.game.state.phase is Phase.DESCRIBING and any(player.by_ear for player in players):
            self.talk.say("listen-up.help_replay")

    def _my_card(self, heard: Utterance, _: Intent) -> None:
        game, card = self.game, self.game.card
        if not game.from_leader(heard):
            return
        if card is None:
            game.prompt()
            return
        player = self.talk.table.player(game.state.leader)
        parts = [part.name for part in card.picture]
        if player.channel is Channel.WHISPER:
            parts = parts[:WHISPERED_PARTS]
        key = "listen-up.card" if parts else "listen-up.card_word"
        text = line(key, answer=card.answer, parts=", ".join(parts))
        by_ear = player.by_ear and bool(card.picture)
        prompted = by_ear and game.secrets.can_prompt(player.name)
        if prompted:
            self._step = 0
            text = f"{text} {self._words()}"

        def delivered() -> None:
            if game.state.phase is Phase.READY:
                offer = by_ear and player.channel is Channel.WHISPER
                self.talk.say(
                    "listen-up.offer_shapes" if offer else "listen-up.say_ready", leader=player.name
                )
                self.talk.prompt("ready", player.name)

        game.record(Seen())
        game.secrets.deliver([player.name], text, card, delivered)

    def _words(self) -> str:
        assert self.game.card and self._step is not None
        picture = self.game.card.picture
        shapes = steps(picture)
        brief = self.talk.table.player(self.game.state.leader).brief
        if self._step == 0:
            return line(
                "listen-up.overview",
                brief=brief,
                wake=self.talk.preferences.wake_word,
                overview=overview(picture),
            )
        if self._step < len(shapes):
            return shapes[self._step - 1]
        return line("listen-up.last_shape", shape=shapes[-1])

    def _step_to(self, heard: Utterance, step: int) -> None:
        game, card = self.game, self.game.card
        leader = game.state.leader
        if not game.from_leader(heard):
            return
        if card is None or not card.picture:
            self.talk.say("listen-up.no_picture")
        elif game.state.phase is Phase.DESCRIBING and not game.secrets.can_prompt(leader):
            self.talk.say("listen-up.no_private_channel", leader=leader)
        else:
            self._step = min(step, len(steps(card.picture)))
            game.record(Seen())
            game.secrets.tell(leader, self._words())
