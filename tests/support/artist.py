"""An artist who draws from a leader's words alone.

It shares no code and reads no grammar file with the host, so it knows only what the words say.
A word that it does not know is an error, never a guess.
"""

import math
import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
COUNTS += ["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"]
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
SHARES = {
    "a tenth": 1 / 10, "a fifth": 1 / 5, "a quarter": 1 / 4, "a third": 1 / 3, "nearly half": 0.43,
    "half": 1 / 2, "just over half": 0.57, "two thirds": 2 / 3, "three quarters": 3 / 4,
    "nearly the whole page": 0.9,
}  # fmt: skip
SIZES = {"tiny": 6, "very small": 10, "very short": 10, "fairly small": 20, "fairly short": 20}
SIZES |= {"small": 14, "short": 14}
WIDTH_OVER_HEIGHT = {
    "extremely narrow": 1 / 12, "very narrow": 1 / 6, "narrow": 1 / 3, "slightly tall": 3 / 4, "tall": 1 / 2,
    "slightly wide": 4 / 3, "wide": 2, "extremely flat": 12, "very flat": 6, "flat": 3,
}  # fmt: skip
DEPTHS = {"very shallow": 0.15, "shallow": 0.3, "very deep": 1, "deep": 0.75}
COMPARED = {"half as": 0.5, "a bit narrower": 0.8, "a bit shorter": 0.8, "as": 1, "a bit": 1.2}
REGIONS = {
    "at the very top": -0.82j, "near the top": -0.56j, "a bit above center": -0.28j,
    "a bit above the middle": -0.28j, "halfway down the page": 0, "in the middle": 0,
    "a bit below center": 0.28j, "a bit below the middle": 0.28j, "near the bottom": 0.56j,
    "at the very bottom": 0.82j, "at the far left": -0.82, "on the left": -0.56, "a bit to the left": -0.28,
    "a bit to the right": 0.28, "on the right": 0.56, "at the far right": 0.82,
}  # fmt: skip
WAYS = {"up": -1j, "upper": -1j, "top": -1j, "above": -1j, "left": -1, "right": 1}
WAYS |= {"down": 1j, "lower": 1j, "bottom": 1j, "below": 1j}
NOUN = (
    "half circle|circle|oval|dot|spiral|square|rectangle|rhombus|triangle|trapezoid|polygon|zigzag"
    r"|set of (?:\w+ )?lines|row of (?:\w+ )?arcs|arc|wavy line|bent line|line"
)
NAMED = rf"the (?:(\w+) )??({NOUN})\b"


@dataclass
class Mark:
    """Something on the page. Points are complex numbers, with the imaginary part running down."""

    noun: str
    runs: list
    half: complex = 0  # half the width and height, where the ink alone would mislead
    middle: complex = 0

    def __post_init__(self):
        if not self.half:
            ink = np.concatenate(self.runs)
            low, high = complex(ink.real.min(), ink.imag.min()), complex(ink.real.max(), ink.imag.max())
            self.middle, self.half = (low + high) / 2, (high - low) / 2

    def within(self, where):
        return self.middle + complex(where.real * self.half.real, where.imag * self.half.imag)

    def edge(self, way):
        target = self.within(way)
        if self.noun in ("row of arcs", "zigzag", "wavy line", "set of lines", "spiral"):
            return target
        ink = dense([np.append(self.runs[0], self.runs[0][0])], 0.2)
        return ink[np.argmin(abs(np.angle((ink - self.middle) / (target - self.middle))))]

    def moved(self, middle):
        runs = [run - self.middle + middle for run in self.runs]
        return Mark(self.noun, runs, self.half, middle)


PAGE = Mark("page", [], 50 + 50j, 50 + 50j)


def redraw(steps):
    """Strokes, as the host's pictures give them."""
    artist = Artist()
    for step in steps:
        for sentence in step.lower().rstrip(".").replace(". put", "; put").split(". "):
            artist.follow(sentence)
    return [[(point.real, point.imag) for point in run] for mark in artist.marks for run in mark.runs]


def distance(original, copy):
    """How far the ink of each lies from the other's, in hundredths of the page: the worse of two means.

    Where the picture lies and how big it is do not matter, so the copy is first fitted to the original.
    """
    wholes = [
        Mark("whole", [np.array([complex(*point) for point in stroke]) for stroke in strokes])
        for strokes in (original, copy)
    ]
    inks = [(dense(whole.runs, 1) - whole.middle) * abs(wholes[0].half / whole.half) for whole in wholes]
    gaps = abs(inks[0][:, None] - inks[1][None, :])
    return max(gaps.min(axis=0).mean(), gaps.min(axis=1).mean())


def dense(runs, spacing):
    """Evenly spaced points along the runs."""
    points = []
    for run in runs:
        travelled = np.concatenate([[0], np.cumsum(abs(np.diff(run)))])
        points.append(np.interp(np.arange(0, travelled[-1] + spacing / 2, spacing), travelled, run))
    return np.concatenate(points)


def way(text):
    return sum(WAYS.get(word, 0) for word in text.split())


def share(text):
    return 100 * SHARES[re.sub("( of)? the page$", "", text)]


def first_of(meanings, text, default=None):
    return next((meaning for words, meaning in meanings.items() if re.search(rf"\b{words}\b", text)), default)


def heading(text):
    main, _, slight = text.partition(" and slightly ")
    move = way(main) + 0.37 * way(slight)
    return move / abs(move)


class Artist:
    def __init__(self):
        self.marks = []

    def follow(self, sentence):
        last = self.marks[-1] if self.marks else None
        if found := re.fullmatch(r"mirror that on the (?:left|right|other side of (.*))", sentence):
            axis = (self.find(found[1]) if found[1] else PAGE).middle.real
            runs = [2 * axis - run.conjugate() for run in last.runs]
            new = [Mark(last.noun, runs, last.half, 2 * axis - last.middle.conjugate())]
        elif found := re.fullmatch(r"draw another .*? the same, (.*)", sentence):
            new = [self.placed(last, found[1])]
        elif found := re.fullmatch(r"add (\w+) more .* evenly spaced; put the last one (.*)", sentence):
            stops = np.linspace(last.middle, self.placed(last, found[2]).middle, COUNTS.index(found[1]) + 1)
            new = [last.moved(stop) for stop in stops[1:]]
        elif found := re.fullmatch(r"from (.*), draw an? (.*)", sentence):
            new = [self.traced(self.point(found[1]), found[2])]
        else:
            place, figure = re.fullmatch(r"(.*), draw an? (.*)", sentence).groups()
            anchor = self.find(place) if re.search(NAMED, place) else None
            new = [self.placed(sized(figure, anchor), place)]
        self.marks += new

    def find(self, text):
        which, noun = re.search(NAMED, text).groups()
        kin = [mark for mark in self.marks if mark.noun == noun]
        if which is None:
            assert len(kin) == 1, f"which {noun}? {text}"
            return kin[0]
        if which in (*ORDINALS, "last"):
            return kin[-1 if which == "last" else ORDINALS.index(which)]
        if which in ("biggest", "smallest"):
            return (max if which == "biggest" else min)(kin, key=lambda mark: abs(mark.half))
        toward = {"leftmost": -1, "rightmost": 1, "highest": -1j, "lowest": 1j}[which]
        return max(kin, key=lambda mark: (mark.middle / toward).real)

    def point(self, text, side=0):
        """A named point. A shape that is named alone means its side, if one is in question."""
        if not re.search(NAMED, text):
            return PAGE.within(sum(REGIONS[words.removesuffix(" of the page")] for words in text.split(", ")))
        mark = self.find(text)
        before, after = re.sub(NAMED, "@", text).split("@")
        if before == "inside ":
            return mark.within(sum(REGIONS[words] for words in after.split(", ")[1:]))
        run = mark.runs[0]
        if before in ("the center of ", "the middle of ") or mark.noun == "dot" or not (before or side):
            return mark.middle
        if before in ("the start of ", "the end of "):
            return run[0 if "start" in before else -1]
        if "corner" in before:
            return max(run, key=lambda corner: (corner / way(before)).real)
        if mark.noun == "line":
            toward = {"down": 1j, "across": 1}.get(before.split()[-1]) or way(before)
            start, end = sorted(run, key=lambda end: (end / toward).real)
            return start + (end - start) * first_of(
                {"third": 1 / 3, "thirds": 2 / 3, "near": 0.85}, before, 1
            )
        return mark.edge((way(before) or side) + way(after) / 2)

    def placed(self, mark, place):
        gap, outward, spot = 0, 0, place
        if found := re.fullmatch(r"(?:with its (.*) )?touching (.*)", place):
            corner = way(found[1]) if found[1] else -way(re.sub(NAMED, "", found[2]))
            return mark.moved(self.point(found[2]) + mark.middle - mark.edge(corner))
        if found := re.fullmatch(r"(just|some way) (above|below|left|right)(?: of)? (.*)", place):
            gap, outward, spot = 4 if found[1] == "just" else 11, way(found[2]), found[3]
        elif found := re.fullmatch(r"just inside (the (\w+) .*)", place):
            gap, outward, spot = 4, -way(found[2]), found[1]
        elif found := re.fullmatch(r"(on top of|resting on|hanging from) (.*)", place):
            outward, spot = 1j if found[1] == "hanging from" else -1j, found[2]
        elif found := re.fullmatch(r"(?:extending|against the) (left|right) (?:from|side of) (.*)", place):
            outward, spot = way(found[1]), found[2]
        elif found := re.fullmatch(r"(?:centered on|in the center of) (.*)", place):
            spot = found[1]
        return mark.moved(self.point(spot, outward) + gap * outward + mark.within(outward) - mark.middle)

    def traced(self, start, text):
        noun, _, legs = text.partition(": ")
        if not legs:
            noun, legs = "line", re.sub(r"^line (.*), (.*) long$", r"\2 \1", text).removeprefix("line ")
        corners = [start]
        for leg in legs.split(", then "):
            if leg == "back to the start":
                corners.append(start)
            elif leg.startswith("to "):
                corners.append(self.point(leg[3:]))
            elif found := re.fullmatch(r"(?:a )?(tiny|.*short) (?:way|line) (.*)", leg):
                corners.append(corners[-1] + SIZES[found[1]] * heading(found[2]))
            else:
                length, direction = re.fullmatch(r"(.* page) (.*)", leg).groups()
                corners.append(corners[-1] + share(length) * heading(direction))
        return Mark(noun, [np.array(corners)])


def sized(text, anchor):
    """A figure such as "small, flat oval" or "triangle pointing up, as wide as that square"."""
    adjectives, noun, manner, measures = re.fullmatch(rf"(.*?)({NOUN})\b([^,]*)(?:, )?(.*)", text).groups()
    count = next((COUNTS.index(word) for word in (noun + manner).split() if word in COUNTS), 1)
    noun = re.sub(r"of \w+ ", "of ", noun)
    facing = way(manner) if re.search("pointing|bulging|narrowing", manner) else -1j
    facing = 1 if "vertical" in adjectives else facing
    ratio = first_of(WIDTH_OVER_HEIGHT, adjectives, 1)
    if noun in ("half circle", "arc", "row of arcs", "zigzag", "wavy line", "line"):
        count = count // 2 if noun == "wavy line" else count
        ratio = 1e9 if noun == "line" else count / first_of(DEPTHS, adjectives, 0.5)
        ratio = 1 / ratio if facing.real else ratio
    width = height = None
    longest = first_of(SIZES, adjectives, 2.4)
    for measure in filter(None, measures.split(" and ")):
        if " that " in measure:
            across = re.search("wide|narrow", measure)
            length = 2 * first_of(COMPARED, measure) * (anchor.half.real if across else anchor.half.imag)
        else:
            amount, dimension = measure.rsplit(" ", 1)
            across = dimension == "wide" or (dimension == "long" and ratio > 1)
            length = share(amount)
        width, height = (length, height) if across else (width, length)
    if not (width or height):
        width = longest * min(ratio, 1)
    width, height = width or height * ratio, height or width / ratio
    runs = pattern(noun, count, manner, "right-angled" in adjectives)
    runs = [run * facing * 1j for run in runs]
    runs = [run.real * width / 2 + 1j * run.imag * height / 2 for run in runs]
    if "leaning" in manner:
        degrees = way(manner) * first_of({"slightly": 20, "far": 65}, manner, 45)
        return Mark(noun, [run * np.exp(1j * math.radians(degrees)) for run in runs])
    return Mark(noun, runs, complex(width, height) / 2)


def pattern(noun, count, manner, right_angled):
    """Runs that face up, between -1 and 1."""
    turn = np.linspace(0, 1, 49)
    ring = -1j * np.exp(2j * np.pi * turn)
    bow = -np.cos(np.pi * turn) + 1j * (1 - 2 * np.sin(np.pi * turn))
    if noun == "set of lines":
        gap = first_of({"one point": 0, "small gap": 1 / 3, "wide gap": 2 / 3}, manner)
        return [np.array([gap, 1]) * -1j * np.exp(2j * np.pi * i / count) for i in range(count)]
    corner = way(manner)
    closed = {
        "square": [-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j],
        "rhombus": [-1j, 1, 1j, -1],
        "triangle": [corner, corner * 1j, corner * -1j] if right_angled else [-1j, 1 + 1j, -1 + 1j],
        "trapezoid": [-0.6 - 1j, 0.6 - 1j, 1 + 1j, -1 + 1j],
        "half circle": list(bow),
    }.get("square" if noun == "rectangle" else noun)
    if closed:
        return [np.array(closed + closed[:1], complex)]
    bays = pairwise(np.linspace(-1, 1, count + 1))
    runs = {
        "line": np.array([-1, 1], complex),
        "arc": bow,
        "row of arcs": np.concatenate([(a + b) / 2 + bow.real / count + 1j * bow.imag for a, b in bays]),
        "zigzag": np.linspace(-1, 1, 2 * count + 1) + 1j * (-1) ** np.arange(2 * count + 1),
        "wavy line": 2 * turn - 1 - 1j * np.sin(2 * np.pi * count * turn),
        "spiral": turn * 1j * np.exp(5j * np.pi * turn),
    }
    return [ring if noun in ("circle", "oval", "dot") else runs[noun]]
