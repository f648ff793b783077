"""The log that --debug shows. Nothing that a player said or was told in secret may be written to it."""

import logging

log = logging.getLogger("voicehost.debug")
log.propagate = False
log.addHandler(logging.NullHandler())


def show_log() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    log.handlers = [handler]
    log.setLevel(logging.DEBUG)
