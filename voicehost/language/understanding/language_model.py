"""How likely people are to say a sentence, learnt from the examples.

Vosk knows only pairs of words, and each name apart. Here three words count, and what is known of one name,
thing or number holds for all: "deal Sue in" is as likely as "deal Tom in".
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain
from math import inf, log

from numpy import logaddexp

from voicehost.core.grammar import Language
from voicehost.core.meanings import Expect, Speech
from voicehost.core.text import normal
from voicehost.language.understanding import given_names
from voicehost.language.understanding.free_speech import commonest, every_plain_form, marked_examples
from voicehost.language.understanding.vocabulary import covering, passes
from voicehost.language.words.lexicon import things
from voicehost.language.words.matching import lead_ins
from voicehost.language.words.ngrams import EDGE, Gram, Trigrams
from voicehost.language.words.numbers import spoken

Chance = Callable[[Gram], float]

NAME, NEWCOMER, TEAM, THING, NUMBER = "{name}", "{newcomer}", "{team}", "{thing}", "{number}"

_UNHEARD_OF = 1 / 20_000  # the chance of a word that is in no example
_STRANGER = 0.03  # of the names where a player's is usual
_TELLING = 3  # times its chance: a thing or a new name is the word that must not be lost
_DUE = 0.7  # the weight of the awaited meanings' own examples, in a sentence that has such a meaning
_CALL, _LATE_CALL = 1.0, 4.0  # the cost of the wake word at either end, and elsewhere
_OUTLANDISH = 5.6  # the cost of a word; in a move it is seldom over 5
_BRIEF = 4  # words
_LONGEST = 3  # words of one name or thing
_COUNTS = 20
_REMEMBERED = 2048  # grams; the readings of one utterance share most of theirs


def _examples(language: Language, wanted: Callable[[str], bool]) -> Iterator[str]:
    rules = language.toml("words/hearing")
    for meaning, parts in marked_examples(language):
        if wanted(meaning):
            said = " ".join(f"{{{it}}}" if at % 2 else it for at, it in enumerate(parts))
            yield said.replace("{other}", NEWCOMER if meaning in rules["with_newcomers"] else NAME)
    yield from (f"{it} {THING}" for it in lead_ins() if wanted("answer"))
    yield from (it for it in passes() if wanted("pass"))


def _learnt(sentences: Iterable[str], language: Language, unseen: Callable[[str], float]) -> Trigrams:
    stand_ins = {mark: it.split() for mark, it in language.toml("words/hearing")["stand_ins"].items()}
    said = ([word for it in sentence.split() for word in stand_ins.get(it, (it,))] for sentence in sentences)
    return Trigrams(said, unseen)


@cache
def _all_talk(language: Language) -> Chance:
    anyone = Expect((), names=(NAME,), teams=(TEAM,), wake_word="{wake_word}", language=language)
    sentences = chain(_examples(language, bool), covering(every_plain_form(anyone)), commonest(language))
    return lru_cache(_REMEMBERED)(_learnt(sentences, language, lambda _: _UNHEARD_OF).chance)


@cache
def _due_talk(language: Language, context: str) -> Chance:
    meanings, usually = language.toml("words/hearing")["awaited"][context], _all_talk(language)
    due = _learnt(_examples(language, meanings.__contains__), language, lambda word: usually((word,)))
    return lru_cache(_REMEMBERED // 4)(lambda gram: _DUE * due.chance(gram) + (1 - _DUE) * usually(gram))


@lru_cache(maxsize=2)
def _marks(table: Expect) -> dict[str, list[tuple[str, float]]]:
    """The marks that some words may stand for, each with the cost of choosing those words for it."""
    strangers = Counter(given_names.weighted(table.language))
    # A seat's number is a name too, but people seldom use it.
    ours = Counter({name: 1 if " " in name else 12 for name in table.names})
    teams = Counter(table.teams or table.language.toml("words/hearing")["teams"])
    nouns = Counter({*things(), *map(normal, table.things)})
    counts = {spoken(n): 1 / n for n in range(1, _COUNTS + 1)}
    found: dict[str, list[tuple[str, float]]] = {}
    for mark, share, members in (
        (NAME, 1, ours),
        (NAME, _STRANGER if ours else 1, strangers),
        (NEWCOMER, _TELLING, strangers),
        (TEAM, 1, teams),
        (THING, _TELLING, nouns),
        (NUMBER, 1, counts),
    ):
        total = sum(members.values())
        for member, weight in members.items():
            found.setdefault(member, []).append((mark, -log(share * weight / total)))
    return found


def _cost(said: Sequence[str], chance: Chance, marks: dict[str, list[tuple[str, float]]]) -> float:
    """Of the likeliest way to read the words: "will" may be a name, and "fire engine" is one thing."""
    costs: list[dict[Gram, float]] = [{(EDGE, EDGE): 0.0}, *({} for _ in said)]  # by the last two words
    for at, word in enumerate(said):
        ways = [(word, 0.0, at + 1)]
        for end in range(at + 1, min(at + _LONGEST, len(said)) + 1):
            ways += ((*it, end) for it in marks.get(" ".join(said[at:end]), ()))
        for before, so_far in costs[at].items():
            for way, choice, end in ways:
                cost, last = so_far + choice - log(chance((*before, way))), (before[1], way)
                costs[end][last] = min(cost, costs[end].get(last, inf))
    return min(cost - log(chance((*last, EDGE))) for last, cost in costs[-1].items())


def cost(text: str, listen: Expect) -> float:
    """The negative logarithm of its chance. A request's is the same in every phase, legal or not."""
    language, names = listen.language, () if listen.speech is Speech.ANYTHING else listen.names
    marks = _marks(Expect((), names=names, teams=listen.teams, things=listen.things, language=language))
    first, *later = parts = f" {text} ".split(f" {listen.wake_word} ")
    said: list[str] = []
    for word in " ".join(parts).split():
        stem, _, ending = word.partition("'")
        said += (stem, ending) if ending == "s" and stem in marks else (word,)
    usually = _cost(said, _all_talk(language), marks)
    if later:
        at_an_end = len(first.split()) <= 1 or not later[-1].strip()
        return usually + _LATE_CALL * (len(later) - 1) + (_CALL if at_an_end else _LATE_CALL)
    due = [it for it in language.toml("words/hearing")["awaited"] if it in listen.contexts][:1]
    awaited = next((_cost(said, _due_talk(language, it), marks) for it in due), usually)
    return log(2) - float(logaddexp(-usually, -awaited))


def is_outlandish(text: str, listen: Expect) -> bool:
    """Whether a sentence is unlike any table talk, as the radio's are. A brief one may well be odd."""
    length = len(text.split())
    return length > _BRIEF and cost(text, listen) > _OUTLANDISH * (length + 1)
