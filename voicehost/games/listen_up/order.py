"""Who leads when (L1, L2), as players come and go."""

from dataclasses import dataclass, replace

_SMALL_TABLE = 5  # L2


@dataclass(frozen=True)
class Turn:
    leader: str
    round: int  # the time round, from 0
    players: tuple[str, ...] = ()  # who was there, once it has been led


@dataclass(frozen=True)
class Order:
    players: tuple[str, ...]  # as they sit
    turns: tuple[Turn, ...]  # those led, and those to come
    rounds: int
    now: int = 0

    @classmethod
    def of(cls, players: tuple[str, ...]) -> "Order":
        return cls(players, (), 0).extended(2 if len(players) <= _SMALL_TABLE else 1)

    @property
    def round(self) -> int:
        """The earliest time round that has not ended."""
        return min((turn.round for turn in self.turns[self.now :]), default=self.rounds)

    def leader_of(self, turn: int) -> str:
        return self.turns[turn].leader if turn < len(self.turns) else self.players[0]

    def artists_of(self, turn: int) -> tuple[str, ...]:
        """From the leader's left, so that a different player answers first each turn."""
        players = self.turns[turn].players if turn < self.now else self.players
        seat = players.index(self.leader_of(turn))
        return (*players[seat + 1 :], *players[:seat])

    def at(self, turn: int) -> "Order":
        led = (replace(it, players=self.players) for it in self.turns[self.now : turn])
        return replace(
            self, turns=(*self.turns[: self.now], *led, *self.turns[max(self.now, turn) :]), now=turn
        )

    def _then(self, coming: list[Turn]) -> "Order":
        return replace(self, turns=(*self.turns[: self.now], *coming))

    def _with(self, turn: Turn, earliest: int) -> "Order":
        """The turn goes at the end of its time round."""
        places = (place + 1 for place, it in enumerate(self.turns) if it.round <= turn.round)
        place = max(earliest, *places, 0)
        return replace(self, turns=(*self.turns[:place], turn, *self.turns[place:]))

    def extended(self, rounds: int) -> "Order":
        more = (Turn(player, round) for round in range(self.rounds, rounds) for player in self.players)
        return replace(self, turns=(*self.turns, *more), rounds=rounds)

    def joined(self, player: str) -> "Order":
        order = replace(self, players=(*self.players, player))
        for round in range(self.round, self.rounds):
            if not any((it.leader, it.round) == (player, round) for it in self.turns):
                order = order._with(Turn(player, round), self.now + 1)
        return order

    def left(self, player: str) -> "Order":
        order = self._then([it for it in self.turns[self.now :] if it.leader != player])
        return replace(order, players=tuple(it for it in self.players if it != player))

    def skipped(self, player: str) -> "Order":
        """To the end of the time round, and always behind one other player if there is one."""
        coming = list(self.turns[self.now :])
        place = next((place for place, it in enumerate(coming) if it.leader == player), None)
        if place is None:
            return self
        other = next((at for at in range(place, len(coming)) if coming[at].leader != player), place)
        own = coming[place : max(other, place + 1)]
        order = self._then(coming[:place] + coming[place + len(own) :])
        for count, turn in enumerate(own):
            order = order._with(turn, self.now + place + 1 + count)
        return order

    def last_round(self) -> "Order":
        round = max(it.round for it in self.turns[: self.now + 1])
        return replace(
            self._then([it for it in self.turns[self.now :] if it.round <= round]), rounds=round + 1
        )

    def ended(self) -> "Order":
        return self._then([])
