"""From an utterance to its meaning: the plain forms first, then people's own words.

This runs once for each utterance, and never sees the dealt card.
"""

from dataclasses import replace

from voicehost.core.inputs import Reading, Utterance
from voicehost.core.meanings import Command, Expect, FreeSpeech, Meaning, Speech, Talk, Unclear
from voicehost.core.text import UNKNOWN, normal, words
from voicehost.language.understanding.addressing import without_wake_word
from voicehost.language.understanding.answers import as_answer, several_answers
from voicehost.language.understanding.classifier import Classify
from voicehost.language.understanding.examples import is_stray, word_counts
from voicehost.language.understanding.intents import Intent, parse, sentences_of, split_names
from voicehost.language.understanding.introductions import names_in
from voicehost.language.understanding.language_model import is_outlandish
from voicehost.language.understanding.own_words import in_own_words
from voicehost.language.understanding.reading import POSSIBLE, RIVAL, guesses, narrow, read_intent
from voicehost.language.understanding.sentence import Sentence
from voicehost.language.understanding.slots import listed, namelike, people, tokens, written
from voicehost.language.understanding.tidying import SIGN, tidied
from voicehost.language.understanding.vocabulary import exclamations
from voicehost.language.words.numbers import duration, number, numbers
from voicehost.language.words.sentences import Offer, offer
from voicehost.language.words.wording import bare, holds, is_thing, only_passes

_READINGS, _WITHIN = 5, 4.0  # of a transcript that have a say, and their greatest gap
_BRIEF = 4  # words; a longer line may only speak of its thing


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


def plain_form(heard: Utterance, expect: Expect) -> Command | None:
    intent = read_intent(heard, expect)
    return _command(intent, heard, expect) if intent and intent.name != "unknown" else None


def _at_another_time(heard: Utterance, expect: Expect) -> Command | None:
    """A plain request that is not legal now, which must not pass for one that is."""
    contexts = tuple(name for name, it in sentences_of(expect.language).items() if "addressed" in it)
    meant = plain_form(heard, replace(expect, contexts=contexts))
    return meant if meant and (not meant.part or is_thing(meant.part.text)) else None


def _is_thing(text: str, expect: Expect) -> bool:
    due = expect.speech in (Speech.GUESS, Speech.RACE) and len(words(text)) <= _BRIEF
    return due and (is_thing(text) or bare(text) in expect.things)


def _is_brief_move(text: str, expect: Expect) -> bool:
    """A thing, a pass, a number or a name where one is due, which needs no model."""
    if expect.speech in (Speech.NUMBER, Speech.RACE) and numbers(text):
        return True
    if expect.speech is Speech.ANYTHING:
        found = names_in(text, expect.language, spoken=False)
        return found.alone and any(namelike(it, expect.language) for it in tokens(text))
    first, _, rest = normal(text).partition(" ")
    denies = holds(first, "negations") and " " in rest and _is_thing(rest, expect)  # "not a boat"
    passes = expect.speech is Speech.GUESS and (denies or only_passes(normal(text)))
    return expect.speech is Speech.LETTERS or passes or _is_thing(text, expect)


def _only_looks_plain(intent: Intent, heard: Utterance, expect: Expect) -> bool:
    """ "Thanks, referee" is more than the wake word, and "Dan says he's hungry" is no answer."""
    if intent.name == "wake":
        rest = without_wake_word((heard.transcripts or heard.readings)[0].text, expect) or ""
        calls = sentences_of(expect.language)["courtesies"]["calls"]
        return bool(heard.certain or heard.transcripts) and normal(rest) not in ("", *calls)
    if intent.name == "no-name" and heard.transcripts:  # "ten", for Ben
        return heard.transcripts[0].text in listed(expect.language, "given")
    said = intent.slots.get("thing", "")
    line = heard.text if heard.certain else next((it.text for it in heard.transcripts), "")
    if "number" in intent.slots and SIGN.search(line):
        return True
    who = people(line, expect)
    several = len(who.players) > 1 or len(who.teams) > 1
    if said and several and (people(said, expect).players or not is_thing(said)):
        return True
    talk = " " in said and all(word_counts(expect.language)[word] for word in said.split())
    if heard.transcripts and " " in said and not is_thing(said):  # the grammar forces things into talk
        freely = offer(people(heard.transcripts[0].text, expect).rest, expect.things)
        return freely == Offer() or (
            is_thing(freely.thing) and not is_thing(offer(said, expect.things).thing)
        )
    return heard.certain and talk and not (only_passes(said) or offer(said, expect.things) != Offer())


def _doubted(intent: Intent, heard: Utterance, expect: Expect) -> str:
    """A setting outlasts the game, so it is checked if it sounded much like something else."""
    language, name = expect.language, intent.name
    if name not in language.toml("words/hearing")["saved"] or not language.has(f"meanings.{name}"):
        return ""
    rivals = (parse(it.text, expect) for it in heard.transcripts if it.gap <= POSSIBLE)
    return name if any(it and it.addressed and it.name != name for it in rivals) else ""


def _is_aside(heard: Utterance, expect: Expect) -> bool:
    """A word of talk, or a player's name, as when the table prompts whoever is to answer."""
    close = (it.text for it in heard.readings if it.gap <= RIVAL)
    prompting = expect.speech is Speech.GUESS and heard.text in expect.names
    if prompting and not any(_is_thing(it, expect) for it in close):
        return True
    if heard.spoken and heard.text in exclamations():
        return True
    return parse(heard.text, Expect(("asides",), language=expect.language)) is not None


def understand(
    heard: Utterance, expect: Expect, classify: Classify, *, woken: bool = False, about: str = ""
) -> Meaning:
    """A `woken` host has just heard its wake word alone. `about` is a request that awaits its yes."""
    intent, called = read_intent(heard, expect), woken or heard.addressed
    if (
        called
        and not (intent and intent.addressed)
        and (meant := plain_form(_with_wake_word(heard, expect), expect))
    ):
        return meant
    if (
        expect.wake_word in normal(heard.text)
        and _is_thing(heard.text, expect)
        and bare(heard.text) in expect.things
    ):
        return FreeSpeech(heard)  # a card may hold the wake word
    if guesses(intent, expect):
        return FreeSpeech(narrow(heard, expect, "words"))
    if intent and intent.name != "unknown" and not _only_looks_plain(intent, heard, expect):
        return replace(_command(intent, heard, expect), check=_doubted(intent, heard, expect))

    readings = [it for it in heard.transcripts or heard.readings if it.gap <= _WITHIN][:_READINGS]
    rests = [without_wake_word(it.text, expect) for it in readings]
    addressed = called or rests[0] is not None or bool(intent and intent.addressed)
    said = tuple(
        Reading(tidied(rest or it.text, expect), it.gap) for it, rest in zip(readings, rests, strict=True)
    )
    sentence = Sentence(heard, said, addressed, expect, classify, about)
    if (heard.certain or heard.transcripts) and (answers := several_answers(sentence)):
        return answers
    return _to_the_host(sentence) if addressed else _to_the_table(sentence)


def _to_the_host(sentence: Sentence) -> Meaning:
    heard, expect = sentence.heard, sentence.expect
    restated = _with_wake_word(replace(heard, readings=sentence.readings[:1]), expect)
    if (meant := plain_form(restated, expect)) and "thing" not in meant.slots:
        return replace(meant, heard=heard)
    meaning = in_own_words(sentence)
    brief = len(words(sentence.readings[0].text)) == 1 and isinstance(meaning, Command)  # "again", "back"
    other = None if brief else _at_another_time(restated, expect)
    return meant or other or meaning or Unclear(heard)


def _means_nothing(overheard: Command, sentence: Sentence) -> bool:
    """The classifier finds a meaning in anything, even in a stray word or a sentence from the radio."""
    text, expect = normal(sentence.readings[0].text), sentence.expect
    if overheard.part or (overheard.named and {"who", "several"} & {*expect.contexts}):
        return False
    if is_stray(text, expect.language) or text in expect.names:
        return True
    return (
        overheard.heard.spoken
        and sentence.is_one_of("everyday", overheard.name)
        and is_outlandish(text, expect)
    )


def _to_the_table(sentence: Sentence) -> Meaning:
    heard, expect, text = sentence.heard, sentence.expect, sentence.readings[0].text
    if _is_brief_move(heard.text, expect):
        return FreeSpeech(heard, aside=_is_aside(heard, expect))
    if normal(text) in expect.things and expect.speech in (Speech.GUESS, Speech.RACE) and heard.certain:
        return FreeSpeech(heard)
    meant = plain_form(replace(heard, readings=sentence.readings[:1]), expect) if heard.transcripts else None
    if meant and "thing" not in meant.slots:
        return replace(meant, heard=heard)
    # A closed grammar turns chatter into whatever it holds, so its readings tell nothing of a meaning.
    if not (heard.certain or heard.transcripts or expect.speech is Speech.ANYTHING):
        return FreeSpeech(heard, aside=_is_aside(heard, expect))
    if _is_thing(people(text, expect).rest, expect):  # "Cleo, kite"
        return as_answer(sentence)
    meaning = in_own_words(sentence)
    if isinstance(meaning, Command):
        if not _means_nothing(meaning, sentence):
            return meaning
        meaning = None
    request = None if heard.spoken else plain_form(_with_wake_word(heard, expect), expect)
    if (request and request.addressed and "thing" not in request.slots) or _is_aside(heard, expect):
        return FreeSpeech(heard, aside=True, nearest=request.name if request else None)
    return meaning or FreeSpeech(heard)


def words_shown(heard: Utterance, meaning: Meaning, expect: Expect) -> list[str]:
    """The words that gave the meaning. A transcript may hold invented ones, so only ours are shown."""
    answered = isinstance(meaning, FreeSpeech) and meaning.talk is Talk.ANSWER
    if not (heard.transcripts and (answered or (isinstance(meaning, Command) and meaning.in_own_words))):
        return heard.text.replace(UNKNOWN, "").split()
    newcomers = meaning.newcomers if isinstance(meaning, Command) else ()
    ours = {*expect.names, *expect.teams, *words(expect.wake_word), *map(normal, newcomers)}
    said = heard.transcripts[0].text.replace(UNKNOWN, "").split()
    return [it for it in said if it in ours or word_counts(expect.language)[it] or is_thing(it)]
