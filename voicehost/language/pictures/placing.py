"""Where one shape lies beside another, as a glance would put it."""

from voicehost.language.pictures.figures import terms
from voicehost.language.pictures.outlines import way
from voicehost.language.pictures.spots import Box

_OFF_CENTER = 0.3  # of the way from a shape's center to its edge
_AT_THE_EDGE = 0.7


def placing(frame: Box, anchor: Box, *, inside: bool, twins: bool = False) -> str:
    """With {shape} for the anchor's name. `twins` are shapes that `frame` holds, to left and right of it."""
    slack = max(anchor.width, anchor.height) / 10  # so that a line has sides
    across = (frame.x - anchor.x) / max(anchor.width / 2, slack, 0.1)
    down = (frame.y - anchor.y) / max(anchor.height / 2, slack, 0.1)
    far = max(abs(across), abs(down))
    if inside:
        key = "inside" if far < _OFF_CENTER else f"inside-{way(across, down, slants=True)}"
    elif twins:
        key = "both" if abs(down) < _AT_THE_EDGE else f"both-{way(0, down)}"
    elif far < _AT_THE_EDGE:
        key = "around" if frame.width > anchor.width and frame.height > anchor.height else "across"
    elif _covers(frame.x, frame.width, anchor.x) and abs(down) >= 1:
        key = way(0, down)
    elif _covers(frame.y, frame.height, anchor.y) and abs(across) >= 1:
        key = way(across, 0)
    else:
        key = way(across, down, slants=True)
    return str(terms("placings")[key])


def gap(frame: Box, other: Box) -> float:
    """0 if they touch or overlap."""
    across = abs(frame.x - other.x) - (frame.width + other.width) / 2
    return max(0, across, abs(frame.y - other.y) - (frame.height + other.height) / 2)


def _covers(middle: float, length: float, place: float) -> bool:
    return abs(middle - place) < length / 2
