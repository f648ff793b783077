"""Listens to a description for things, questions, early answers and "finished"."""

from voicehost.conversation.flows import (
    Ask,
    Asking,
    Dismiss,
    Flow,
    Line,
    ask,
    event,
    mention,
    one_of,
    say,
    yes_no,
)
from voicehost.core.inputs import Tick, Utterance
from voicehost.core.meanings import Command, FreeSpeech, Meaning, Talk
from voicehost.core.outputs import Cue, Earcon
from voicehost.core.text import normal
from voicehost.games.listen_up import answers, results, rules
from voicehost.games.listen_up.play import ListenUp
from voicehost.language.descriptions.closing import is_lone_done, only_closes
from voicehost.language.descriptions.patterns import fits
from voicehost.language.descriptions.referee import Notice, Strictness, notice

PATIENCE = 8.0  # seconds; an overheard question that nobody owns up to costs nothing
SILENCE = 30.0  # seconds; an instruction takes a while to draw
AFTER_DONE = 1.5  # seconds; a leader who talks on did not say it
_FREE = ("score", "whose-turn", "time-left", "help", "pause", "more-time", "louder", "quieter")
_REPLAYS = ("repeat", "replay", "replay-earlier", "back", "replay-all")
_ONWARD = ("replay-later", "next")  # "I've drawn that" asks for no replay, unless it is a question
_THING = Cue(Earcon.THING, at_once=True)


def finish(game: ListenUp) -> Flow:
    yield Dismiss()
    yield from game.record(rules.Finished())
    yield Cue(Earcon.HEARD, at_once=True)
    yield from answers.begin(game)


def _is_aside(speech: FreeSpeech, noticed: Notice) -> bool:
    """Talk of other things is free (L10). So is a request that only lacks the wake word."""
    overheard = speech.talk is Talk.CHATTER and speech.heard.speaker is None and bool(noticed.concrete)
    return (
        (overheard and not fits("geometry", normal(speech.heard.text)))
        or noticed.aside
        or (noticed.question and speech.talk is not Talk.QUESTION and speech.nearest in _FREE)
    )


def mind_silence(game: ListenUp, tick: Tick) -> Flow:
    """Asks once a turn after a long silence, unless a bell will come, and once after a lone "done"."""
    if tick.speech_since is not None and game.described_at is not None:
        game.described_at = tick.now
    after_done = game.heard_done and AFTER_DONE not in game.silences_minded
    silence = AFTER_DONE if after_done else SILENCE
    silent = game.described_at is not None and tick.now - game.described_at >= silence
    due = after_done or (game.left is None and SILENCE not in game.silences_minded)
    if silent and due and not game.evening.question:
        game.silences_minded.add(silence)
        leader = game.state.leader
        line = say("listen-up.is_it_finished", leader=leader)
        if (yield from yes_no(line, player=leader, only=(leader,), passing=True, patience=PATIENCE)):
            yield from finish(game)


def overhear(game: ListenUp, speech: FreeSpeech) -> Asking[bool]:
    heard = speech.heard
    noticed = notice(heard, game.card, Strictness(game.table.house.strictness))
    game.described_at, game.heard_done = game.evening.now, heard.speaker is None and is_lone_done(heard)
    if not (noticed.answer or noticed.finished) and _is_aside(speech, noticed):
        return False
    if heard.source.private:  # typed on a phone by a player who does not speak: the host is their voice
        yield say("listen-up.relay", name=heard.speaker, words=heard.text)
    if heard.speaker is None:
        yield from _from_anyone(game, heard, noticed)
    elif heard.speaker == game.state.leader:
        yield from _from_leader(game, heard, noticed)
    elif noticed.answer:
        yield from results.named_early(game, heard.speaker)
    elif (
        speech.nearest in (*_REPLAYS, *_ONWARD * noticed.question) and game.table.player(heard.speaker).by_ear
    ):
        yield say("by-ear.help_replay")
    elif noticed.question:
        yield from results.adjust(game, rules.question(heard.speaker))
    return True


def _from_leader(game: ListenUp, heard: Utterance, noticed: Notice) -> Flow:
    if noticed.answer:
        return (yield from results.spoil(game))
    if not (noticed.finished and only_closes(heard.text)):
        game.last_words.append(heard)
    if noticed.concrete:
        yield _THING
    asked = False
    if (yield from _warn(game, noticed)) and game.table.house.fouls == "penalty":
        leader, asked = game.state.leader, not heard.speaker
        line = say("listen-up.confirm_foul", leader=leader)
        if not asked or (yield from yes_no(line, player=leader, patience=PATIENCE)):
            yield from results.adjust(game, rules.foul(game.state))
    if noticed.finished:
        yield from finish(game)
    elif asked:
        yield from game.prompt()


def _from_anyone(game: ListenUp, heard: Utterance, noticed: Notice) -> Flow:
    if noticed.answer:
        yield from (_THING, Dismiss())
        yield from results.said_answer(game, (yield from _ask_who("listen-up.who_named", 3 * PATIENCE)))
    elif noticed.question and not (noticed.check or noticed.finished):
        if noticed.concrete:
            yield _THING
        name = yield from _ask_who("listen-up.who_asked", PATIENCE, passing=True)
        if name in game.state.artists:
            yield from results.adjust(game, rules.question(name))
        yield from game.prompt()
    elif noticed.called_out:
        yield _THING
    else:
        yield from _from_leader(game, heard, noticed)


def _who(meaning: Meaning) -> Command | Line | None:
    reply = one_of("player", "me", "nobody")(meaning)
    return say("host.say_name") if reply and reply.name == "me" and reply.player is None else reply


def _ask_who(key: str, patience: float, *, passing: bool = False) -> Asking[str | None]:
    reply = yield from ask(Ask(say(key), "who", _who, ("who",), patience=patience, passing=passing))
    return reply.player if isinstance(reply, Command) and reply.name != "nobody" else None


def _warn(game: ListenUp, noticed: Notice) -> Asking[bool]:
    if game.table.house.fouls == "off":
        return False
    for word in noticed.concrete:
        yield event("foul", word=word)
    if noticed.concrete:
        yield mention("listen-up.foul", words=noticed.concrete)
    elif noticed.check:
        yield mention("listen-up.checked", leader=game.state.leader)
    return bool(noticed.concrete) or noticed.check
