"""How much the host says: the exchanges and words of set-up, and the words of a five-player turn.

python -m benchmarks.evening
"""

from statistics import median

from tests.support.table import listen_up, set_up
from voicehost.core.outputs import Say

NAMES = ("Ada", "Ben", "Cleo", "Dan", "Eve")
WRONG = ("tractor", "banana", "guitar", "hammer")


def words(outputs):
    return sum(len(it.text.split()) for it in outputs if isinstance(it, Say))


def setting_up(game):
    """The exchanges and the words, up to the first card."""
    sitting, replies = set_up(cards=None), iter((game, ", ".join(NAMES), "yes"))
    exchanges = 0
    while sitting.prompt[0] != "ready":
        sitting.play(next(replies))
        exchanges += 1
    return exchanges, words(sitting.outputs)


def turns(seed):
    """The words of each turn after the first time round, by which most things have been taught."""
    sitting, counts = listen_up(*NAMES, cards=None, seed=seed), []
    while not sitting.state.over:
        answer, right = sitting.host.evening.activity.card.answer, (seed + len(counts)) % 4
        answers = [*[answer] * right, *WRONG[right:]]
        counts.append(words(sitting.play("ready", "finished", *answers).latest))
    return counts[len(NAMES) : -1]


def main():
    for game in ("listen up", "draw the line"):
        print("Set-up of {}: {} exchanges (target 3), {} words (under 70)".format(game, *setting_up(game)))
    counts = [count for seed in range(1, 21) for count in turns(seed)]
    print(f"A turn, of {len(counts)}: median {median(counts):.0f} words (target 35), at most {max(counts)}")


if __name__ == "__main__":
    main()
