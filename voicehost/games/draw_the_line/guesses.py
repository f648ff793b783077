"""The race of guesses: they are ruled on in the order in which they began, however they arrive."""

from dataclasses import replace

from voicehost.conversation.clarifying import NO_CARD, TRIES, Cleared, Unheard, clear_up, spelling
from voicehost.conversation.flows import Ask, Asking, Dismiss, Flow, ask, mention, one_of, say, yes_no
from voicehost.conversation.pages import note
from voicehost.conversation.speakers import name_first
from voicehost.conversation.structure import Move
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Talk
from voicehost.core.outputs import Cue, Earcon, Note
from voicehost.core.pad import pad
from voicehost.core.records import Reseated
from voicehost.core.text import UNKNOWN, words
from voicehost.games.draw_the_line import results, rules
from voicehost.games.draw_the_line.play import DrawTheLine, Guess
from voicehost.language.understanding.intents import parse
from voicehost.language.understanding.names import teams_called
from voicehost.language.understanding.reading import (
    AS_GOOD,
    Ruling,
    Verdict,
    read_guess,
    read_numbers,
    sounds_right,
)
from voicehost.language.words.matching import answer_in, bare, has_lead_in, is_thing, match, mentions

PATIENCE = 6.0  # seconds that the race is held for a reply
MOST_UNCLAIMED = 3  # in a row, before guesses must name their team
STRAY_WORDS = 3  # fewer, on a team's microphone, may well be a mime's noise
WARNING_GAP = 20.0  # seconds


def _may_be_icon(heard: Utterance) -> bool:
    """A mime's "moo" is often heard as "moon", with the noise close behind."""
    return any(
        pad().named(it.text) or pad().named(bare(it.text)) for it in heard.readings if it.gap <= AS_GOOD
    )


def overhear(game: DrawTheLine, speech: FreeSpeech) -> Asking[bool]:
    heard = speech.heard
    if heard.speaker in game.sketchers:
        yield from _from_sketcher(game, heard.speaker, heard.text)
        return True
    team = game.team_of(heard)
    if team is None and "," in heard.text:  # without its comma, "red balloon" may be anyone's guess
        team, heard = name_first(heard, teams_called(game.language, game.table)) or (None, heard)
    if team is None and game.table.house.named_guesses:
        return False
    if _is_guess(game, replace(speech, heard=heard), team):
        yield from _add(game, Guess(heard.start, heard, team))
        return True
    talking = len(words(heard.text.replace(UNKNOWN, ""))) >= STRAY_WORDS and not _may_be_icon(heard)
    if team and heard.spoken and talking and not speech.aside:
        yield from _warn(game, team)
    return False


def _from_sketcher(game: DrawTheLine, name: str, text: str) -> Flow:
    icon = pad().named(text)
    if game.card and mentions(text, game.card):
        yield from results.replay(game, "spoiled")
    elif icon is None or bare(text) in (icon.name, *icon.aliases):  # D7: noises, but no names
        yield from _warn(game, game.state.team_of(name))


def _warn(game: DrawTheLine, team: str) -> Flow:
    if game.evening.now - game.warned.get(team, -WARNING_GAP) >= WARNING_GAP:
        game.warned[team] = game.evening.now
        yield mention("draw-the-line.stray", name=game.state.sketchers[team])


def _is_guess(game: DrawTheLine, speech: FreeSpeech, team: str | None) -> bool:
    """On the shared microphone this never looks at the card, lest asking "whose?" give it away."""
    heard, text, typed = speech.heard, speech.heard.text, not speech.heard.spoken
    if speech.aside and len(words(text)) > 1 and bare(text) not in game.things:
        return False
    card = game.card if team else None
    if card and match(text, card, slips=typed).correct:
        return True
    if card and sounds_right(heard, card) and not _may_be_icon(heard):
        return True
    if speech.aside or match(text, NO_CARD).passed:
        return False
    if _may_be_icon(heard):
        return bool(heard.speaker) and typed and has_lead_in(text)
    offered = answer_in(text, game.things) if typed else None
    if offered and pad().named(offered):
        return False  # "got the cow"
    # An article alone also opens "a bit slower"; a longer lead-in opens only a guess.
    opens_a_guess = has_lead_in(text) and (
        len(words(text)) - len(words(bare(text))) > 1 or len(words(text)) == 2
    )
    if (
        is_thing(text)
        or bare(text) in game.things
        or opens_a_guess
        or (offered and speech.talk is Talk.ANSWER)
    ):
        return True
    if heard.over_host:
        return bool(words(text.replace(UNKNOWN, "")))
    return typed and team is not None and (len(words(bare(text))) == 1 or match(text, NO_CARD).refused)


def _is_miming(game: DrawTheLine, heard: Utterance) -> bool:
    """An icon's name or noise, a number or "next" is no guess, even in the box for guesses."""
    if game.card and match(heard.text, game.card, lookalikes=True).correct:
        return False
    request = parse(heard.text, Expect(("race", "asides"), language=game.language))
    return bool(pad().named(heard.text) or read_numbers(heard) or request)


def _named_guess(game: DrawTheLine, command: Command) -> Flow:
    if name := next((it for it in (command.heard.speaker, command.answerer) if it in game.sketchers), None):
        yield from _from_sketcher(game, name, command.heard.text)
    elif {"name", "team"} & command.slots.keys() or not _is_miming(game, command.words):
        yield from _add(game, Guess(command.heard.start, command.words, game.team_of(command)))
    else:
        yield note(command.heard.speaker or "", game.language.line("draw-the-line.no_guess"), kind=Note.WORDS)


def _add(game: DrawTheLine, guess: Guess) -> Flow:
    yield Cue(Earcon.HEARD, at_once=True)
    game.pending = sorted([*game.pending, guess], key=lambda it: it.start)
    if not guess.heard.spoken:  # a spoken guess waits for the tick, which tells who else was speaking
        yield from settle(game)


def _drop(game: DrawTheLine, guess: Guess) -> None:
    game.pending = [it for it in game.pending if it is not guess]


def _read(game: DrawTheLine, guess: Guess) -> Ruling:
    if guess.heard.over_host:
        return Ruling(Verdict.AGAIN)
    return read_guess(guess.heard, game.card or NO_CARD, game.things, lookalikes=True, earlier=guess.earlier)


def settle(game: DrawTheLine) -> Flow:
    question = game.evening.question
    if game.pending and question and question.ask.passing and question.ask.about:
        yield Dismiss()  # a guess does not wait for the reply to "Pause?"
    while game.pending and game.evening.question is None:
        guess = game.pending[0]
        if game.speech_since is not None and game.speech_since <= guess.start + rules.DEAD_HEAT:
            return
        if guess.team is None and not guess.heard.over_host:
            yield from _ask_whose(game, guess)
        elif guess.team is not None and guess.team not in game.state.standing:
            _drop(game, guess)
            yield say("draw-the-line.sitting_out", team=guess.team)
        else:
            yield from _rule(game, guess)


def _rule(game: DrawTheLine, guess: Guess) -> Flow:
    ruling, refused = _read(game, guess), match(guess.heard.text, NO_CARD).refused
    if ruling.verdict is Verdict.AGAIN or guess.team is None:
        return (yield from _ask_again(game, guess))
    if ruling.verdict is Verdict.WRONG and game.card is None and not refused:
        return (yield from _ask_sketcher(game, guess.team, guess, ruling.said))
    _drop(game, guess)
    if ruling.verdict is Verdict.CORRECT and _dead_heat(game, guess):
        yield from results.replay(game, "dead_heat")
    elif ruling.verdict is Verdict.CORRECT:
        yield from results.right(game, guess.team, ruling.said)
    elif ruling.verdict is Verdict.WRONG and refused:
        yield say("draw-the-line.one_guess", team=guess.team)
    elif ruling.verdict is Verdict.WRONG:
        game.ruled[guess.team] = guess
        yield from results.wrong(game, guess.team, ruling.said)


def _dead_heat(game: DrawTheLine, guess: Guess) -> bool:
    return guess.heard.spoken and any(
        rival.team != guess.team
        and rival.team in game.state.standing
        and rival.start - guess.start <= rules.DEAD_HEAT
        and _read(game, rival).verdict is Verdict.CORRECT
        for rival in game.pending
    )


def _ask_whose(game: DrawTheLine, guess: Guess) -> Flow:
    state = game.state
    if state.turns is not None:
        guess.team = state.playing[0]
        return

    def read(meaning: Meaning) -> Command | None:
        reply = one_of("team", "player", "me", "nobody")(meaning)
        return reply if reply and (reply.name == "nobody" or game.team_of(reply)) else None

    line = say("draw-the-line.whose", teams=game.language.listed((team.name for team in state.teams), "or"))
    # A microphone hears the reply best if it hears nothing else.
    reply = yield from ask(
        Ask(line, "who", read, ("who",), passing=not guess.heard.spoken, patience=PATIENCE)
    )
    if not isinstance(reply, Command) or reply.name == "nobody":
        _drop(game, guess)
        game.unclaimed = (game.unclaimed + 1) % MOST_UNCLAIMED
        if not game.unclaimed:
            yield Reseated(game.table.with_rules(named_guesses=True))
            yield say("draw-the-line.named_only", team=state.teams[0].name)
        return
    guess.team, game.unclaimed = game.team_of(reply), 0
    if reply.name != "team" and reply.player in game.sketchers:
        _drop(game, guess)
        yield from _from_sketcher(game, reply.player, guess.heard.text)


def _ask_again(game: DrawTheLine, guess: Guess) -> Flow:
    if len(guess.earlier) + 1 >= TRIES and guess.team and not guess.heard.over_host:
        spell = say("draw-the-line.spell_or_sketcher", team=guess.team)
        return (
            yield from _retry(
                game, guess, (yield from clear_up(guess.heard, guess.team, spell, None, PATIENCE))
            )
        )

    def read(meaning: Meaning) -> Utterance | None:
        heard, named = meaning.heard, one_of("guess", "correction")(meaning)
        team = game.team_of(named or heard)
        other = guess.team and team and team != guess.team
        miming = read_numbers(heard) or pad().named(heard.text) or heard.speaker in game.sketchers
        if other or miming or not (named or isinstance(meaning, FreeSpeech)):
            return None
        guess.team = guess.team or team
        return named.words if named else heard

    line = say("draw-the-line.again" if guess.team else "draw-the-line.again_anyone", team=guess.team)
    yield from _retry(game, guess, (yield Ask(line, "answer", read, patience=PATIENCE, passing=True)))


def _retry(game: DrawTheLine, guess: Guess, word: Cleared) -> Flow:
    if word is None:
        _drop(game, guess)
    elif word is Unheard.TABLE_DECIDES:
        yield from _ask_sketcher(game, guess.team or "", guess, "")
    else:
        guess.heard, guess.earlier = word, (*guess.earlier, guess.heard)


def _offer_spelling(game: DrawTheLine, command: Command) -> Flow:
    if (team := game.miming_team(command)) is None:
        yield say("draw-the-line.spell_whose", team=game.state.standing[0])
    elif game.evening.question is None:
        game.pending.append(guess := Guess(command.heard.start, command.heard, team))
        spelt = yield from spelling(say("draw-the-line.spell", team=team), patience=2 * PATIENCE)
        yield from _retry(game, guess, spelt)
        yield from settle(game)


def _ask_sketcher(game: DrawTheLine, team: str, guess: Guess, said: str) -> Flow:
    name = game.state.sketchers[team]
    key = "draw-the-line.sketcher_rules" if said else "draw-the-line.sketcher_rules_unheard"
    line, judges = say(key, team=team, said=said, name=name), tuple(game.sketchers)
    yes = yield from yes_no(line, player=name, only=judges, passing=not guess.heard.spoken)
    _drop(game, guess)
    if yes is None:
        return
    if not yes:
        game.ruled[team] = guess
    yield from (results.right if yes else results.wrong)(game, team, said)


def _correct(game: DrawTheLine, command: Command) -> Flow:
    """A misheard guess loses its X and keeps its time. A typed one cannot have been misheard."""
    heard, misses = command.heard, game.state.word.misses
    team = game.team_of(heard) or (misses[-1].team if misses else None)
    first, start = game.ruled.pop(team or "", None), heard.start
    if team and first and not first.heard.source.exclusive and game.state.errors[team]:
        yield from game.record(rules.Forgiven(team))
        yield game.round_event()
        yield say("draw-the-line.misheard", team=team)
        start = first.start
    if heard.speaker not in game.sketchers:
        yield from _add(game, Guess(start, command.words, team))


MOVES: dict[str, Move] = {"guess": _named_guess, "correction": _correct, "spell": _offer_spelling}
