"""Gets a secret to its holder, with the privacy step that the holder's channel needs."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from voicehost.conversation.talk import Question, Talk
from voicehost.core.card import Card
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.grammar import line, listed
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Expect, Speech
from voicehost.core.outputs import Earcon, Secret
from voicehost.core.picture import Point
from voicehost.language.understanding.intents import Intent
from voicehost.language.understanding.reading import read_numbers

Strokes = tuple[tuple[Point, ...], ...]

NUMBER = Expect(("always",), Speech.NUMBER)
# Two words long, and unlike the teens, which are misheard as tens.
PASSWORDS = [number for number in range(21, 50) if number % 10]
LOOK_AWAY = 3.0  # seconds between the spoken warning and the card on the screen


def available(equipment: Equipment) -> list[Channel]:
    """The channels that this table can use, the best first."""
    needs = {
        Channel.PHONE: equipment.phones,
        Channel.EARPIECE: bool(equipment.outputs),
        Channel.SCREEN: equipment.screen,
        Channel.BOOKLET: True,
        Channel.WHISPER: equipment.voice,
        Channel.OWN: True,
    }
    return [channel for channel, possible in needs.items() if possible]


def find_earpiece(talk: Talk, dice: random.Random, then: Callable[[str | None], None]) -> None:
    """Play a different number on each output: the one said back tells which is the earpiece."""
    outputs = talk.world.equipment.outputs[: len(PASSWORDS)]
    numbers = dict(zip(dice.sample(PASSWORDS, len(outputs)), outputs, strict=True))

    def reply(heard: Utterance, intent: Intent | None) -> bool:
        found = [numbers[number] for number in read_numbers(heard) if number in numbers]
        if not found and (intent is None or intent.name != "no"):
            return False
        talk.say("secrets.earpiece_found" if found else "secrets.earpiece_not_found")
        then(found[0] if found else None)
        return True

    listen = Expect(("always", "yes-no"), Speech.NUMBER)
    probes = tuple(
        Secret(line("secrets.probe", number=number), "", Channel.EARPIECE, device=output)
        for number, output in numbers.items()
    )
    talk.ask(Question(talk.line("secrets.find_earpiece"), "number", listen, reply, asides=probes))


class Secrets:
    def __init__(self, talk: Talk, edition: int) -> None:
        self.talk = talk
        self.edition = edition
        self.dice = random.Random(talk.world.seed)
        self.holder: str | None = None  # who last proved that they wear the earpiece
        self._edition_asked = False
        self._screen_cleared: set[str] = set()
        self._waiting: list[tuple[float, Secret]] = []

    def forget_holder(self) -> None:
        """The card has changed, and the earpiece may have changed hands."""
        self.holder = None
        self._waiting.clear()

    def can_prompt(self, name: str) -> bool:
        """Whether the player can be told something in the middle of play."""
        return self.talk.table.player(name).channel in (Channel.PHONE, Channel.EARPIECE, Channel.SCREEN)

    def is_open(self, name: str) -> bool:
        """Whether the next prompt needs no privacy step."""
        channel = self.talk.table.player(name).channel
        if channel is Channel.SCREEN:
            return name in self._screen_cleared
        return self.holder == name if channel is Channel.EARPIECE else channel is Channel.PHONE

    def deliver(self, names: Sequence[str], text: str, card: Card, then: Callable[[], None]) -> None:
        """Give a card to its holders, those who share a channel together, and then go on."""
        if not names:
            then()
            return
        channel = self.talk.table.player(names[0]).channel
        alike = [name for name in names if self.talk.table.player(name).channel is channel]
        first = alike[:1] if channel is Channel.EARPIECE else alike
        rest = [name for name in names if name not in first]
        self.holder = None if channel is Channel.EARPIECE else self.holder
        self._send(first, text, card, (), lambda: self.deliver(rest, text, card, then))

    def tell(
        self, name: str, text: str, strokes: Strokes = (), then: Callable[[], None] = lambda: None
    ) -> None:
        """More of a secret. A proven earpiece or an open screen needs no second privacy step."""
        self._send([name], text, None, strokes, then)

    def tick(self) -> None:
        while self._waiting and self._waiting[0][0] <= self.talk.now:
            self.talk.outputs.append(self._waiting.pop(0)[1])

    def _secret(self, name: str, text: str, card: Card | None = None, strokes: Strokes = ()) -> Secret:
        player = self.talk.table.player(name)
        card = (
            replace(card, picture=()) if card and player.by_ear else card
        )  # drawn in characters, it is noise
        return Secret(text, name, player.channel, card, self.talk.table.earpiece, player.rate, strokes)

    def _send(
        self, names: list[str], text: str, card: Card | None, strokes: Strokes, then: Callable[[], None]
    ) -> None:
        talk = self.talk
        channel = talk.table.player(names[0]).channel
        secrets = [self._secret(name, text, card, strokes) for name in names]
        who = listed(names)
        if channel not in available(talk.world.equipment):
            other = line(f"secrets.name_{available(talk.world.equipment)[0]}")
            talk.say("secrets.unavailable", names=who, channel=line(f"secrets.name_{channel}"), other=other)
        elif channel is Channel.EARPIECE:
            self._by_earpiece(names[0], text, card, strokes, then)
        elif channel is Channel.SCREEN:
            self._by_screen(secrets, then)
        elif channel is Channel.BOOKLET and card:
            talk.say("secrets.booklet", names=who, number=card.number)
            self._check_edition(then)
        elif channel is Channel.WHISPER:
            talk.say("secrets.whisper", names=who)
            talk.outputs.append(secrets[0])
            talk.cue(Earcon.UNCOVER)
            then()
        elif channel is Channel.PHONE:
            talk.outputs += secrets
            if card:
                talk.say("secrets.phone", names=who)
            then()
        else:
            talk.say("secrets.on_paper", names=who)
            then()

    def _by_earpiece(
        self, name: str, text: str, card: Card | None, strokes: Strokes, then: Callable[[], None]
    ) -> None:
        talk = self.talk

        def use(earpiece: str | None) -> None:
            if earpiece:
                talk.seat(replace(talk.table, earpiece=earpiece))
                self._by_earpiece(name, text, card, strokes, then)

        outputs = talk.world.equipment.outputs
        if talk.table.earpiece not in outputs:
            if len(outputs) == 1:
                use(outputs[0])
            else:
                find_earpiece(talk, self.dice, use)
            return
        if self.holder == name:
            talk.outputs.append(self._secret(name, text, card, strokes))
            then()
            return
        password = self.dice.choice(PASSWORDS)

        def reply(heard: Utterance, _: Intent | None) -> bool:
            numbers = read_numbers(heard)
            if not numbers or heard.speaker not in (None, name):
                return False
            self.holder = name if numbers == [password] else None
            self._by_earpiece(name, text, card, strokes, then)
            return True

        challenge = self._secret(name, line("secrets.password", name=name, number=password))
        talk.ask(
            Question(
                talk.line("secrets.earpiece", name=name), "number", NUMBER, reply, name, asides=(challenge,)
            )
        )

    def _by_screen(self, secrets: list[Secret], then: Callable[[], None]) -> None:
        talk = self.talk
        names = [secret.to for secret in secrets]
        for name in names:
            if talk.table.player(name).by_ear and name not in self._screen_cleared:

                def decided(yes: bool, name: str = name) -> None:
                    if yes:
                        self._screen_cleared.add(name)
                        self._by_screen(secrets, then)
                    else:
                        talk.say("secrets.not_private", name=name)

                talk.ask_yes_no(
                    talk.line("secrets.headphones", name=name), decided, player=name, only=(name,)
                )
                return
        if secrets[0].card and talk.world.equipment.voice:
            talk.say("secrets.screen", names=listed(names))
            self._waiting += [(talk.now + LOOK_AWAY, secret) for secret in secrets]
        else:
            talk.outputs += secrets
        then()

    def _check_edition(self, then: Callable[[], None]) -> None:
        """A booklet of another edition would give another card under the same number."""
        talk = self.talk
        if self._edition_asked:
            then()
            return

        def reply(heard: Utterance, _: Intent | None) -> bool:
            digits = re.sub(r"\D", "", heard.text) or "".join(map(str, read_numbers(heard)))
            if not digits:
                return False
            self._edition_asked = True
            if digits == str(self.edition):
                talk.say("secrets.right_edition")
                then()
            else:
                talk.say(
                    "secrets.wrong_edition", heard=" ".join(digits[:8]), edition=" ".join(str(self.edition))
                )
            return True

        talk.ask(Question(talk.line("secrets.edition"), "number", NUMBER, reply, passing=True))
