"""The race of guesses: they are ruled on in the order in which they began, however they arrive."""

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from voicehost.conversation.guessing import NO_CARD, TRIES, ask_spelling, check_hearing, is_aside
from voicehost.conversation.talk import Question
from voicehost.core.grammar import listed
from voicehost.core.inputs import Tick, Utterance
from voicehost.core.meanings import Expect
from voicehost.core.outputs import Earcon
from voicehost.core.pad import pad
from voicehost.core.text import UNKNOWN, words
from voicehost.games.draw_the_line import rules
from voicehost.language.understanding.intents import Intent
from voicehost.language.understanding.reading import (
    AS_GOOD,
    Ruling,
    Verdict,
    narrow,
    read_guess,
    read_numbers,
)
from voicehost.language.words.matching import bare, has_lead_in, is_thing, match, mentions

if TYPE_CHECKING:
    from voicehost.games.draw_the_line.round import DrawTheLine

WHO = Expect(("always", "who"))
PATIENCE = 6.0  # seconds that the race is held for a reply
MOST_UNCLAIMED = 3  # in a row, before guesses must name their team
STRAY_WORDS = 3  # fewer, on a team's microphone, may well be a mime's noise
WARNING_GAP = 20.0  # seconds


@dataclass
class Guess:
    start: float  # of the first try, kept when it is asked again
    heard: Utterance
    team: str | None
    tries: int = 1


def may_be_icon(heard: Utterance) -> bool:
    """A mime's "moo" is often heard as "moon", with the noise close behind."""
    readings = [heard.text, *(it.text for it in heard.readings if it.gap <= AS_GOOD)]
    return any(pad().named(text) or pad().named(bare(text)) for text in readings)


class Guesses:
    def __init__(self, game: "DrawTheLine") -> None:
        self.game = game
        self.talk = game.talk
        self.pending: list[Guess] = []
        self._ruled: dict[str, Guess] = {}  # each team's latest wrong guess
        self._speech_since: float | None = None
        self._unclaimed = 0
        self._warned: dict[str, float] = {}
        game.handlers |= {
            "guess": self._named_guess,
            "correction": self._correct,
            "spell": self._offer_spelling,
        }

    def forget(self) -> None:
        self.pending, self._ruled, self._warned = [], {}, {}

    def tick(self, tick: Tick) -> None:
        self._speech_since = tick.speech_since
        self._settle()

    def overhear(self, heard: Utterance) -> bool:
        game = self.game
        if heard.speaker in game.sketchers:
            self._from_sketcher(heard)
            return True
        team = game.team_of(heard)
        # Without its comma, "red balloon" may be anyone's guess.
        if team is None and "," in heard.text:
            team, heard = self.talk.name_first(heard, self.talk.table.teams_called) or (None, heard)
        if team is None and self.talk.table.house.named_guesses:
            return False
        if self._is_guess(heard, team):
            self._add(Guess(heard.start, heard, team))
            return True
        talking = len(words(heard.text.replace(UNKNOWN, ""))) >= STRAY_WORDS and not may_be_icon(heard)
        if team and heard.spoken and talking:
            self._warn(team)
        return False

    def _from_sketcher(self, heard: Utterance) -> None:
        icon = pad().named(heard.text)
        if self.game.card and mentions(heard.text, self.game.card):
            self.game.results.spoil()
        elif icon is None or bare(heard.text) in (icon.name, *icon.aliases):  # D7: noises, but no names
            self._warn(self.game.state.team_of(heard.speaker or ""))

    def _warn(self, team: str) -> None:
        if self.talk.now - self._warned.get(team, -WARNING_GAP) >= WARNING_GAP:
            self._warned[team] = self.talk.now
            text = self.talk.line("draw-the-line.stray", name=self.game.state.sketchers[team])
            self.talk.speak(text, unhurried=True)

    def _is_guess(self, heard: Utterance, team: str | None) -> bool:
        """On the shared microphone this never looks at the card, lest asking "whose?" give it away."""
        text, typed = heard.text, not heard.spoken
        if team and self.game.card and match(text, self.game.card, slips=typed).correct:
            return True
        if is_aside(heard, NO_CARD) or match(text, NO_CARD).passed:
            return False
        if may_be_icon(heard):
            return bool(heard.speaker) and typed and has_lead_in(text)
        # An article alone also opens "a bit slower"; a longer lead-in opens only a guess.
        opens_a_guess = has_lead_in(text) and (
            len(words(text)) - len(words(bare(text))) > 1 or len(words(text)) == 2
        )
        if is_thing(text) or bare(text) in self.talk.listen.things or opens_a_guess:
            return True
        if heard.over_host:
            return bool(words(text.replace(UNKNOWN, "")))
        return typed and team is not None and (len(words(bare(text))) == 1 or match(text, NO_CARD).refused)

    def _named_guess(self, heard: Utterance, intent: Intent) -> None:
        if heard.speaker in self.game.sketchers:
            self._from_sketcher(heard)
        elif (name := self.talk.answerer(heard, intent)) in self.game.sketchers:
            self._from_sketcher(replace(heard, source=heard.source.owned_by(name or "")))
        else:
            self._add(
                Guess(heard.start, narrow(heard, self.talk.listen, "thing"), self.game.team_of(heard, intent))
            )

    def _add(self, guess: Guess) -> None:
        self.talk.cue(Earcon.HEARD, at_once=True)
        self.pending.append(guess)
        self.pending.sort(key=lambda it: it.start)
        # A spoken guess waits for the tick, which tells who else was speaking.
        if not guess.heard.spoken:
            self._settle()

    def _read(self, guess: Guess) -> Ruling:
        if guess.heard.over_host:
            return Ruling(Verdict.AGAIN)
        return read_guess(guess.heard, self.game.card or NO_CARD, lookalikes=True)

    def _settle(self) -> None:
        while self.pending and self.talk.question is None:
            guess = self.pending[0]
            if self._speech_since is not None and self._speech_since <= guess.start + rules.DEAD_HEAT:
                return
            if guess.team is None and not guess.heard.over_host:
                self._ask_whose(guess)
            elif guess.team is not None and guess.team not in self.game.state.standing:
                self._drop(guess)
                self.talk.say("draw-the-line.sitting_out", team=guess.team)
            else:
                self._rule(guess)

    def _drop(self, guess: Guess) -> None:
        self.pending = [it for it in self.pending if it is not guess]

    def _rule(self, guess: Guess) -> None:
        ruling = self._read(guess)
        if ruling.verdict is Verdict.AGAIN or guess.team is None:
            self._ask_again(guess)
            return
        refused = match(guess.heard.text, NO_CARD).refused
        if ruling.verdict is Verdict.WRONG and self.game.card is None and not refused:
            self._ask_sketcher(guess.team, guess, ruling.said)
            return
        self._drop(guess)
        if ruling.verdict is Verdict.CORRECT and self._dead_heat(guess):
            self.game.results.dead_heat()
        elif ruling.verdict is Verdict.CORRECT:
            self.game.results.right(guess.team, ruling.said)
        elif ruling.verdict is Verdict.WRONG and refused:
            self.talk.say("draw-the-line.one_guess", team=guess.team)
        elif ruling.verdict is Verdict.WRONG:
            self._ruled[guess.team] = guess
            self.game.results.wrong(guess.team, ruling.said)

    def _dead_heat(self, guess: Guess) -> bool:
        return guess.heard.spoken and any(
            rival.team != guess.team
            and rival.team in self.game.state.standing
            and rival.start - guess.start <= rules.DEAD_HEAT
            and self._read(rival).verdict is Verdict.CORRECT
            for rival in self.pending
        )

    def _ask_whose(self, guess: Guess) -> None:
        talk, state = self.talk, self.game.state
        if state.turns is not None:
            guess.team = state.playing[0]
            return

        def unclaimed() -> None:
            self._drop(guess)
            self._unclaimed += 1
            if self._unclaimed >= MOST_UNCLAIMED:
                talk.seat(replace(talk.table, house=replace(talk.table.house, named_guesses=True)))
                talk.say("draw-the-line.named_only", team=state.teams[0].name)
                self._unclaimed = 0
            self._resume()

        def reply(heard: Utterance, intent: Intent | None) -> bool:
            if intent and intent.name == "nobody":
                unclaimed()
                return True
            team = intent and intent.name in ("team", "player", "me") and self.game.team_of(heard, intent)
            if not team or not intent:
                return False
            guess.team, self._unclaimed = team, 0
            if intent.name != "team" and talk.named(heard, intent) in self.game.sketchers:
                self._drop(guess)
                self._from_sketcher(
                    replace(guess.heard, source=heard.source.owned_by(talk.named(heard, intent) or ""))
                )
            self._resume()
            return True

        text = talk.line("draw-the-line.whose", teams=listed((team.name for team in state.teams), "or"))
        typed = not guess.heard.spoken  # a microphone hears the reply best if it hears nothing else
        talk.ask(Question(text, "who", WHO, reply, passing=typed, patience=PATIENCE, lapse=unclaimed))

    def _resume(self) -> None:
        self._settle()
        if self.game.racing and self.talk.question is None:
            self.talk.prompt("race")

    def _retry(self, guess: Guess, heard: Utterance) -> None:
        guess.heard = heard
        guess.tries += 1
        self._resume()

    def _give_up_on(self, guess: Guess) -> None:
        self._drop(guess)
        self._resume()

    def _ask_again(self, guess: Guess) -> None:
        if guess.tries >= TRIES and guess.team and not guess.heard.over_host:
            spell = partial(self._spell, guess.team, guess, "draw-the-line.spell_or_sketcher")
            take, lapse = partial(self._retry, guess), partial(self._give_up_on, guess)
            check_hearing(self.talk, guess.heard, guess.team, take, spell, patience=PATIENCE, lapse=lapse)
            return

        def reply(heard: Utterance, intent: Intent | None) -> bool:
            named = intent is not None and intent.name in ("guess", "correction")
            team = self.game.team_of(heard, intent if named else None)
            other = guess.team and team and team != guess.team
            miming = read_numbers(heard) or pad().named(heard.text) or heard.speaker in self.game.sketchers
            if other or miming or (intent and not named):
                return False
            guess.team = guess.team or team
            self._retry(guess, narrow(heard, self.talk.listen, "thing") if named else heard)
            return True

        key = "draw-the-line.again" if guess.team else "draw-the-line.again_anyone"
        text = self.talk.line(key, team=guess.team)
        self.talk.ask(
            Question(
                text, "answer", self.game.listen(), reply, patience=PATIENCE, passing=True,
                lapse=lambda: self._give_up_on(guess),
            )
        )  # fmt: skip

    def _spell(self, team: str, guess: Guess, key: str) -> None:
        ask_spelling(
            self.talk,
            self.talk.line(key, team=team),
            None,
            lambda spelt: self._retry(guess, spelt),
            partial(self._ask_sketcher, team, guess, ""),
            patience=2 * PATIENCE,
            lapse=lambda: self._give_up_on(guess),
        )

    def _offer_spelling(self, heard: Utterance, intent: Intent) -> None:
        team = self.game.icons.whose(heard, intent)
        if team is None:
            self.talk.say("draw-the-line.spell_whose", team=self.game.state.standing[0])
        elif self.talk.question is None:
            self.pending.append(Guess(heard.start, heard, team))
            self._spell(team, self.pending[-1], "draw-the-line.spell")

    def _ask_sketcher(self, team: str, guess: Guess, said: str) -> None:
        def decided(yes: bool) -> None:
            self._drop(guess)
            if yes:
                self.game.results.right(team, said)
            else:
                self._ruled[team] = guess
                self.game.results.wrong(team, said)
            self._resume()

        name = self.game.state.sketchers[team]
        key = "draw-the-line.sketcher_rules" if said else "draw-the-line.sketcher_rules_unheard"
        text, judges = self.talk.line(key, team=team, said=said, name=name), tuple(self.game.sketchers)
        self.talk.ask_yes_no(text, decided, player=name, only=judges, passing=not guess.heard.spoken)

    def _correct(self, heard: Utterance, intent: Intent) -> None:
        """A misheard guess loses its X and keeps its time. A typed one cannot have been misheard."""
        misses = self.game.state.word.misses
        team = self.game.team_of(heard) or (misses[-1].team if misses else None)
        first = self._ruled.pop(team or "", None)
        start = heard.start
        if team and first and first.heard.speaker is None and self.game.state.errors[team]:
            self.game.record(rules.Forgiven(team))
            self.game.round_event()
            self.talk.say("draw-the-line.misheard", team=team)
            start = first.start
        if heard.speaker not in self.game.sketchers:
            self._add(Guess(start, narrow(heard, self.talk.listen, "thing"), team))
