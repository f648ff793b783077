import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehost.language.words.numbers import (
    amount,
    duration,
    number,
    number_may_go_on,
    number_phrases,
    numbers,
    spoken,
)


@pytest.mark.parametrize(
    ("value", "ways"),
    [
        (1, "one | won | 1 | #1"),
        (2, "to | too | Two!"),
        (3, "number three | um, three | icon 3"),
        (4, "for | fore"),
        (8, "ate"),
        (12, "12. | twelve | ١٢"),
        (42, "forty-two | forty too"),
        (100, "a hundred | one hundred | hundred"),
        (101, "one oh one | a hundred and one | one hundred one | hundred and one"),
        (
            101,
            "one zero one | 1 0 1 | one-o-one",
        ),
        (112, "one twelve | one hundred twelve"),
        (204, "to oh for | two hundred, and four | 204"),
        (725, "seven twenty five"),
    ],
)
def test_ways_to_say_a_number(value, ways):
    assert {way: number(way) for way in ways.split(" | ")} == dict.fromkeys(ways.split(" | "), value)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "oh",
        "0",
        "zero",
        "a",
        "and",
        "number",
        "one oh",
        "1000",
        "1,000",
        "-3",
        "3.5",
        "two dogs",
        "9" * 5000,
    ],
)
def test_no_number(text):
    assert number(text) is None
    assert numbers(text) == []


@pytest.mark.parametrize(
    ("text", "run"),
    [
        ("one two three", [1, 2, 3]),
        ("1, 2, 3, 4, 2, 5", [1, 2, 3, 4, 2, 5]),
        ("four one oh one", [4, 101]),
        ("nine ten", [9, 10]),
        ("seven eight twelve", [7, 8, 12]),
        ("twenty one oh one", [20, 101]),
        ("one hundred one one hundred two", [101, 102]),
        ("three and then four", [3, 4]),
        ("twenty, one", [20, 1]),
        ("two, twelve", [2, 12]),
    ],
)
def test_runs(text, run):
    assert numbers(text) == run
    assert number(text) is None


def test_every_number_is_read_as_it_is_spoken():
    assert spoken(342) == "three hundred and forty two"
    assert all(number(spoken(n)) == n == number(str(n)) for n in range(1, 1000))


def test_the_recogniser_listens_for_every_icon_number():
    heard = {number(phrase) for phrase in number_phrases()}
    assert heard >= {100 * line + icon for line in range(5) for icon in range(1, 50)}
    assert None not in heard
    assert not {"to", "too", "for", "won", "ate"} & {
        word for phrase in number_phrases() for word in phrase.split()
    }


def test_a_number_that_may_go_on():
    assert all(map(number_may_go_on, ["one hundred", "a hundred and", "one oh", "twenty", "red number"]))
    assert not any(map(number_may_go_on, ["", "six", "oh", "and", "twenty one", "one oh one", "20"]))


@given(st.text(max_size=30))
def test_any_text_gives_numbers_in_range(text):
    assert all(0 < n < 1000 for n in numbers(text))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("give her a couple of points", 2),
        ("twelve points", 12),
        ("3", 3),
        ("give a point to Ben", 1),
        ("one point for Cleo", 1),
        ("an extra point to Ada", 1),
        ("Ben won, so give twenty-one to him, not 4", 21),
        ("for that one she gets two", 2),
        ("a hundred and five points", 105),
        ("half a dozen", 6),
        ("set Ben to zero", 0),
        ("Ben -2", 2),
        ("Ben won, give it to him for that", None),
        ("no one got a card", None),
        ("half a point", None),
        ("1.5 points", None),
        ("1,000 points", None),
    ],
)
def test_amounts(text, count):
    assert amount(text) == count


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("five minutes", 300),
        ("a minute and a half", 90),
        ("90 seconds", 90),
        ("half a minute", 30),
        ("two and a half minutes", 150),
        ("2 1/2 minutes", 150),
        ("5 min", 300),
        ("45s", 45),
        ("1.5 minutes", 90),
        ("1:30", 90),
        ("one minute thirty", 90),
        ("two minutes and ten seconds", 130),
        ("set the timer to four minutes for me", 240),
        ("a five-minute timer", 300),
        ("give us a couple more minutes", 120),
        ("another minute please", 60),
        ("an extra minute", 60),
        ("a quarter of an hour", 900),
        ("three minutes, not two minutes", 180),
        ("wait a second, make it forty five seconds", 45),
        ("wait for minutes", None),
        ("-5 minutes", None),
        ("five", None),
    ],
)
def test_durations(text, seconds):
    assert duration(text) == seconds


@given(st.text("0123456789.,:-/ ½²minsahlf", max_size=30) | st.text(max_size=30))
def test_no_count_or_time_is_negative(text):
    assert (amount(text) or 0) >= 0 and (duration(text) or 0) >= 0
