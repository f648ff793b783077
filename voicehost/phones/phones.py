"""The phones' part in the conversation: their touches become moves, and each page comes out."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from voicehost.conversation.flows import Asking, Flow, event, say
from voicehost.conversation.game import Game
from voicehost.conversation.pages import Touch, note, pages_of
from voicehost.conversation.settings import tune
from voicehost.conversation.structure import Activity, Evening, Moves, Service
from voicehost.core.equipment import Channel
from voicehost.core.inputs import LONGEST_LINE, Action, Input, Medium, Source, Touched, Utterance, typed
from voicehost.core.kept import Keeper
from voicehost.core.outputs import Note, Secret, Tune
from voicehost.core.records import Output
from voicehost.core.table import SLOWEST, Table
from voicehost.core.text import words
from voicehost.phones.controls import pressed
from voicehost.phones.log import Log
from voicehost.phones.seating import Seating
from voicehost.phones.views import Views

DICTATION = 140  # words a minute, for the address and the code
REMEMBERED = 30.0  # seconds for which they need no saying again
LONGEST_ANSWER = 12  # words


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
        self._log = Log()
        self._seating = Seating(evening, keeper)
        self._invite_at_first = invite and not keeper.kept.seats
        self._activity: Activity | None = None
        self._remembered_until = -1.0
        decide = self._seating.decide
        moves = {"how-to-join": lambda *_: self._invite(), "allow-phone": decide, "refuse-phone": decide}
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
        return Views(self.evening, self._keeper, self._log, self._seating)

    def follow(self, message: Input | None, outputs: Sequence[Output]) -> None:
        """Take in one reply of the host."""
        self.stale |= self._seating.lapse() or bool(outputs) or isinstance(message, Utterance)
        if (activity := self.evening.activity) is not self._activity:
            self._follow_game(activity)
        self._log.caption(outputs)
        for output in outputs:
            if isinstance(output, Secret) and output.channel is Channel.PHONE:
                kind = output.note or (Note.CARD if output.card else Note.WORDS)
                self._log.tell(
                    output.to, pages_of(activity, self._keeper).key, output.text, kind, output.strokes
                )

    def _follow_game(self, activity: Activity) -> None:
        """The sheets on disk may be those of another game than the one resumed."""
        if isinstance(activity, Game) and activity.saved:
            self._activity = activity
            cards = zlib.crc32(ascii([card.answer for card in activity.cards]).encode())
            if not activity.resumed or cards != self._keeper.kept.cards:
                self._keeper.new_game(cards)

    def receive(self, message: Input) -> Flow:
        if not isinstance(message, Touched):
            return
        seating, phone, action = self._seating, message.phone, message.action
        self.stale |= action is not Action.DRAW  # the artist's page has the stroke already
        if action is Action.ARRIVE:
            yield from seating.arrive(phone)
        elif action is Action.DEPART:
            seating.depart(phone)
        elif action is Action.SIT:
            yield from seating.sit(phone, message.text)
        elif action is Action.STAND:
            yield from seating.stand(phone)
        elif self.views().may_speak(name := seating.name_of(phone)):
            yield from self._move(name, message)

    def _move(self, name: str | None, touched: Touched) -> Flow:
        activity, language, action = self.evening.activity, self.evening.world.language, touched.action
        medium = Medium.PRESSED if action is Action.PRESS else Medium.TYPED
        heard = typed(touched.text, self.evening.now, Source(touched.phone, medium, name, True, True))
        if action is Action.PRESS:
            # A control that has gone does nothing.
            yield from filter(None, [pressed(self.views().controls(name), touched.text, heard, language)])
        elif name and len(touched.text) > LONGEST_LINE:
            yield note(name, language.line("problems.line_long", most=LONGEST_LINE), kind=Note.WORDS)
        elif action is Action.SAY:
            yield heard
        elif name and isinstance(activity, Game) and touched.sheet == pages_of(activity, self._keeper).sheet:
            if action is Action.ANSWER and not 0 < len(words(touched.text)) <= LONGEST_ANSWER:
                yield note(name, language.line("phones.answer_form", most=LONGEST_ANSWER), kind=Note.WORDS)
            else:
                yield from activity.spec.touch(activity, Touch(name, touched, heard, self._keeper))
