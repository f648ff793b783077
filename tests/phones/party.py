"""Phones at a test table, with no server: each move goes in, and every view that comes out is kept."""

import json
from dataclasses import replace

from tests.support.table import ROOM, Sitting
from voicehost.conversation.host import Host
from voicehost.core.kept import Keeper, Kept
from voicehost.core.table import Table
from voicehost.core.touches import Action, Touched
from voicehost.phones.phones import Address, Phones


class Party(Sitting):
    """A phone is known by its first holder's name. Those in `seated` take their seats at once."""

    def __init__(self, begin, seated=None, **world):
        super().__init__(equipment=replace(ROOM, phones=True), **world)
        self.keeper = Keeper(Kept("123456"))
        self.phones = Phones(self.host.evening, self.keeper, Address("192.168.1.20", 7777))
        self.host = Host(self.host.evening, [self.phones])
        self.seen = {"table": []}
        self.take(self.host.play(begin) if isinstance(begin, Table) else begin(self.host))
        for name in self.host.evening.table.names if seated is None else seated:
            self.touch(name, "sit", text=name)

    def take(self, outputs, message=None):
        super().take(outputs)
        self.phones.follow(message, outputs)
        views = self.phones.views()
        for phone, seen in self.seen.items():
            seen.append(json.dumps(views.public if phone == "table" else views.of(phone)))
        return self

    def send(self, *messages):
        self.mark = len(self.outputs)
        for message in messages:
            self.take(self.host.handle(message), message)
        return self

    def view(self, phone):
        return json.loads(self.seen[phone][-1])

    def touch(self, phone, action, **details):
        if phone not in self.seen:
            self.seen[phone] = []
            self.send(Touched(phone, Action.ARRIVE))
        details.setdefault("sheet", self.view(phone).get("sheet", ""))
        return self.send(Touched(phone, Action(action), **details))

    def tap(self, phone, *cells):
        for cell in cells:
            self.touch(phone, "tap", cell=cell)
        return self

    def controls(self, phone):
        groups = self.view(phone).get("controls", {})
        return {control["label"]: control for group in groups.values() for control in group}

    def press(self, phone, label, choice=None, seen=None, words=""):
        control = self.controls(phone)[label]
        means = dict(control["choices"])[choice] if choice else control["means"]
        return self.touch(phone, "press", text=means, words=words, seen=seen or self.view(phone)["moment"])

    def at_once(self, phones, label):
        """No page has heard of another's press."""
        seen, means = self.view(phones[0])["moment"], self.controls(phones[0])[label]["means"]
        for phone in phones:
            self.touch(phone, "press", text=means, seen=seen)
        return self

    def last_line(self, phone):
        return self.view(phone)["lines"][-1]["text"]

    def channel(self, name):
        return self.host.evening.table.player(name).channel
