"""Turns what a line most likely means into a move, a reply or free speech, or into doubt."""

import re
from collections.abc import Sequence
from dataclasses import replace

from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Talk, Unclear
from voicehost.core.text import normal, words
from voicehost.language.understanding.answers import as_answer, things_in
from voicehost.language.understanding.denials import heeding_denial
from voicehost.language.understanding.intents import parse, sentences_of
from voicehost.language.understanding.paraphrases import Paraphrase, entry
from voicehost.language.understanding.recipients import as_transfer, recipients
from voicehost.language.understanding.sentence import Sentence
from voicehost.language.understanding.slots import people
from voicehost.language.words.numbers import amount, duration
from voicehost.language.words.sentences import answer_in

# The chance from which the host acts, and that from which it asks.
CALLED = (0.65, 0.4)
OVERHEARD = (0.7, 0.55)
HARMLESS = 0.35  # enough for a move that only speaks
WORTH_NAMING = 0.1
SECOND_TOPIC = 0.2  # a question of the rules that may be about this too gets both answers
CLAUSE = 0.85  # the chance from which one clause speaks for its sentence
_MOST_CLAUSES = 6
_BRIEF = 8  # words of a reply that only names someone


def _command(sentence: Sentence, it: Paraphrase, *, sure: bool = True) -> Command:
    expect, singling_out = sentence.expect, sentence.is_one_of("singling_out", it.intent)
    who = recipients(it.text, sentence) if singling_out else people(it.text, expect)
    takes_newcomers = sentence.is_one_of("with_newcomers", it.intent)
    players = who.players or (() if takes_newcomers else who.mistyped)
    lists = sentences_of(expect.language)["lists"]
    channel, game = (
        next((key for key, ways in lists[kind].items() if any(way in normal(it.text) for way in ways)), None)
        for kind in ("channel", "game")
    )
    last_word = re.split(sentence.rule("recount"), it.text, flags=re.I)[-1]
    counted = last_word if amount(last_word) else it.text
    picked = {
        "name": next(iter(players), None),
        "team": next(iter(who.teams), None),
        "number": amount(counted),
        "seconds": duration(counted),
        "channel": channel,
        "game": game,
        "said": it.text,
    }
    flags = expect.language.toml("words/meanings")["flags"].items()
    picked |= {flag: bool(re.search(rf"\b(?:{pattern})\b", normal(it.text))) for flag, pattern in flags}
    slots = {key: str(value) for key, value in picked.items() if value} | dict(it.slots)
    check = "" if sure or sentence.is_one_of("confirming", it.intent) else it.meaning
    offers = sentence.is_one_of("with_answer", it.intent) and answer_in(who.rest, expect.things)
    part = things_in(sentence) if offers else None
    command = Command(
        it.intent, sentence.heard, slots, sentence.addressed, players, part, who.newcomers, sure, check
    )
    return (sentence.is_one_of("scoring", it.intent) and as_transfer(command, sentence)) or command


def _clauses(sentence: Sentence) -> list[str]:
    """None of a sentence that has only one, or of a speech."""
    parts = re.split(sentence.rule("clauses"), sentence.readings[0].text, flags=re.I)
    clauses = [it for it in parts if words(it)]
    return clauses if 1 < len(clauses) <= _MOST_CLAUSES else []


def _main_clause(sentence: Sentence, ranked: Sequence[Paraphrase]) -> Paraphrase | None:
    """A reason or a remark can drown the point: "Fine, if it stops the whining"."""
    tops = [found[0] for clause in _clauses(sentence) if (found := sentence.ranked(clause))]
    if re.search(sentence.rule("no_reply"), sentence.readings[0].text, re.I):
        return None
    if not sentence.addressed:  # only a reply is due, and it comes first
        tops = [it for it in tops[:1] if sentence.is_one_of("replying", it.intent)]
    clear = {it.meaning: it for it in tops if it.legal and it.chance >= CLAUSE}
    likely = [it for it in ranked if it.meaning in clear and it.chance >= WORTH_NAMING / 2]
    unsure = ranked[0].meaning == "unsure" and ranked[0].chance >= CALLED[0]
    return replace(likely[0], chance=CLAUSE) if likely and len(clear) == 1 and not unsure else None


def _joining(sentence: Sentence, clause: Paraphrase) -> Command | None:
    """Between games, "and Grandma too" needs no verb."""
    if "over" not in sentence.expect.contexts or not re.search(sentence.rule("joining"), normal(clause.text)):
        return None
    command = replace(_command(sentence, replace(clause, intent="add-player")), addressed=True)
    return command if command.newcomers and len(words(clause.text)) <= _BRIEF // 2 else None


def _together(requests: list[Command]) -> list[Command]:
    """The same thing for several players needs one yes: "give Tom and Dad a point each"."""
    counts = {it.slots["number"] for it in requests if "number" in it.slots}
    if len({it.name for it in requests}) != 1 or len(counts) > 1:
        return requests
    slots = {**requests[0].slots, **({"number": counts.pop()} if counts else {})}
    players = tuple(name for it in requests for name in it.players)
    newcomers = tuple(name for it in requests for name in it.newcomers)
    return [replace(requests[0], slots=slots, players=players, newcomers=newcomers)]


def _ends_on_name(clause: str, sentence: Sentence) -> bool:
    return words(clause)[-1] in sentence.expect.names


def _several(sentence: Sentence, whole: Paraphrase) -> Command | None:
    """Requests in one breath: "Eve wants in, and Dan has to go". A reason is no second request."""
    commands: dict[object, Command] = {}
    paused = "paused" in sentence.expect.contexts
    for clause in _clauses(sentence):
        best = next(iter(sentence.ranked(clause)), None)
        if best and (joining := _joining(sentence, best)):
            commands.setdefault(joining.newcomers[0], joining)
            continue
        # "I think Cleo" is no request of its own in "I think Cleo and Dan should get a point".
        doubted = (
            best
            and whole.chance >= CLAUSE
            and best.intent != whole.intent
            and _ends_on_name(clause, sentence)
        )
        if best is None or best.chance < (CLAUSE if doubted else CALLED[0]):
            continue
        command = _command(sentence, best)
        named = command.newcomers if best.intent == "add-player" else command.players
        if sentence.is_one_of("by_name", best.intent) and named:
            commands.setdefault(named[0], replace(command, addressed=True))
        elif best.legal and sentence.is_one_of("beside", best.intent) and (best.intent != "resume" or paused):
            commands.setdefault(best.intent, command)
    found = list(commands.values())
    going_on = [it for it in found if sentence.is_one_of("going_on", it.name)]
    requests = [it for it in found if it not in going_on]
    if len(going_on[:1] + requests) < 2 or not (sentence.addressed or going_on):
        return None
    if {it.name for it in requests} == {"add-player", "remove-player"}:
        coming = tuple(name for it in requests if it.name == "add-player" for name in it.newcomers)
        going = tuple(name for it in requests if it.name == "remove-player" for name in it.players)
        requests = [replace(requests[0], name="replace-player", players=going, newcomers=coming)]
    requests = _together(requests)
    # A new game is dealt to the table as it has been changed.
    first, *rest = (*going_on[:1], *requests) if paused else (*requests, *going_on[:1])
    return replace(first, then=tuple(rest))


def _last_word(sentence: Sentence) -> str | None:
    """Whoever changes their mind is held to the last thing said: "No, wait, yes"."""
    text = normal(sentence.readings[0].text)
    found = re.search(sentence.rule("change_of_mind"), text)
    intent = found and parse(found["last"], replace(sentence.expect, contexts=("yes-no",)))
    return intent.name if intent else None


def _names_someone(sentence: Sentence, best: Paraphrase) -> Command | None:
    """A reply to "Who...?" needs nothing but its names."""
    expect, text = sentence.expect, sentence.readings[0].text
    who = people(text, expect)
    request = sentence.addressed and best.legal and not entry(best.meaning, expect).get("reply")
    if request or len(words(text)) > _BRIEF or re.search(sentence.rule("negations"), normal(text)):
        return None
    players = who.players or who.mistyped
    if "who" in expect.contexts and len(players + who.teams) == 1 and best.meaning != "answer":
        slots = {"name": players[0]} if players else {"team": who.teams[0]}
        return Command("player" if players else "team", sentence.heard, slots, sentence.addressed)
    if "several" not in expect.contexts or not players:
        return None
    rest, speaker = normal(who.rest), sentence.heard.speaker
    players += (speaker,) if speaker and re.search(sentence.rule("myself"), rest) else ()
    lists = expect.language.toml("words/meanings")["lists_of_names"].items()
    intent = next((it for it, pattern in lists if re.fullmatch(pattern, f"{rest} ".lstrip())), None)
    return Command(intent, sentence.heard, {}, sentence.addressed, players) if intent else None


def _about_the_rules(sentence: Sentence, ranked: Sequence[Paraphrase]) -> Command | None:
    topics = [it for it in ranked if it.intent == "rules" and it.legal]
    others = next((it.chance for it in ranked if it not in topics), 0)
    if (chance := sum(it.chance for it in topics)) < max(HARMLESS, others):
        return None
    command, second = _command(sentence, topics[0]), topics[1]
    both = second.chance / chance >= SECOND_TOPIC and topics[0].slots and second.slots
    return replace(command, slots={**command.slots, "also": second.slots["topic"]}) if both else command


def _talk(sentence: Sentence, ranked: Sequence[Paraphrase]) -> Meaning:
    """A line that is no move."""
    best, expect = ranked[0], sentence.expect
    chances = {it.meaning: it.chance for it in ranked}
    talk = {it: sum(chances.get(meaning, 0) for meaning in _meanings(it, expect)) for it in Talk}
    if talk[Talk.ANSWER] >= HARMLESS:
        return as_answer(sentence)
    if sentence.addressed and not (best.meaning == Talk.NAMES or (best.meaning == "unsure")):
        nearest = next((it.meaning for it in ranked if it.legal and it.chance >= WORTH_NAMING), "")
        return Unclear(sentence.heard, nearest=nearest, foreign=best.meaning == "other-request")
    kind = next((it for it in Talk if talk[it] >= OVERHEARD[0]), None)
    content = sum(chance for it, chance in talk.items() if it is not Talk.CHATTER)
    request = best.intent if best.intent and best.chance >= OVERHEARD[0] and not best.legal else None
    return FreeSpeech(sentence.heard, sentence.addressed, content < HARMLESS, request, kind)


def _meanings(talk: Talk, expect: Expect) -> list[str]:
    meanings = expect.language.toml("words/meanings")["meanings"]
    return [meaning for meaning, rule in meanings.items() if rule.get("kind") == talk]


def in_own_words(sentence: Sentence) -> Meaning | None:
    """None if there is no model to tell."""
    if not (ranked := sentence.ranked()):
        return None
    ranked = [*heeding_denial(sentence, ranked)]
    best, heard = ranked[0], sentence.heard
    if (
        command := _several(sentence, best)
        or _names_someone(sentence, best)
        or _about_the_rules(sentence, ranked)
    ):
        return command
    if "yes-no" in sentence.expect.contexts and (reply := _last_word(sentence)):
        return Command(reply, heard, addressed=sentence.addressed)
    if not (best.legal and best.chance >= CLAUSE):
        best = _main_clause(sentence, ranked) or best
    acts, asks = CALLED if sentence.addressed else OVERHEARD
    if best.legal and sentence.is_one_of("harmless", best.intent):
        # Several kinds of answer would do for "how did we get on?".
        asking = sum(it.chance for it in ranked if it.legal and sentence.is_one_of("harmless", it.intent))
        acts = asks = acts if not sentence.addressed else 0 if asking >= acts else HARMLESS
    elif best.intent in ("yes", "no") or not best.legal:
        acts = asks = CALLED[0]  # nobody can be asked whether they meant yes
    if best.intent and best.chance >= asks and (best.legal or sentence.addressed):
        return _command(sentence, best, sure=best.chance >= acts)
    return _talk(sentence, ranked)
