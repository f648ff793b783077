"""The evening's reveals and scores, from which a page makes the keepsake."""

from voicehost.conversation.pages import Page

MOST_GAMES, MOST_CARDS = 8, 24
MOST_INK = 4_000_000  # characters, since every phone is sent it all
NEW_EVENING = 3 * 3600.0  # seconds after the last reveal


class Album:
    """It is given only what the whole table has been shown."""

    def __init__(self) -> None:
        self._games: dict[int, Page] = {}
        self._last_at = 0.0

    def follow(self, game: int, title: str, page: Page, now: float) -> None:
        """A reveal that is amended replaces its earlier self."""
        if now - self._last_at > NEW_EVENING:
            self._games = {}
        self._last_at = now
        reveals = {it["id"]: it for it in self._games.get(game, {}).get("reveals", ())}
        if reveal := page.get("reveal"):
            reveals[reveal["id"]] = reveal
        if reveals:
            board = [{key: row[key] for key in ("name", "colour", "score")} for row in page["board"]]
            self._games[game] = {"game": title, "board": board, "reveals": [*reveals.values()][-MOST_CARDS:]}
            self._games = dict([*self._games.items()][-MOST_GAMES:])
        while len(self._games) > 1 and self._ink > MOST_INK:
            del self._games[next(iter(self._games))]

    @property
    def _ink(self) -> int:
        works = (work for game in self.games for reveal in game["reveals"] for work in reveal["works"])
        return sum(len(stroke) for work in works for stroke in work.get("strokes", ()))

    @property
    def games(self) -> list[Page]:
        return list(self._games.values())
