"""The page's files. They are the same for everyone, and hold nothing of any game."""

import json
from html import escape
from importlib.resources import files
from string import Template

import segno

from voicehost.conversation.pages import Page, outlines
from voicehost.core.grammar import LANGUAGE, toml
from voicehost.core.kept import MOST_INK, MOST_STROKES
from voicehost.core.pad import SIZE, cell_name, pad
from voicehost.phones.wire import MOST_BYTES

_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
QUIET_ZONE = 4  # modules of white round a QR code


def assets() -> dict[str, tuple[bytes, str]]:
    """Each route's body and type."""
    folder, words = files(__package__) / "page", toml("say/phones")["page"]
    html = Template((folder / "index.html").read_text("utf-8")).substitute(
        language=LANGUAGE.name, title=escape(words["title"]), noscript=escape(words["noscript"])
    )
    icons = {
        it.name: {"path": outlines(it.picture), "noise": it.noises[0], "mime": it.mime} for it in pad().icons
    }
    data = {
        "words": words,
        "icons": icons,
        "pages": [[[icon.name for icon in row] for row in page.rows] for page in pad().pages],
        "columns": [cell_name((column, 0))[0] for column in range(SIZE)],
        "limits": {"strokes": MOST_STROKES, "ink": MOST_INK, "bytes": MOST_BYTES},
    }
    found = {
        f"/page/{file.name}": (file.read_bytes(), _TYPES[suffix])
        for file in folder.iterdir()
        if (suffix := file.name.rpartition(".")[2]) in _TYPES
    }
    return found | {
        "/": (html.encode(), "text/html"),
        "/table": (html.encode(), "text/html"),
        "/page/data.js": (f"export default {json.dumps(data)};".encode(), _TYPES["js"]),
    }


def qr_code(url: str) -> Page:
    rows = [list(row) for row in segno.make_qr(url, error="m").matrix_iter(border=QUIET_ZONE)]
    dark = (f"M{x},{y}h1v1h-1z" for y, row in enumerate(rows) for x, on in enumerate(row) if on)
    return {"size": len(rows), "path": "".join(dark)}
