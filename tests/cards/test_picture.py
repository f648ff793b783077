import math
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicehost.core.picture import FORMS, Part, Shape, bounds, outline, parse_shape, strokes
from voicehost.core.problem import Problem
from voicehost.printing.drawing import characters, svg

SVG = "{http://www.w3.org/2000/svg}"


def picture(*shapes):
    return (Part("part", tuple(map(parse_shape, shapes))),)


def test_case_and_spacing_do_not_matter():
    assert parse_shape("  Triangle 50  30 40.5 20 DOWN ") == Shape("triangle", (50, 30, 40.5, 20, 180))


@pytest.mark.parametrize("facing", ["up", "right", "down", "left"])
@pytest.mark.parametrize(
    "shape",
    ["triangle {}", "trapezoid {}", "half-circle {}", "arc {}", "arcs {} 3", "zigzag {} 3", "wave {} 3"],
)
def test_width_and_height_lie_on_the_page_whichever_way_a_shape_faces(shape, facing):
    assert bounds(outline(parse_shape(f"{shape.format('50 40 30 20')} {facing}"))) == (35, 30, 65, 50)


@pytest.mark.parametrize(
    ("shape", "point"),
    [
        ("triangle 50 50 40 20", (50, 40)),
        ("triangle 50 50 40 20 right", (70, 50)),
        ("half-circle 50 50 40 20 down", (50, 60)),
        ("arc 50 50 40 20 left", (30, 50)),
        ("oval 50 50 10 40 30", (60, 32.68)),
        ("diamond 50 50 40 20", (30, 50)),
    ],
)
def test_where_the_tip_is(shape, point):
    assert point in outline(parse_shape(shape))


@pytest.mark.parametrize(
    ("shape", "closed"),
    [
        ("circle 50 50 9", True),
        ("polygon 0 0 9 0 0 9", True),
        ("half-circle 50 50 20 10", True),
        ("arc 50 50 20 10", False),
        ("line 0 0 9 0 0 9", False),
        ("spiral 50 50 20", False),
    ],
)
def test_only_closed_shapes_end_where_they_began(shape, closed):
    points = outline(parse_shape(shape))
    assert (points[0] == points[-1]) == closed


def test_rays_are_separate_strokes():
    assert strokes(picture("rays 50 50 10 20 2")) == (((50, 40), (50, 30)), ((50, 60), (50, 70)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "form"),
        ("blob 1 2", "form"),
        ("circle 50 50", "fields"),
        ("circle 50 50 10 10", "fields"),
        ("circle 50 50 ten", "number"),
        ("circle 50 50 nan", "number"),
        ("circle inf 50 10", "number"),
        ("circle 50 50 1e300", "number"),
        ("circle 50 50 -5", "number"),
        ("circle 95 50 10", "outside"),
        ("triangle 50 50 10 10 sideways", "facing"),
        ("zigzag 50 50 40 10 2.5", "whole"),
        ("zigzag 50 50 40 10 1000000000", "whole"),
        ("rays 50 50 20 10 8", "gap"),
        ("line 1 2 3", "corners"),
        ("polygon 1 2 3 4", "corners"),
        pytest.param("line" + " 1" * 100_000, "corners", id="endless"),
        ("\x1b[2J{shape}", "form"),
    ],
)
def test_a_bad_shape_gets_one_short_message(text, cause):
    with pytest.raises(Problem) as refused:
        parse_shape(text)
    assert refused.value.key == f"picture.{cause}"
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 300


@given(st.sampled_from(list(FORMS)), st.lists(st.integers(0, 60) | st.floats(), min_size=2, max_size=6))
def test_whatever_is_accepted_lies_on_the_page(form, numbers):
    try:
        shape = parse_shape(" ".join(map(str, [form, *numbers])))
    except Problem:
        return
    assert all(math.isfinite(n) and -2 < n < 102 for point in outline(shape) for n in point)


def test_svg_has_an_element_for_each_shape_in_the_colour_of_the_text():
    root = ElementTree.fromstring(svg(picture("line 10 20 30 40", "dot 5 6"), stroke=3.5))
    assert [root.get(key) for key in ("viewBox", "stroke", "stroke-width")] == [
        "0 0 100 100",
        "currentColor",
        "3.5",
    ]
    assert [element.get("d") or element.get("cx") for element in root] == ["M10,20 30,40", "5"]


def test_a_title_stays_text():
    title = '</title><script>alert("é & x")</script>'
    root = ElementTree.fromstring(svg(picture("dot 5 5"), title=title + "\x00"))
    assert [element.tag for element in root] == [f"{SVG}title", f"{SVG}circle"]
    assert root[0].text == title


def test_svg_does_not_give_away_a_part_name():
    assert "hull" not in svg((Part("hull", (parse_shape("dot 5 5"),)),))


def test_characters():
    assert characters(picture("line 5 30 95 30", "line 55 45 55 95", "dot 15 70"), width=10).splitlines() == [
        "----------",
        "     |",
        " o   |",
        "     |",
    ]


@pytest.mark.parametrize("width", [2, 20, 45])
def test_characters_are_ascii_and_keep_to_the_width(width):
    drawn = characters(picture("rectangle 50 50 100 100", "circle 50 50 50", "dot 100 100"), width)
    assert drawn.isascii()
    assert max(map(len, drawn.splitlines())) == width
