"""Draw the Line on phones: the Sketcher's word and path, the Guessers' pads, and both at the end."""

from collections.abc import Sequence

from voicehost.conversation import pad_pages as pads
from voicehost.conversation.pages import Page, Pages, deals
from voicehost.core.calls import Calls
from voicehost.core.card import Card, Path
from voicehost.core.outputs import Note
from voicehost.core.pad import numbered
from voicehost.core.table import Table, Team
from voicehost.games.draw_the_line.rules import PAGES, Stage, State


def place_in(calls: Calls, said: list[int]) -> int:
    """How far through their calls a Sketcher is, given the numbers said so far; -1 before the first."""
    numbers, place = [number for number, _ in calls], -1
    for number in said:
        if numbers[place + 1 : place + 2] == [number]:
            place += 1
        elif number in numbers[place + 1 :] and number not in numbers[: place + 1]:
            place = numbers.index(number)  # a skip; any other number is one said again
    return place


def role_of(state: State, name: str) -> str:
    if state.over or state.team_of(name) not in state.standing:
        return "watcher"
    return "sketcher" if name in state.holders else "guesser"


def path_of(state: State, table: Table, card: Card | None, name: str) -> Path:
    """In the race the host prompts a Sketcher by ear with the ready path, if they made none."""
    own = state.word.sketches.get(state.team_of(name), ())
    prompted = state.phase is Stage.RACING and table.player(name).by_ear
    return card.path if card and prompted and not any(own) else own


class DrawTheLinePages(Pages[State]):
    @property
    def _racing(self) -> bool:
        return self.state.phase is Stage.RACING

    @property
    def _card(self) -> Card | None:
        return self.view.card_at(self.state.word.card)

    @property
    def key(self) -> str:
        return f"{self.keeper.kept.games}/{self.state.round}/{deals(self.state.pile)}"

    @property
    def sheet(self) -> str:
        return f"{self.key}/{self.state.phase}"

    @property
    def between_cards(self) -> bool:
        return not self._racing

    def colour(self, name: str) -> int:
        return self._team_colour(self.state.team_of(name))

    def _team_colour(self, team: str) -> int:
        """A team that is named after a colour gets it."""
        colours = [colour.casefold() for colour in self.view.language.toml("say/setup")["colours"]]
        names = [it.name.casefold() for it in self.state.teams]
        spare = iter(place for place, colour in enumerate(colours) if colour not in names)
        given = [colours.index(name) if name in colours else next(spare) for name in names]
        return given[names.index(team.casefold())]

    def public(self) -> Page:
        state, card = self.state, self._card
        return (self.ending(state.winners) if state.over else {"stage": self._table_stage()}) | {
            "progress": self.line("phones.round", round=state.round + (not state.over)),
            "board": [self._row(team) for team in state.teams],
            "hint": card.hint if card and state.word.misses else None,
            "pads": self._open_pads(),
            "reveal": None if self._racing else self._reveal(),
        }

    @property
    def _unready(self) -> str:
        return self.listed(name for name in self.state.holders if name not in self.keeper.ready)

    @property
    def _turn(self) -> str | None:
        """The team that has the floor, unless all play at once."""
        if self.state.turns is not None:
            return self.state.playing[0]
        return next(iter(self.view.awaited), None) if self._racing else None

    def _table_stage(self) -> Page:
        key = "table_turn" if self._racing and self._turn else f"table_{self.state.phase}"
        return self.stage(key, names=self._unready, team=self._turn)

    def _badge(self, team: str) -> str | None:
        state = self.state
        if state.over:
            return "winner" if team in state.winners else None
        if self._racing and team in state.playing and team not in state.standing:
            return "out"
        return (
            "ready" if state.sketchers[team] in self.keeper.ready else "turn" if team == self._turn else None
        )

    def _row(self, team: Team) -> Page:
        state, name = self.state, team.name
        roles = {"sketcher": state.sketchers[name], "guessers": self.listed(state.guessers(name))}
        return {
            "name": name,
            "colour": self._team_colour(name),
            "score": state.scores[name],
            "active": name in state.winners if state.over else name == self._turn,
            "badge": self._badge(name),
            "detail": self.listed(team.players)
            if state.over
            else self.line("phones.team_roles", brief=False, **roles),
            "errors": state.errors[name] if self._racing else None,
            "call": next(reversed(state.numbers(name)), None),
        }

    def _open_pads(self) -> list[Page]:
        if self.table.house.advanced or not self._racing:  # D16
            return []
        state, seats = self.state, self.keeper.kept.seats
        return [
            self._work(
                name, state.team_of(name), state.pages[state.team_of(name)], state.word.copies.get(name, ())
            )
            for name in self.state.all_guessers
            if name in seats or name in state.word.copies
        ]

    def _work(self, label: str, team: str, page: int, calls: Calls) -> Page:
        shown = pads.shown(page, calls)
        return {
            "name": label,
            "colour": self._team_colour(team),
            "pad": shown,
            "shapes": pads.in_shapes(calls),
        }

    def _reveal(self) -> Page | None:
        """The last word raced, which the host has named."""
        state, word = self.state, self.state.previous
        if not word.dealt:
            return None
        result = state.results[-1] if state.results else None
        winner = result.winner if result and result.card == word.card else None
        works = []
        for team in state.teams:
            page = min(max(state.scores[team.name] + (team.name != winner), 1), PAGES)  # D13
            drawings = {
                self.line("phones.sketch_of", team=team.name): numbered(word.sketches.get(team.name, ()))
            }
            drawings |= {self.line("phones.copy_of", name=it): word.copies.get(it, ()) for it in team.players}
            works += [self._work(label, team.name, page, calls) for label, calls in drawings.items() if calls]
        card = self.view.card_at(word.card)
        return {
            "id": f"{self.keeper.kept.games}/{card.answer if card else state.round}",
            "card": card and {"answer": card.answer},
            "result": self.line("draw-the-line.won" if winner else "draw-the-line.nobody_won", team=winner)
            if result and result.card == word.card
            else None,
            "guesses": [
                self.line("phones.guessed", team=it.team, said=it.said) for it in word.misses if it.said
            ],
            "works": works,
        }

    def private(self, name: str, notes: Sequence[Page]) -> Page:
        state, role, team = self.state, role_of(self.state, name), self.state.team_of(name)
        if state.over:
            return {}
        page, said = state.pages[team], state.numbers(team)
        roles = {"sketcher": state.sketchers[team], "guessers": self.listed(state.guessers(team))}
        view: Page = {"stage": self.stage(f"{role}_{state.phase}", team=team, page=page, **roles)}
        if role == "guesser":
            calls = state.word.copies.get(name, ())
            mode, number = "copy" if self._racing else "study", pads.offered(calls, said)
            view["pad"] = pads.shown(page, calls) | {"mode": mode, "next": number}
            view["form"] = "guess" if self._racing else None
            if said:
                view["stage"] |= {
                    "note": self.line("phones.called", name=state.sketchers[team], number=said[-1]),
                    "loud": True,
                }
        elif role == "sketcher":
            view |= self._for_sketcher(name, page, said)
            for last in notes[-1:]:
                view["stage"] |= {"note": last["text"], "loud": True} if last["kind"] is Note.REQUEST else {}
        if role == "sketcher" and name in self.keeper.ready and self._unready:
            view["stage"] |= {"note": self.line("phones.waiting_for", names=self._unready), "loud": True}
        if self._racing and self.view.awaited:
            view["floor"] = self.line("phones.table_turn", team=self._turn)
        return view | {"errors": state.errors[team] if self._racing else None}

    def _for_sketcher(self, name: str, page: int, said: list[int]) -> Page:
        card, seen, path = self._card, self.state.word.seen, path_of(self.state, self.table, self._card, name)
        calls = numbered(path)
        if self._racing:
            mode = {"mode": "mime", "place": place_in(calls, said), "next": pads.following(said)}
        else:
            mode = {
                "mode": "sketch",
                "lifted": bool(path) and not path[-1],
                "ready_path": bool(seen and card and card.path),
                "may_start": seen or card is None,
                "waiting": name in self.keeper.ready and bool(self._unready),
            }
        view: Page = {"pad": pads.shown(page, calls) | mode}
        if card:
            view["card"] = {"label": self.line("phones.your_word"), "face": seen and {"answer": card.answer}}
        return view

    def tags(self, name: str) -> set[str]:
        state = self.state
        tags = {
            role_of(self.state, name): True,
            "timed": self._racing and state.word.left is not None,
            "missed": bool(state.word.misses),
            "undisturbed": not state.word.misses,
            "amendable": self._racing or state.amendable is not None,
        }
        return {tag for tag, holds in tags.items() if holds}

    def waits_for(self, name: str) -> bool:
        return self.table.player(name).by_ear and not self.state.word.seen
