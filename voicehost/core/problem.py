"""The one error that users see."""

from voicehost.core.grammar import line


class Problem(Exception):
    """Bad input or a missing part. Its line in grammars/ names the cause and the mend."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(line(key, brief=False, **values))
        self.key, self.values = key, values
