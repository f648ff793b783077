"""The evening's reveals and scores, from which a page makes the keepsake."""

from voicehost.conversation.pages import Page

MOST_GAMES, MOST_CARDS = 8, 24


class Album:
    """It is given only what the whole table has been shown."""

    def __init__(self) -> None:
        self._games: dict[int, Page] = {}

    def follow(self, game: int, title: str, page: Page) -> None:
        """A reveal that is amended replaces its earlier self."""
        reveals = {it["id"]: it for it in self._games.get(game, {}).get("reveals", ())}
        if reveal := page.get("reveal"):
            reveals[reveal["id"]] = reveal
        if reveals:
            board = [{key: row[key] for key in ("name", "colour", "score")} for row in page["board"]]
            self._games[game] = {"game": title, "board": board, "reveals": [*reveals.values()][-MOST_CARDS:]}
            self._games = dict([*self._games.items()][-MOST_GAMES:])

    @property
    def games(self) -> list[Page]:
        return list(self._games.values())
