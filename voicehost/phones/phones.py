"""The phones' part in the conversation: their touches become moves, and each page comes out."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from voicehost.conversation.flows import CONFIRMING, Asking, Flow, Prompt, event, say, saying, yes_no
from voicehost.conversation.game import Game
from voicehost.conversation.pages import Touch, pages_of
from voicehost.conversation.settings import tune
from voicehost.conversation.structure import Activity, Evening, Move, Moves, Service
from voicehost.core.equipment import Channel
from voicehost.core.inputs import LONGEST_LINE, Input, Medium, Source, Tick, Utterance, typed
from voicehost.core.kept import Keeper, rekeyed
from voicehost.core.outputs import Event, Note, Secret, Tune
from voicehost.core.records import Output
from voicehost.core.table import SLOWEST, Table
from voicehost.core.text import words
from voicehost.core.touches import Action, Touched
from voicehost.phones.album import Album
from voicehost.phones.controls import REPLIES, Press, pressed
from voicehost.phones.log import Log
from voicehost.phones.moments import Moments
from voicehost.phones.seating import Seating
from voicehost.phones.views import Views

DICTATION = 140  # words a minute, for the address and the code
REMEMBERED = 30.0  # seconds for which they need no saying again
LONGEST_ANSWER = 12  # words

_TIMELESS = ("host", "rules", "me", "claims")  # groups of controls that mean the same in every phase
_COMMON = (
    "rulings",
    "players",
    "rules",
    "host",
    "step-by-step",
)  # pressed on two phones at once, these are one move
_RULED = ("scores", "round", "reveal")  # events


@dataclass(frozen=True)
class Address:
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"

    def link(self, page: str, code: str) -> str:
        return f"http://{self}/{page}#{code}"  # a browser keeps what follows the # to itself


class Phones(Service):
    def __init__(self, evening: Evening, keeper: Keeper, address: Address, *, invite: bool = False) -> None:
        """With `invite`, the host starts by saying how to join, unless some have."""
        self.evening = evening
        self.address = address
        self.stale = True  # the pages have changed
        self._keeper = keeper
        self._log, self._album, self._moments = Log(), Album(), Moments()
        self._held: dict[str, Touched] = {}  # answers that were sent in a pause
        self._seating = Seating(evening, keeper)
        self._invite_at_first = invite and not keeper.kept.seats
        self._activity: Activity | None = None
        self._remembered_until = -1.0
        decide = self._seating.decide
        moves: dict[str, Move] = {
            "how-to-join": lambda *_: self._invite(),
            "browser-warning": saying("phones.warning"),
            "allow-phone": decide,
            "refuse-phone": decide,
        }
        self.groups = (Moves("phones", moves, standing=True),)

    def begin(self) -> Flow:
        code = self._keeper.kept.code
        yield event(
            "phones", url=self.address.link("", code), table=self.address.link("table", code), code=code
        )
        if self._invite_at_first:
            yield from self._invite()

    def seat(self, table: Table) -> Asking[Table]:
        table, seats = self._seating.seated(table), self._keeper.kept.seats
        missing = any(it.channel is Channel.PHONE and it.name not in seats for it in table.players)
        if missing and self.evening.now > self._remembered_until:
            yield from self._invite()
        return table

    def rename(self, old: str, new: str) -> None:
        for holder in (self._keeper, self._log, self._seating):
            holder.rename(old, new)
        self._held = rekeyed(self._held, old, new)

    @property
    def names(self) -> dict[str, str]:
        """Each seated phone's player. One who has left has no seat until they return."""
        seats = self._keeper.kept.seats
        return {seats[name].phone: name for name in self.evening.table.names if name in seats}

    def misses(self, name: str) -> bool:
        return (
            self.evening.table.player(name).channel is Channel.PHONE and name not in self._keeper.kept.seats
        )

    def _invite(self) -> Flow:
        evening, address, code = self.evening, self.address, self._keeper.kept.code
        self._remembered_until = evening.now + REMEMBERED
        if not evening.world.equipment.voice:
            yield say("phones.invite_typed", address=address, code=code)
            return
        host = evening.world.language.line("phones.dot").join(
            " ".join(part) for part in address.host.split(".")
        )
        yield Tune(evening.preferences.volume, max(min(evening.preferences.rate, DICTATION), SLOWEST))
        yield say("phones.invite", host=host, port=" ".join(str(address.port)), code=", ".join(code))
        yield tune(evening)
        yield say("phones.invite_again")

    def views(self) -> Views:
        return Views(self.evening, self._keeper, self._log, self._seating, self._album, self._moments.now)

    def follow(self, message: Input | None, outputs: Sequence[Output]) -> None:
        """Take in one reply of the host."""
        self.stale |= self._seating.lapse() or bool(outputs) or isinstance(message, Utterance)
        if (activity := self.evening.activity) is not self._activity:
            self._follow_game(activity)
        if outputs or not isinstance(message, Tick):
            self._follow_moments(activity, outputs)
        self._log.caption(outputs)
        for output in outputs:
            if isinstance(output, Secret) and output.channel is Channel.PHONE:
                self._tell(output, message, pages_of(activity, self._keeper).key)

    def _tell(self, secret: Secret, message: Input | None, key: str) -> None:
        """Words in reply to one's own answer say why it was not taken."""
        answer = message if isinstance(message, Touched) and message.action is Action.ANSWER else None
        if answer and secret.note is Note.WORDS and self._seating.name_of(answer.phone) == secret.to:
            self._log.notify(secret.to, key, secret.text)
        else:
            kind = secret.note or (Note.CARD if secret.card else Note.WORDS)
            self._log.tell(secret.to, key, secret.text, kind, secret.strokes)

    def _follow_moments(self, activity: Activity, outputs: Sequence[Output]) -> None:
        pages, moments = pages_of(activity, self._keeper), self._moments
        if moments.follow("sheet", (activity, pages.sheet)):
            self._keeper.turn_page()
        moments.follow("phase", (activity, pages.sheet, activity.phase))
        moments.follow("question", self.evening.question)
        if any(isinstance(it, Event) and it.event in _RULED for it in outputs):
            moments.mark("ruling")
            if activity.saved:
                public = self.views().public
                self._album.follow(self._keeper.kept.games, public["game"], public, self.evening.now)

    def _follow_game(self, activity: Activity) -> None:
        """The sheets on disk may be those of another game than the one resumed."""
        if isinstance(activity, Game) and activity.saved:
            self._activity = activity
            cards = zlib.crc32(ascii([card.answer for card in activity.cards]).encode())
            if not activity.resumed or cards != self._keeper.kept.cards:
                self._keeper.new_game(cards)

    def receive(self, message: Input) -> Flow:
        if isinstance(message, Touched):
            yield from self._touched(message)
        yield from self._seating.admit()
        while self._held and not self.evening.pause:
            yield from self._touched(self._held.pop(next(iter(self._held))))

    def _touched(self, touched: Touched) -> Flow:
        seating, phone, action = self._seating, touched.phone, touched.action
        self.stale |= action is not Action.DRAW  # no other page shows a stroke
        if action is Action.ARRIVE:
            yield from seating.arrive(phone)
        elif action is Action.DEPART:
            seating.depart(phone)
        elif action is Action.LEND:
            # Whatever was said before there was a speaker went unheard.
            yield say("phones.lent")
            yield from () if self.evening.pause else [Prompt()]
        elif action is Action.SIT:
            yield from seating.sit(phone, touched.text)
        elif action is Action.JOIN:
            yield from seating.join(
                phone, typed(touched.text, self.evening.now, Source(phone, Medium.PRESSED, None, True, True))
            )
        elif action is Action.STAND:
            yield from seating.stand(phone)
        elif self.views().may_speak(name := seating.name_of(phone)):
            yield from self._move(name, touched)

    def _notify(self, name: str | None, key: str, words: str = "", /, **values: Any) -> None:
        if name:
            text = self.evening.world.language.line(key, **values)
            self._log.notify(name, pages_of(self.evening.activity, self._keeper).key, text, words)

    def _move(self, name: str | None, touched: Touched) -> Flow:
        activity, action = self.evening.activity, touched.action
        medium = Medium.PRESSED if action in (Action.PRESS, Action.READY) else Medium.TYPED
        heard = typed(touched.text, self.evening.now, Source(touched.phone, medium, name, True, True))
        if name and action is not Action.DRAW and name not in self._held:
            self._log.dismiss(name)
        if action is Action.PRESS:
            # A control that has gone does nothing.
            if press := pressed(
                self.views().controls(name), heard, touched.words, self.evening.world.language
            ):
                yield from self._press(name, press, touched)
        elif len(touched.text) > LONGEST_LINE:
            self._notify(name, "problems.line_long", most=LONGEST_LINE)
        elif action in (Action.SAY, Action.ASK):
            yield replace(heard, addressed=action is Action.ASK)
        elif name and isinstance(activity, Game) and touched.sheet == pages_of(activity, self._keeper).sheet:
            if action is Action.ANSWER and not 0 < len(words(touched.text)) <= LONGEST_ANSWER:
                self._notify(name, "phones.answer_form", touched.text, most=LONGEST_ANSWER)
            elif action is Action.ANSWER and self.evening.pause:
                self._held[name] = touched
                self._notify(name, "phones.answer_held", said=touched.text)
            else:
                yield from activity.spec.touch(activity, Touch(name, touched, heard, self._keeper))

    def _press(self, name: str | None, press: Press, touched: Touched) -> Flow:
        """It counts once, and only for the state of things that its page was showing."""
        common = press.group in _COMMON or press.context in _COMMON
        move = touched.text, touched.words, None if common else touched.phone
        depends = {REPLIES: ["question"], "rulings": ["phase", "ruling"]}.get(press.group, ["phase"])
        if self._moments.changed_since(touched.seen, move):
            return
        if press.group not in _TIMELESS and self._moments.changed_since(touched.seen, *depends):
            if press.group == "rulings":
                self._notify(name, "phones.too_late")
            return
        self._moments.mark(move)
        if press.sure and not (
            yield from yes_no(say(press.sure), player=name, passing=True, patience=CONFIRMING)
        ):
            yield say("host.no_change")
        else:
            yield press.command
