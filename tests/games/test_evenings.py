"""Random games of Listen Up! with people coming and going, beside a model written from the rules."""

import random

import pytest

from tests.conftest import trials
from tests.support.table import CARDS, Sitting, listen_up
from voicehost.games.catalogue import GAMES
from voicehost.storage.journal import Journal

POINTS = {"drawing": (1, 1), "word": (2, 1), "speed": (2, 2)}
EVERYONE = ["Ada", "Ben", "Cleo", "Dan", "Eve", "Tom"]


class Model:
    """Each time round is a queue of those who have still to lead in it."""

    def __init__(self, names):
        self.here, self.points = list(names), dict.fromkeys(EVERYONE, 0)
        self.rounds, self.led = [list(names), list(names)], set()

    @property
    def leader(self):
        return self.rounds[0][0] if self.rounds else None

    def end_turn(self, points):
        for name, change in points.items():
            self.points[name] += change
        self.led.add(self.rounds[0].pop(0))
        self.tidy()

    def tidy(self):
        while self.rounds and not self.rounds[0]:
            self.rounds, self.led = self.rounds[1:], set()

    def join(self, name):
        self.here.append(name)
        for place, queue in enumerate(self.rounds):
            queue += [name] if place or name not in self.led else []

    def leave(self, name):
        self.here.remove(name)
        self.rounds = [[it for it in queue if it != name] for queue in self.rounds]
        self.tidy()


def a_turn(game, model, dice):
    leader, card = model.leader, game.host.evening.activity.card
    yield f"{leader}: ready"
    if dice.random() < 0.4:
        yield from a_change(model, dice, spared=leader)
    artists, ending = [it for it in model.here if it != leader], dice.random()
    if dice.random() < 0.3:
        model.points[asker := dice.choice(artists)] -= 1
        yield f"{asker}: how big is the circle?"
    if ending < 0.15:
        offender, *others = dice.sample(artists, len(artists))
        model.end_turn({offender: -1, leader: len(others), **dict.fromkeys(others, 1)})
        yield f"{offender}: it's a {card.answer}"
    elif ending < 0.3:
        model.end_turn({leader: -2})
        yield f"{artists[0]}: referee, false information"
    else:
        right, (for_leader, for_artist) = [it for it in artists if dice.random() < 0.5], POINTS[card.kind]
        *first, last = (f"{it}: {card.answer if it in right else 'sock'}" for it in artists)
        yield from (f"{leader}: finished", *first)
        model.end_turn({leader: for_leader * len(right), **dict.fromkeys(right, for_artist)})
        yield last


def a_change(model, dice, spared=None):
    name, asker = dice.choice(EVERYONE), f"{model.here[0]}: referee,"
    if name not in model.here:
        model.join(name)
        yield f"{asker} add {name}"
    elif name == model.leader != spared and len(model.rounds[0]) > 1 and dice.random() < 0.5:
        model.rounds[0].append(model.rounds[0].pop(0))
        yield f"{asker} skip {name}"
    elif len(model.here) > 3 and name != spared and dice.random() < 0.7:
        model.leave(name)
        yield f"{asker} remove {name}"
    else:
        model.points[name] += 2
        yield f"{asker} give {name} two points"


@pytest.mark.parametrize("seed", range(trials(40)))
def test_scores_and_leaders_agree_with_the_rules_through_kills_and_resumes(seed, home):
    dice, model = random.Random(seed), Model(EVERYONE[:4])
    game, journal = listen_up(*model.here, cards=CARDS), Journal(home, GAMES)
    while model.leader:
        between = dice.random() < 0.5
        for line in a_change(model, dice) if between else a_turn(game, model, dice):
            game.play(line)
            if between and dice.random() < 0.3:
                game.play("referee, undo", "referee, redo")
            while game.replies:
                journal.save(game.replies.pop(0))
            if dice.random() < 0.2 and not game.state.over:  # all that is left is the disk
                game, journal = Sitting(), Journal(home, GAMES)
                game.take(game.host.resume(journal.reopen())).play("referee, resume")
            assert game.scores == {name: model.points[name] for name in model.here}, line
            assert game.host.evening.table.names == model.here
        assert game.prompt == (("ready", model.leader) if model.leader else ("choice", None))
    best = max(game.scores.values())
    assert game.events("game_over")[-1]["winners"] == [it for it in model.here if model.points[it] == best]
