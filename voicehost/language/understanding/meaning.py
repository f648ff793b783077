"""From an utterance to its meaning: the plain forms first, then people's own words.

This runs once for each utterance, and never sees the dealt card.
"""

from dataclasses import replace

from voicehost.core.inputs import Reading, Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Speech, Unclear
from voicehost.core.text import normal, words
from voicehost.language.understanding.addressing import without_wake_word
from voicehost.language.understanding.classifier import Classify
from voicehost.language.understanding.intents import Intent, parse, sentences_of, split_names
from voicehost.language.understanding.own_words import Sentence, in_own_words
from voicehost.language.understanding.reading import guesses, narrow, read_intent
from voicehost.language.understanding.slots import people, tokens, written
from voicehost.language.words.numbers import duration, number, numbers
from voicehost.language.words.wording import bare, is_thing, only_passes

_READINGS, _WITHIN = 3, 2.0  # of a transcript that have a say, and their greatest gap


def _with_wake_word(heard: Utterance, expect: Expect) -> Utterance:
    readings = tuple(Reading(f"{expect.wake_word} {it.text}", it.gap) for it in heard.readings)
    return replace(heard, readings=readings)


def _as_written(name: str, heard: Utterance) -> str:
    said = [it for it in tokens(heard.text) if it.word and f" {it.word} " in f" {name} "]
    text = " ".join(it.text for it in said[-len(name.split()) :])
    return written(text if normal(text) == name else name)


def _command(intent: Intent, heard: Utterance, expect: Expect) -> Command:
    called = dict(expect.called)
    slots = {key: called.get(it, it) if key in ("name", "team") else it for key, it in intent.slots.items()}
    if "number" in slots:
        slots["number"] = str(number(slots["number"]))
    if "time" in slots:
        slots["seconds"] = str(duration(slots["time"]))
    players = tuple(called.get(it, it) for it in split_names(slots.get("names", ""), expect))
    part = next((narrow(heard, expect, slot) for slot in ("thing", "words") if slot in slots), None)
    newcomers = (_as_written(slots["newcomer"], heard),) if "newcomer" in slots else ()
    return Command(intent.name, heard, slots, intent.addressed, players, part, newcomers)


def _plain(heard: Utterance, expect: Expect) -> Command | None:
    intent = read_intent(heard, expect)
    return _command(intent, heard, expect) if intent and intent.name != "unknown" else None


def _at_another_time(heard: Utterance, expect: Expect) -> Command | None:
    """A plain request that is not legal now, which must not pass for one that is."""
    contexts = tuple(name for name, it in sentences_of(expect.language).items() if "addressed" in it)
    return _plain(heard, replace(expect, contexts=contexts))


def _is_brief_move(text: str, expect: Expect) -> bool:
    """A thing, a pass or a number where one is due, which needs no model."""
    if expect.speech in (Speech.NUMBER, Speech.RACE) and numbers(text):
        return True
    rest = people(text, expect).rest  # "Cleo, kite"
    thing = only_passes(normal(text)) or any(is_thing(it) or bare(it) in expect.things for it in (text, rest))
    return expect.speech is Speech.LETTERS or (expect.speech in (Speech.GUESS, Speech.RACE) and thing)


def _is_card_with_wake_word(text: str, expect: Expect) -> bool:
    due = expect.speech in (Speech.GUESS, Speech.RACE)
    return due and expect.wake_word in normal(text) and bare(text) in expect.things


def understand(
    heard: Utterance, expect: Expect, classify: Classify, *, woken: bool = False, about: str = ""
) -> Meaning:
    """A `woken` host has just heard its wake word alone. `about` is a request that awaits its yes."""
    intent, called = read_intent(heard, expect), woken or heard.addressed
    if (
        called
        and not (intent and intent.addressed)
        and (meant := _plain(_with_wake_word(heard, expect), expect))
    ):
        return meant
    if _is_card_with_wake_word(heard.text, expect):
        return FreeSpeech(heard)
    if guesses(intent, expect):
        return FreeSpeech(narrow(heard, expect, "words"))
    if intent and intent.name != "unknown":
        return _command(intent, heard, expect)

    readings = [it for it in heard.transcripts or heard.readings if it.gap <= _WITHIN][:_READINGS]
    rests = [without_wake_word(it.text, expect) for it in readings]
    addressed = called or rests[0] is not None or intent is not None
    said = tuple(Reading(rest or it.text, it.gap) for it, rest in zip(readings, rests, strict=True))
    if not addressed and _is_brief_move(heard.text, expect):
        return FreeSpeech(heard, aside=_is_aside(heard, expect))
    restated = replace(heard, readings=said[:1])
    restated = _with_wake_word(restated, expect) if addressed else restated
    if (addressed or heard.transcripts) and (meant := _plain(restated, expect)):
        return replace(meant, heard=heard)

    # A closed grammar turns chatter into whatever it holds, so its readings tell nothing of a meaning.
    free = heard.certain or heard.transcripts or addressed or expect.speech is Speech.ANYTHING
    meaning = in_own_words(Sentence(heard, said, addressed, expect, classify, about)) if free else None
    if addressed:
        other = _at_another_time(restated, expect)
        brief = len(words(said[0].text)) == 1 and isinstance(meaning, Command)  # "again", "back"
        return (None if brief else other) or meaning or Unclear(heard)
    if _is_aside(heard, expect) and not isinstance(meaning, Command):
        meaning = FreeSpeech(heard, aside=True)
    meant = None if heard.spoken else _plain(_with_wake_word(heard, expect), expect)
    if meant and not isinstance(meaning, Command):
        return FreeSpeech(heard, aside=not is_thing(heard.text), nearest=meant.name)
    return meaning or FreeSpeech(heard)


def _is_aside(heard: Utterance, expect: Expect) -> bool:
    return parse(heard.text, Expect(("asides",), language=expect.language)) is not None
