"""Joins phones to a host: their moves go in, and each page's view comes out."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from voicehost.conversation.game import Game
from voicehost.conversation.host import Host
from voicehost.conversation.pages import Props, Scene
from voicehost.conversation.speakers import LONGEST_LINE
from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.inputs import Action, Input, Medium, Source, Touched, Utterance, typed
from voicehost.core.outputs import Event, Secret, Tune
from voicehost.core.preferences import SLOWEST
from voicehost.core.records import Opened, Output
from voicehost.core.table import Table
from voicehost.core.text import words
from voicehost.games.draw_the_line.pages import DrawTheLineScene
from voicehost.games.draw_the_line.round import DrawTheLine
from voicehost.games.host_led.leading import Led
from voicehost.games.host_led.pages import LedScene
from voicehost.games.listen_up.pages import ListenUpScene
from voicehost.games.listen_up.turn import ListenUp
from voicehost.phones.kept import Keeper
from voicehost.phones.log import Kind, Log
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


class Phones:
    def __init__(self, host: Host, keeper: Keeper, address: Address) -> None:
        self.host = host
        self.talk = host.talk
        self.stale = True  # the views have changed
        self._keeper = keeper
        self.address = address
        self._log = Log()
        self._props = Props(host.talk, keeper, self._log, self._say)
        self._seating = Seating(host.talk, keeper, self._channel_changed)
        self._activity = host.activity
        self._remembered_until = -1.0
        host.receivers[Touched] = self._touched
        host.seating = self._seat_table
        host.contexts += ("phones",)
        host.commands |= {
            "how-to-join": lambda *_: self.invite(),
            "allow-phone": self._seating.decide,
            "refuse-phone": self._seating.decide,
        }

    def _seat_table(self, table: Table) -> Table:
        table, seats = self._seating.seated(table), self._keeper.kept.seats
        missing = any(it.channel is Channel.PHONE and it.name not in seats for it in table.players)
        if missing and self.talk.now > self._remembered_until:
            self.invite()
        return table

    def invite(self) -> None:
        talk, address, code = self.talk, self.address, self._keeper.kept.code
        self._remembered_until = talk.now + REMEMBERED
        if not talk.world.equipment.voice:
            talk.say("phones.invite_typed", address=address, code=code)
            return
        host = line("phones.dot").join(" ".join(part) for part in address.host.split("."))
        volume, rate = talk.preferences.volume, talk.preferences.rate
        talk.outputs.append(Tune(volume, max(min(rate, DICTATION), SLOWEST)))
        talk.say("phones.invite", host=host, port=" ".join(str(address.port)), code=", ".join(code))
        talk.outputs.append(Tune(volume, rate))
        talk.say("phones.invite_again")

    def _scene(self) -> Scene:
        activity = self.host.activity
        if isinstance(activity, ListenUp):
            return ListenUpScene(self._props, activity)
        if isinstance(activity, DrawTheLine):
            return DrawTheLineScene(self._props, activity)
        return LedScene(self._props, activity) if isinstance(activity, Led) else Scene(self._props)

    def views(self) -> Views:
        self.stale = False
        return Views(self.host, self._scene(), self._seating)

    def follow(self, message: Input | None, outputs: Sequence[Output]) -> None:
        """Take in one reply of the host."""
        self.stale |= self._seating.lapse() or bool(outputs) or isinstance(message, Utterance)
        if not outputs:
            return
        if self.host.activity is not self._activity:
            self._activity = self.host.activity
            self._check_game(opened=any(isinstance(output, Opened) for output in outputs))
        self._log.caption(outputs)
        for output in outputs:
            if isinstance(output, Secret) and output.channel is Channel.PHONE:
                kind = Kind.CARD if output.card else Kind.WORDS
                self._scene().tell(output.to, output.text, output.strokes, kind)
            elif isinstance(output, Event) and isinstance(message, Touched):
                self._pass_on(message, output)

    def _check_game(self, *, opened: bool) -> None:
        """The sheets on disk may be those of another game than the one resumed."""
        if isinstance(game := self.host.activity, Game) and game.saved:
            cards = zlib.crc32(ascii([card.answer for card in game.cards]).encode())
            if opened or cards != self._keeper.kept.cards:
                self._keeper.new_game(cards)

    def _pass_on(self, touched: Touched, event: Event) -> None:
        """A number or a request from a phone made no sound, so the teammates' phones tell of it."""
        game, sender = self.host.activity, self._seating.name_of(touched.phone)
        if not (isinstance(game, DrawTheLine) and sender and event.fields.get("team")):
            return
        team, number = event.fields["team"], event.fields.get("number")
        if event.event == "icon":
            names, text = game.state.guessers(team), line("phones.called", name=sender, number=number)
        elif event.event == "request":
            key = "phones.wants_number" if number else f"phones.wants_{event.fields['wants']}"
            names, text = [game.state.sketchers[team]], line(key, name=sender, number=number)
            if self.talk.table.player(names[0]).by_ear:
                return  # their next prompt says it
        else:
            return
        for name in names:
            self._scene().tell(name, text, kind=Kind.REQUEST)

    def _channel_changed(self, name: str) -> None:
        if self._scene().waits_for(name) and not (self.talk.paused or self.talk.question):
            self.host.activity.house_changed()

    def _say(self, name: str | None, text: str) -> None:
        talk = self.talk
        outputs = self.host.handle(typed(text, talk.now, Source("phone", Medium.TYPED, name, True, True)))
        talk.outputs += outputs

    def _touched(self, touched: Touched) -> None:
        seating, phone, action = self._seating, touched.phone, touched.action
        name, scene, stale = seating.name_of(phone), self._scene(), self.stale
        self.stale = True
        if action is Action.ARRIVE:
            seating.arrive(phone)
        elif action is Action.DEPART:
            seating.depart(phone)
        elif action is Action.SIT:
            seating.sit(phone, touched.text)
        elif action is Action.STAND:
            seating.stand(phone)
        elif action in (Action.PRESS, Action.SAY):
            self._speak(name, touched, Views(self.host, scene, seating))
        elif name and touched.sheet == scene.sheet and action is Action.ANSWER:
            if 0 < len(words(touched.text)) <= LONGEST_ANSWER and len(touched.text) < LONGEST_LINE / 2:
                scene.answer(name, touched.text)
            else:
                scene.tell(name, line("phones.answer_form", most=LONGEST_ANSWER), kind=Kind.WORDS)
        elif name and touched.sheet == scene.sheet:
            scene.touch(name, touched)
            self.stale = stale or action is not Action.DRAW  # the artist's page has the stroke already

    def _speak(self, name: str | None, touched: Touched, views: Views) -> None:
        """A control that has gone is not heard: a second "ready" would be read out as a description."""
        if not views.may_speak(name):
            return
        if name and len(touched.text) > LONGEST_LINE:
            self._scene().tell(name, line("problems.line_long", most=LONGEST_LINE), kind=Kind.WORDS)
        elif touched.action is Action.SAY or views.offers(name, touched.text):
            # Without a seat, "Ada: ..." must not pass for Ada's.
            self._say(name, touched.text if name else touched.text.replace(":", " "))
