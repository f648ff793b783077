"""The roll call of answers, or quick scoring. No verdict is given until all have answered."""

from dataclasses import replace

from voicehost.conversation.clarifying import NO_CARD, TRIES, Cleared, Unheard, clear_up, is_aside, spelling
from voicehost.conversation.flows import Asking, Dismiss, Flow, agreed, awaiting, say
from voicehost.conversation.speakers import name_first
from voicehost.conversation.structure import Awaited, Move
from voicehost.core.card import Card
from voicehost.core.equipment import Channel
from voicehost.core.inputs import Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.text import normal, words
from voicehost.games.listen_up import results, rules
from voicehost.games.listen_up.play import ListenUp
from voicehost.language.understanding.names import players_called, with_names
from voicehost.language.understanding.reading import Verdict, read_guess
from voicehost.language.understanding.slots import nearest_player
from voicehost.language.words.matching import answer_in, bare, is_called, is_thing, match
from voicehost.language.words.wording import holds

BIG_TABLE = 7  # players
LONGEST_ANSWER = 2  # words, of one that names no thing that the host knows
LONGEST_DENIAL = 6  # words, of one that only says what the thing is not


def is_quick(game: ListenUp) -> bool:
    return game.table.house.scoring == "quick"


def waiting(game: ListenUp) -> list[str]:
    """Those still to answer. Players who do not write go first, so that they copy nobody."""
    answered = {answer.player for answer in game.state.answers}
    artists = [game.table.player(name) for name in game.state.artists if name not in answered]
    later = {name: place for place, name in enumerate(game.asked_later)}
    artists.sort(key=lambda it: (it.channel is Channel.PHONE, later.get(it.name, -1), not it.by_ear))
    return [artist.name for artist in artists if artist.by_ear or not is_quick(game)]


def _called(game: ListenUp) -> str | None:
    return next(iter(waiting(game)), None)


def _on_phone(game: ListenUp, name: str) -> bool:
    return game.table.player(name).channel is Channel.PHONE


def awaits(game: ListenUp) -> Awaited:
    if game.state.revealed:
        return "who", None
    return "answer", _called(game) or (None if is_quick(game) else game.state.leader)


def begin(game: ListenUp) -> Flow:
    game.unclear, game.by_voice, game.asked_later = {}, [], []
    yield say("listen-up.pencils_down")
    if len(game.state.players) >= BIG_TABLE and not is_quick(game):
        yield say("listen-up.offer_quick")
    together = [it for it in waiting(game) if game.table.player(it).by_ear and not _on_phone(game, it)]
    if len(together) > 1:
        yield say("listen-up.together", names=together)
    yield from call(game)


def call(game: ListenUp) -> Flow:
    """Ask for what is due next, or score the turn."""
    called = _called(game)
    if game.state.revealed:
        yield say("listen-up.who_got_it")
    elif called and _on_phone(game, called):
        yield say("listen-up.call_phones", names=waiting(game))
    elif called:
        yield say("listen-up.call", name=called)
    elif is_quick(game):
        yield say("listen-up.pads_up")
    elif game.card is None:
        yield say("listen-up.what_was_it", leader=game.state.leader)
    elif _doubted(game, game.card):
        return (yield from show_card(game))
    else:
        return (yield from results.score(game, [it.player for it in game.state.answers if it.right]))
    yield awaiting(*awaits(game))


def help_(game: ListenUp) -> Flow:
    topic = "who" if game.state.revealed else "answering" if waiting(game) else "pads"
    yield say(f"listen-up.help_{topic}", leader=game.state.leader)
    yield from call(game)


def _doubted(game: ListenUp, card: Card) -> bool:
    answers = game.state.answers
    misheard = any(it.player in game.by_voice and it.said and not it.right for it in answers)
    unhearable = misheard and bool(game.evening.world.lacks([normal(card.answer)]))
    return unhearable or any(answer.unheard for answer in answers)


def show_card(game: ListenUp, *_: object) -> Flow:
    yield from game.record(rules.Revealed())
    yield from (
        game.reveal(game.card) if game.card else [say("listen-up.show_own_card", leader=game.state.leader)]
    )
    yield from call(game)


def got_it(game: ListenUp, command: Command) -> Flow:
    heard_right = [answer.player for answer in game.state.answers if answer.right]
    yield from results.score(game, [*heard_right, *command.among(game.state.artists)])


def _is_talk(game: ListenUp, speech: FreeSpeech) -> bool:
    """A sentence that puts no thing forward is no answer. It never depends on how near the card it is."""
    heard = speech.heard
    if speech.aside:
        return len(words(heard.text)) > 1 or is_aside(speech, game.card or NO_CARD)
    found = match(heard.text, NO_CARD)
    said = words(found.said)
    refused = found.refused and not (len(said) > LONGEST_DENIAL and holds(found.said, "negations"))
    sentence = heard.certain and len(said) > LONGEST_ANSWER and not refused
    return sentence and answer_in(heard.text, game.things) is None


def overhear(game: ListenUp, speech: FreeSpeech) -> Asking[bool]:
    heard, card = speech.heard, game.card or NO_CARD
    whole = is_thing(heard.text) or is_called(bare(heard.text), card)
    if (speech.aside or not whole) and _is_talk(game, speech):
        return False
    if not waiting(game) and not is_quick(game):
        return heard.speaker in (None, game.state.leader) and (yield from _name_own_card(game, heard))
    named = None if whole or heard.speaker else name_first(heard, players_called(game.language, game.table))
    return (yield from _take(game, *named or (heard.speaker or _called(game), heard)))


def _may_answer(game: ListenUp, name: str) -> Asking[bool]:
    if any(answer.player == name for answer in game.state.answers):
        yield say("listen-up.answered_already", name=name)
        return False
    return name in game.state.artists


def _take(game: ListenUp, name: str | None, heard: Utterance) -> Asking[bool]:
    if name is None or not (yield from _may_answer(game, name)):
        return name in game.state.artists
    card = game.card or NO_CARD
    ruling = read_guess(heard, card, game.things, earlier=game.unclear.get(name, ()))
    if ruling.verdict is Verdict.NOTHING:
        return False
    yield Cue(Earcon.HEARD, at_once=True)
    if ruling.verdict is Verdict.AGAIN or heard.over_host:
        yield from _ask_again(game, name, heard)
        return True
    if heard.spoken:
        game.by_voice.append(name)
    said = "" if ruling.verdict is Verdict.PASSED else ruling.said
    right = ruling.verdict is Verdict.CORRECT
    lookalike = not right and match(said, card, lookalikes=True).correct
    yield from _commit(game, rules.Answered(name, said, right, lookalike), private=heard.source.private)
    return True


def _ask_again(game: ListenUp, name: str, heard: Utterance) -> Flow:
    game.unclear.setdefault(name, []).append(heard)
    if len(game.unclear[name]) < TRIES:
        yield say("listen-up.again" if name == _called(game) else "listen-up.again_named", name=name)
        yield awaiting("answer", name)
    else:
        spell = say("listen-up.spell_or_table", name=name)
        yield from _take_cleared(game, name, (yield from clear_up(heard, name, spell, player=name)))


def _take_cleared(game: ListenUp, name: str, word: Cleared) -> Flow:
    if word is Unheard.TABLE_DECIDES:
        yield from _commit(game, rules.Answered(name, "", unheard=True))
    elif not (word and (yield from _take(game, name, word))):
        yield from call(game)


def _commit(game: ListenUp, answer: rules.Answered, *, private: bool = False) -> Flow:
    before = _called(game)
    yield Dismiss(answer.player)
    yield from game.record(answer)
    called = _called(game)
    if private or answer.unheard:
        if called or is_quick(game) or game.card is None:
            yield say("listen-up.sealed", name=answer.player)
    elif answer.said:
        yield say(
            "listen-up.echo" if answer.player == before else "listen-up.says",
            name=answer.player,
            said=answer.said,
        )
    else:
        yield say("listen-up.echo_pass", name=answer.player)
    if private and called and (called == before or _on_phone(game, called)):
        yield awaiting("answer", called)  # the call has been made
    else:
        yield from call(game)


def _answerer(game: ListenUp, command: Command) -> str | None:
    """The leader's name in an answer only says whom it is told to: "No idea, Ada"."""
    told = command.slots.get("name") == game.state.leader and command.in_own_words
    return (command.heard.speaker if told else command.answerer) or _called(game)


def _named_answer(game: ListenUp, command: Command) -> Flow:
    name = _answerer(game, command)
    if _is_talk(game, FreeSpeech(command.words)):
        return
    corrects = command.in_own_words and command.addressed and name not in waiting(game)
    yield from _change(game, command) if corrects else _take(game, name, command.words)


def _strangers_answer(game: ListenUp, command: Command) -> Flow:
    """It must not use up the answer of whoever was called."""
    stranger, table = "".join(command.newcomers), with_names(Expect((), language=game.language), game.table)
    if name := nearest_player(stranger, table):
        yield from _named_answer(game, replace(command, slots={"name": name}))
    else:
        yield say("problems.not_playing", name=stranger, names=game.table.names)


def _pass(game: ListenUp, command: Command) -> Flow:
    if (name := _answerer(game, command)) and (yield from _may_answer(game, name)):
        yield from _commit(game, rules.Answered(name, ""))


def _same(game: ListenUp, command: Command) -> Flow:
    """The last answer that the table heard, or that of the player who is named."""
    name = command.heard.speaker or _called(game)
    given = [it for it in game.state.answers if not it.unheard and not _on_phone(game, it.player)]
    copied = next((it for it in given if it.player in command.named), given[-1] if given else None)
    if copied is None:
        yield say("listen-up.same_as_what")
    elif name and (yield from _may_answer(game, name)):
        yield from _commit(game, replace(copied, player=name), private=command.heard.source.private)


def _spell(game: ListenUp, command: Command) -> Flow:
    if (name := command.heard.speaker or _called(game)) and name in waiting(game):
        yield from _take_cleared(game, name, (yield from spelling(say("listen-up.spell", name=name), name)))


def _correct(game: ListenUp, command: Command) -> Flow:
    """Only a spoken answer can have been misheard; a typed one is committed."""
    answered, speaker = [answer.player for answer in game.state.answers], command.heard.speaker
    name = speaker or (answered[-1] if answered else _called(game))
    if name in game.by_voice and name in answered:
        yield from game.record(rules.Withdrawn(name))
    elif speaker is None and not holds(words(command.heard.text)[0], "negations"):
        name = _called(game)
    yield from _take(game, name, command.words)


def _change(game: ListenUp, command: Command) -> Flow:
    """In a player's own words it may be the next artist who speaks, so the host asks."""
    answered, speaker = [answer.player for answer in game.state.answers], command.heard.speaker
    name = command.answerer or (answered[-1] if answered else _called(game))
    if name in answered:
        if name not in game.by_voice and (speaker == name or _on_phone(game, name)):
            return (yield from game.tell(say("listen-up.answered_already", name=name)))
        sure = speaker == name and command.sure
        if not (sure or (yield from agreed(command, say("listen-up.confirm_change", name=name)))):
            name = None
        if game.state.phase is not rules.Stage.ANSWERING or game.state.revealed:
            return
        yield from game.record(*[rules.Withdrawn(name)] if name else ())
    if not (command.part and (yield from _take(game, name, command.part))):
        yield from call(game)


def ask_later(game: ListenUp, name: str) -> Flow:
    game.asked_later.append(name)
    yield Dismiss(name)
    yield say("listen-up.asked_later", name=name)
    yield from call(game)


def withdraw(game: ListenUp, name: str) -> Flow:
    yield from game.record(rules.Withdrawn(name))
    yield say("listen-up.withdrawn", name=name)
    yield from game.go_on()


def _name_own_card(game: ListenUp, heard: Utterance) -> Asking[bool]:
    ruling, answers = read_guess(heard, NO_CARD, game.things), game.state.answers
    if ruling.verdict is Verdict.NOTHING:
        return False
    if ruling.verdict is not Verdict.WRONG or any(answer.unheard for answer in answers):
        yield from show_card(game)
    else:
        card = Card(ruling.said)
        yield say("host.reveal", answer=card.answer)
        yield from results.score(game, [it.player for it in answers if match(it.said, card).correct])
    return True


MOVES: dict[str, Move] = {
    "answer": _named_answer,
    "stranger-answers": _strangers_answer,
    "passes": _pass,
    "same": _same,
    "correction": _correct,
    "change-answer": _change,
    "spell": _spell,
}
