"""Gets a secret to its holder, with the privacy step that the holder's channel needs."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from voicehost.conversation.flows import Ask, Asking, Flow, ask, one_of, say, yes_no
from voicehost.conversation.structure import Evening
from voicehost.core.card import Card
from voicehost.core.equipment import Channel, Equipment
from voicehost.core.meanings import Meaning, Speech
from voicehost.core.outputs import Cue, Earcon, Secret
from voicehost.core.picture import Stroke
from voicehost.core.records import Reseated
from voicehost.language.understanding.reading import read_numbers

Strokes = tuple[Stroke, ...]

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
        Channel.WHISPER: equipment.voice and equipment.whisper,
        Channel.OWN: True,
    }
    return [channel for channel, possible in needs.items() if possible]


def find_earpiece(evening: Evening, dice: random.Random) -> Asking[str | None]:
    """Play a different number on each output: the one said back tells which is the earpiece."""
    outputs = evening.world.equipment.outputs[: len(PASSWORDS)]
    numbers = dict(zip(dice.sample(PASSWORDS, len(outputs)), outputs, strict=True))

    def read(meaning: Meaning) -> str | None:
        found = (numbers[number] for number in read_numbers(meaning.heard) if number in numbers)
        return next(found, "" if one_of("no")(meaning) else None)

    probes = tuple(
        Secret(
            evening.world.language.line("secrets.probe", number=number), "", Channel.EARPIECE, device=output
        )
        for number, output in numbers.items()
    )
    found = yield from ask(
        Ask(say("secrets.find_earpiece"), "number", read, ("yes-no",), Speech.NUMBER, asides=probes)
    )
    yield say("secrets.earpiece_found" if found else "secrets.earpiece_not_found")
    return found


def _digits(meaning: Meaning) -> str | None:
    return re.sub(r"\D", "", meaning.heard.text) or "".join(map(str, read_numbers(meaning.heard))) or None


class Secrets:
    """Each way of telling gives true once the secret has arrived."""

    def __init__(self, evening: Evening, edition: int) -> None:
        self.evening = evening
        self.edition = edition
        self.dice = random.Random(evening.world.seed)
        self.holder: str | None = None  # who last proved that they wear the earpiece
        self._edition_asked = False
        self._screen_cleared: dict[str, bool] = {}  # each reply about headphones
        self._waiting: list[tuple[float, Secret]] = []

    def forget_holder(self) -> None:
        """The card has changed, and the earpiece may have changed hands."""
        self.holder = None
        self._waiting.clear()

    def _channel(self, name: str) -> Channel:
        return self.evening.table.player(name).channel

    def can_prompt(self, name: str) -> bool:
        """Whether the player can be told something in the middle of play."""
        return self._channel(name) in (Channel.PHONE, Channel.EARPIECE, Channel.SCREEN)

    def is_open(self, name: str) -> bool:
        """Whether the next prompt needs no privacy step."""
        channel = self._channel(name)
        if channel is Channel.SCREEN:
            return self._screen_cleared.get(name, False)
        return self.holder == name if channel is Channel.EARPIECE else channel is Channel.PHONE

    def deliver(self, names: Sequence[str], text: str, card: Card) -> Asking[bool]:
        """Give a card to its holders, those who share a channel together."""
        while names:
            channel = self._channel(names[0])
            alike = [name for name in names if self._channel(name) is channel]
            if channel is Channel.EARPIECE:
                self.holder, alike = None, alike[:1]
            if not (yield from self._send(alike, text, card, ())):
                return False
            names = [name for name in names if name not in alike]
        return True

    def tell(self, name: str, text: str, strokes: Strokes = ()) -> Asking[bool]:
        """More of a secret. A proven earpiece or an open screen needs no second privacy step."""
        return (yield from self._send([name], text, None, strokes))

    def tick(self) -> Flow:
        while self._waiting and self._waiting[0][0] <= self.evening.now:
            yield self._waiting.pop(0)[1]

    def _secret(self, name: str, text: str, card: Card | None = None, strokes: Strokes = ()) -> Secret:
        player = self.evening.table.player(name)
        if card and player.by_ear:
            card = replace(card, picture=())  # drawn in characters, it is noise
        return Secret(text, name, player.channel, card, self.evening.table.earpiece, player.rate, strokes)

    def _send(self, names: list[str], text: str, card: Card | None, strokes: Strokes) -> Asking[bool]:
        channel, offered = self._channel(names[0]), available(self.evening.world.equipment)
        secrets = [self._secret(name, text, card, strokes) for name in names]
        if channel not in offered:
            ways = {"channel": say(f"secrets.name_{channel}"), "other": say(f"secrets.name_{offered[0]}")}
            yield say("secrets.unavailable", names=names, **ways)
            return False
        if channel is Channel.EARPIECE:
            if not (yield from self._prove_earpiece(names[0])):
                return False
            yield self._secret(names[0], text, card, strokes)
        elif channel is Channel.SCREEN:
            return (yield from self._by_screen(secrets))
        elif channel is Channel.BOOKLET and card:
            yield say("secrets.booklet", names=names, number=card.number)
            return self._edition_asked or (yield from self._check_edition())
        elif channel is Channel.WHISPER:
            yield from (say("secrets.whisper", names=names), secrets[0], Cue(Earcon.UNCOVER))
            if by_ear := [name for name in names if self.evening.table.player(name).by_ear]:
                yield say("secrets.better_ear", names=by_ear)
        elif channel is Channel.PHONE:
            yield from secrets
            if card:
                missing = self.evening.unreached(names)
                yield say("phones.join_first" if missing else "secrets.phone", names=missing or names)
        else:
            yield say("secrets.on_paper", names=names)
        return True

    def _prove_earpiece(self, name: str) -> Asking[bool]:
        evening, outputs = self.evening, self.evening.world.equipment.outputs
        if evening.table.earpiece not in outputs:
            earpiece = outputs[0] if len(outputs) == 1 else (yield from find_earpiece(evening, self.dice))
            if not earpiece:
                return False
            yield Reseated(replace(evening.table, earpiece=earpiece))
        while self.holder != name:
            password = self.dice.choice(PASSWORDS)
            challenge = evening.world.language.line("secrets.password", name=name, number=password)
            numbers = yield Ask(
                say("secrets.earpiece", name=name),
                "number",
                lambda it: read_numbers(it.heard) or None,
                speech=Speech.NUMBER,
                player=name,
                only=(name,),
                asides=(self._secret(name, challenge),),
            )
            self.holder = name if numbers == [password] else None
        return True

    def ask_about_screen(self, name: str) -> Flow:
        """Ahead of need, and only until it has been answered."""
        if name not in self._screen_cleared:
            yield from self.clear_screen(name)

    def clear_screen(self, name: str) -> Asking[bool]:
        """A screen reader on the loudspeaker would read the secret to everyone."""
        if not self.evening.table.player(name).by_ear or self._screen_cleared.get(name):
            return True
        question = say("secrets.headphones", name=name)
        private = bool((yield from yes_no(question, player=name, only=(name,), passing=True)))
        self._screen_cleared[name] = private
        if not private:
            yield say("secrets.not_private", name=name)
        return private

    def _by_screen(self, secrets: list[Secret]) -> Asking[bool]:
        for secret in secrets:
            if not (yield from self.clear_screen(secret.to)):
                return False
        if secrets[0].card and self.evening.world.equipment.voice:
            yield say("secrets.screen", names=[secret.to for secret in secrets])
            self._waiting += [(self.evening.now + LOOK_AWAY, secret) for secret in secrets]
        else:
            yield from secrets
        return True

    def _check_edition(self) -> Asking[bool]:
        """A booklet of another edition would give another card under the same number."""
        digits: str = yield Ask(say("secrets.edition"), "number", _digits, speech=Speech.NUMBER, passing=True)
        self._edition_asked = True
        editions = self.evening.world.deck(self.evening.table.game).editions
        right = digits in map(str, editions if self.edition in editions else [self.edition])
        if right:
            yield say("secrets.right_edition")
        else:
            yield say(
                "secrets.wrong_edition", heard=" ".join(digits[:8]), edition=" ".join(str(self.edition))
            )
        return right
