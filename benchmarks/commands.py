"""Whether a sentence means the same by sound as typed. Synthetic voices, with cafe noise 20 dB down.

    python -m benchmarks.commands [--sentences FILE] [--takes N] [--no-baseline] [--show]

A line of the file is a moment, a tab and a sentence; any other first word stands for each moment in turn.
"""

import argparse
import time
from collections import Counter
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np

from benchmarks import ears, room, stock
from voicehost.app.evaluate import new_host
from voicehost.conversation.legal import expected
from voicehost.conversation.naming import players_in
from voicehost.core.card import Card, Deck
from voicehost.core.inputs import typed
from voicehost.core.meanings import Command, FreeSpeech, Speech, Talk
from voicehost.core.table import Player, Table, Team
from voicehost.hearing.listener import Listener
from voicehost.language.hints import Hints
from voicehost.language.understanding.meaning import understand
from voicehost.language.words.sentences import answer_in
from voicehost.language.words.wording import is_thing

PLAYERS = tuple(map(Player, ("Ada", "Ben", "Cleo", "Dan")))
LISTEN_UP = Table("listen-up", PLAYERS)
DRAW_THE_LINE = Table("draw-the-line", PLAYERS, (Team("Red", ("Ada", "Ben")), Team("Blue", ("Cleo", "Dan"))))
TURN = ("ready", "finished", "kite", "tent", "castle")
MOMENTS = {
    "choosing-game": (None,),
    "giving-names": ("listen-up",),
    "before-turn": (LISTEN_UP,),
    "describing": (LISTEN_UP, *TURN[:1]),
    "answering": (LISTEN_UP, *TURN[:2]),
    "after-turn": (LISTEN_UP, *TURN),
    "yes-no": (LISTEN_UP, *TURN, "referee, accept Cleo"),
    "paused": (LISTEN_UP, "referee, pause"),
    "before-race": (DRAW_THE_LINE,),
    "race": (DRAW_THE_LINE, "draw the line"),
    "game-over": (DRAW_THE_LINE, *("draw the line", "red guesses kite") * 3),
}
SLOTS = ("name", "team", "seconds", "house_rule", "game", "topic")


@cache
def host_at(moment):
    (table, *lines), host = MOMENTS[moment], new_host(Deck("", tuple(Card("kite") for _ in range(9))))
    host.play(table) if isinstance(table, Table) else host.set_up(table)
    for text in lines:
        host.handle(typed(text))
    return host


def gist(heard, moment, asking=True):
    """What the host would do about it; None for nothing. Without `asking`, only what it would do unasked."""
    evening = host_at(moment).evening
    expect, question = expected(evening, narrowed=False), evening.question
    about = question.ask.about.name if question and question.ask.about else ""
    meaning = understand(heard, expect, evening.world.classify, about=about)
    if expect.speech is Speech.ANYTHING and (players := players_in(evening, meaning)):
        return tuple(player.name for player in players)
    if isinstance(meaning, Command) and meaning.name != "wake":
        if meaning.check and not asking:
            return None
        thing = [answer_in(meaning.part.text, ())] if meaning.part else []
        return meaning.name, *filter(None, map(meaning.slots.get, SLOTS)), *thing
    if isinstance(meaning, FreeSpeech) and expect.speech in (Speech.GUESS, Speech.RACE):
        offered = meaning.talk is Talk.ANSWER or (is_thing(meaning.heard.text) and not meaning.aside)
        return (answer_in(meaning.heard.text, ()),) if offered else None
    return None


def outcome(heard, moment, text):
    heard, wanted = list(heard), gist(typed(text), moment)
    taken = list(dict.fromkeys(filter(None, (gist(one, moment) for one in heard))))
    if wanted is None:
        return "chatter", "taken" if taken else "let pass"
    if taken == [wanted]:
        return "meant", "caught"
    unasked = {gist(one, moment, asking=False) for one in heard} - {None, wanted}
    return "meant", "mistaken" if unasked else "missed"


def hear(model, samples, moment):
    return listen(model, samples, host_at(moment).expect)


def listen(model, samples, expect):
    """The utterances, and for each the seconds of sound and of work from its end to its delivery."""
    listener, found, delays = Listener(model, Hints(expect)), [], []
    listener.feed(samples[:0])
    busy_until = 0.0
    for block in np.array_split(samples, len(samples) // 320):
        began = time.process_time()
        news = listener.feed(block)
        busy_until = max(busy_until, listener.now) + time.process_time() - began
        found += news
        delays += [busy_until - one.end for one in news]
    return [*found, *listener.flush()], delays


def at_the_table(text, seed):
    said = room.speak(text, room.VOICES[seed % len(room.VOICES)])
    return room.at_the_table(np.pad(said, room.RATE), seed, noise_below=20)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--sentences", type=Path, default=Path(__file__).parent / "sentences" / "requests.txt"
    )
    parser.add_argument("--takes", type=int, default=3)
    parser.add_argument("--no-baseline", dest="baseline", action="store_false")
    parser.add_argument("--show", action="store_true", help="print the failures; never for a kept-back file")
    options = parser.parse_args()
    rows = [line.split("\t") for line in options.sentences.read_text("utf-8").splitlines() if "\t" in line]
    counts, delays = Counter(), []
    for seed, ((moment, text), _) in enumerate(product(rows, range(options.takes))):
        moment = moment if moment in MOMENTS else list(MOMENTS)[2 + seed % (len(MOMENTS) - 2)]
        samples = at_the_table(text, seed)
        heard, waits = hear(ears.model(), samples, moment)
        delays += waits
        counts["voicehost", *(result := outcome(heard, moment, text))] += 1
        if options.show and result[1] not in ("caught", "let pass"):
            got = [(one.text, *(it.text for it in one.transcripts[:2]), gist(one, moment)) for one in heard]
            print(result[1], moment, repr(text), gist(typed(text), moment), got, flush=True)
        if options.baseline:
            counts["baseline", *outcome(map(typed, stock.transcribe(samples)), moment, text)] += 1
    print(f"{len(rows)} sentences; {room.conditions()}.")
    for (who, kind, result), times in sorted(counts.items()):
        total = sum(count for key, count in counts.items() if key[:2] == (who, kind))
        print(f"{who}, {kind}: {result} {times / total:.1%} of {total}")
    print(
        f"Delivered after {np.median(delays):.2f} s (median), {np.quantile(delays, 0.9):.2f} s (nine in ten)"
    )


if __name__ == "__main__":
    main()
