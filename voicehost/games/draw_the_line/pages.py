"""Draw the Line on phones: the Sketcher's word and path, the Guessers' pads, and both at the end."""

from voicehost.conversation import pad_pages as pads
from voicehost.conversation.pages import Props, Scene, deals, ending, stage, team_called
from voicehost.core.card import Path
from voicehost.core.grammar import line, listed, toml
from voicehost.core.inputs import Action, Touched
from voicehost.core.pad import numbered, pad
from voicehost.core.pile import Seen
from voicehost.games.draw_the_line.round import DrawTheLine
from voicehost.games.draw_the_line.rules import PAGES, Copied, Sketched, Team, is_icon_number
from voicehost.games.draw_the_line.sketcher import with_new_line, with_point, without_last
from voicehost.language.pictures.geometry import path_in_shapes
from voicehost.phones.kept import Calls
from voicehost.phones.log import Kind, View


def place_in(calls: Calls, said: list[int]) -> int:
    """How far through their calls a Sketcher is, given the numbers said so far; -1 before the first."""
    numbers, place = [number for number, _ in calls], -1
    for number in said:
        if numbers[place + 1 : place + 2] == [number]:
            place += 1
        elif number in numbers[place + 1 :] and number not in numbers[: place + 1]:
            place = numbers.index(number)  # a skip; any other number is one said again
    return place


class DrawTheLineScene(Scene):
    def __init__(self, props: Props, game: DrawTheLine) -> None:
        super().__init__(props)
        self.game = game
        self.state = game.state

    @property
    def key(self) -> str:
        return f"{self.props.keeper.kept.games}/{self.state.round}/{deals(self.state.pile)}"

    @property
    def sheet(self) -> str:
        return f"{self.key}/{self.state.phase}"

    @property
    def between_cards(self) -> bool:
        return not self.game.racing

    def colour(self, name: str) -> int:
        return self._team_colour(self.state.team_of(name))

    def _team_colour(self, team: str) -> int:
        """A team that is named after a colour gets it."""
        colours = [colour.casefold() for colour in toml("say/setup")["colours"]]
        names = [it.name.casefold() for it in self.state.teams]
        spare = iter(place for place, colour in enumerate(colours) if colour not in names)
        given = [colours.index(name) if name in colours else next(spare) for name in names]
        return given[names.index(team.casefold())]

    def _role(self, name: str) -> str:
        if self.state.over or self.state.team_of(name) not in self.state.standing:
            return "watcher"
        return "sketcher" if name in self.game.sketchers else "guesser"

    def public(self) -> View:
        state, card = self.state, self.game.card
        heading = stage(f"table_{state.phase}", names=listed(self.game.sketchers)) if not state.over else None
        return (ending(state.winners) if state.over else {"stage": heading}) | {
            "progress": line("phones.round", round=state.round + (not state.over)),
            "board": [self._row(team) for team in state.teams],
            "hint": card.hint if card and state.word.misses else None,  # D11: it has been read aloud
            "pads": self._open_pads(),
            "reveal": None if self.game.racing else self._reveal(),
        }

    def _row(self, team: Team) -> View:
        state, name = self.state, team.name
        roles = {"sketcher": state.sketchers[name], "guessers": listed(state.guessers(name))}
        out = self.game.racing and name not in state.standing
        return {
            "name": name,
            "colour": self._team_colour(name),
            "score": state.scores[name],
            "active": name in state.winners,
            "badge": "winner" if name in state.winners else "out" if out else None,
            "detail": listed(team.players) if state.over else line("phones.team_roles", brief=False, **roles),
            "errors": state.errors[name] if self.game.racing else None,
            "call": next(reversed(state.numbers(name)), None),
        }

    def _open_pads(self) -> list[View]:
        if self.talk.table.house.advanced or not self.game.racing:  # D16
            return []
        state, seats = self.state, self.props.keeper.kept.seats
        return [
            self._work(
                name, state.team_of(name), state.pages[state.team_of(name)], state.word.copies.get(name, ())
            )
            for name in self.game.guessers
            if name in seats or name in state.word.copies
        ]

    def _work(self, label: str, team: str, page: int, calls: Calls) -> View:
        shown = pads.shown(page, calls)
        return {
            "name": label,
            "colour": self._team_colour(team),
            "pad": shown,
            "shapes": pads.in_shapes(calls),
        }

    def _reveal(self) -> View | None:
        """The last word raced, which the host has named."""
        state, word = self.state, self.state.previous
        if not word.dealt:
            return None
        result = state.results[-1] if state.results else None
        winner = result.winner if result and result.card == word.card else None
        works = []
        for team in state.teams:
            page = min(state.scores[team.name] + (team.name != winner), PAGES)  # D13
            drawings = {line("phones.sketch_of", team=team.name): numbered(word.sketches.get(team.name, ()))}
            drawings |= {line("phones.copy_of", name=it): word.copies.get(it, ()) for it in team.players}
            works += [self._work(label, team.name, page, calls) for label, calls in drawings.items() if calls]
        card = self.game.card_at(word.card)
        return {"card": card and {"answer": card.answer}, "works": works}

    def _path(self, name: str) -> Path:
        """In the race the host prompts a Sketcher by ear with the ready path, if they made none."""
        own, card = self.state.word.sketches.get(self.state.team_of(name), ()), self.game.card
        prompted = self.game.racing and self.talk.table.player(name).by_ear
        return card.path if card and prompted and not any(own) else own

    def private(self, name: str) -> View:
        state, role, team = self.state, self._role(name), self.state.team_of(name)
        if state.over:
            return {}
        page, said = state.pages[team], state.numbers(team)
        roles = {"sketcher": state.sketchers[team], "guessers": listed(state.guessers(team))}
        view: View = {"stage": stage(f"{role}_{state.phase}", team=team, page=page, **roles)}
        if role == "guesser":
            calls = state.word.copies.get(name, ())
            mode, number = "copy" if self.game.racing else "study", pads.offered(calls, said)
            view["pad"] = pads.shown(page, calls) | {"mode": mode, "next": number}
            view["form"] = "guess" if self.game.racing else None
            if said:
                view["stage"] |= {
                    "note": line("phones.called", name=state.sketchers[team], number=said[-1]),
                    "loud": True,
                }
        elif role == "sketcher":
            view |= self._for_sketcher(name, page, said)
            for last in self.props.log.lines(name, self.key)[-1:]:
                view["stage"] |= {"note": last["text"], "loud": True} if last["kind"] is Kind.REQUEST else {}
        return view | {"errors": state.errors[team] if self.game.racing else None}

    def _for_sketcher(self, name: str, page: int, said: list[int]) -> View:
        card, seen, path = self.game.card, self.state.word.seen, self._path(name)
        calls = numbered(path)
        if self.game.racing:
            mode = {"mode": "mime", "place": place_in(calls, said), "next": pads.following(said)}
        else:
            mode = {
                "mode": "sketch",
                "lifted": bool(path) and not path[-1],
                "ready": bool(seen and card and card.path),
            }
        view: View = {"pad": pads.shown(page, calls) | mode}
        if card:
            view["card"] = {"label": line("phones.your_word"), "face": seen and {"answer": card.answer}}
        return view

    def tags(self, name: str) -> set[str]:
        state = self.state
        tags = {
            self._role(name): True,
            "timed": self.game.left is not None,
            "missed": bool(state.word.misses),
            "undisturbed": not state.word.misses,
            "amendable": self.game.racing or state.amendable is not None,
            "informed": state.word.seen or self.game.card is None,
        }
        return {tag for tag, holds in tags.items() if holds}

    def waits_for(self, name: str) -> bool:
        return self.talk.table.player(name).by_ear and not self.state.word.seen

    def answer(self, name: str, words: str) -> None:
        if self.game.racing and self._role(name) == "guesser":
            team = [it.name for it in self.state.teams].index(self.state.team_of(name))
            self.props.say(name, line("phones.sentence_guess", team=team_called(team), words=words))

    def touch(self, name: str, touched: Touched) -> None:
        role, page = self._role(name), self.state.pages[self.state.team_of(name)]
        tapped = touched.action is Action.TAP
        if touched.action is Action.LOOK:
            self._look(name)
        elif role == "guesser" and self.game.racing:
            before = self.state.word.copies.get(name, ())
            if (calls := pads.copied(before, touched)) != before:
                self.game.record(Copied(name, calls))
                self.tell(name, *pads.about_change(page, calls, touched))
        elif role == "sketcher" and not self.game.racing:
            self._sketch(name, page, touched)
        elif role == "sketcher" and tapped and is_icon_number(touched.number):
            self.props.say(name, str(touched.number))
            self._remind(name, page, touched.number)
        elif tapped:
            self.tell(name, *pads.about_icon(page, touched.cell))

    def _look(self, name: str) -> None:
        if self._role(name) == "sketcher" and (card := self.game.card):
            if not self.state.word.seen:
                self.game.record(Seen())
            self.show_card(name, line("phones.your_word"), card)

    def _remind(self, name: str, page: int, number: int) -> None:
        if cell := dict(numbered(self._path(name))).get(number):
            icon = pad().pages[page - 1].icon_at(cell)
            words = {"icon": icon.name, "noise": icon.noises[0], "mime": icon.mime}
            self.tell(name, line("by-ear.prompt", brief=False, number=number, **words))

    def _sketch(self, name: str, page: int, touched: Touched) -> None:
        card, before = self.game.card, self._path(name)
        path = {
            Action.TAP: with_point(before, touched.cell),
            Action.NEW_LINE: with_new_line(before),
            Action.RUB_OUT: without_last(before),
            Action.CLEAR: (),
            Action.READY_PATH: card.path if card and card.path else before,
        }.get(touched.action, before)
        if path == before or not self.state.word.dealt:
            return
        self.game.record(Sketched(self.state.team_of(name), path))
        calls = numbered(path)
        if touched.action is Action.NEW_LINE:
            self.tell(name, line("by-ear.new_line"))
        elif touched.action is Action.READY_PATH:
            self.tell(name, line("by-ear.path", shapes=path_in_shapes(path), count=len(calls)))
        else:
            self.tell(name, *pads.about_change(page, calls, touched))
