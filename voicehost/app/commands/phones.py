"""The options for phones. The server is loaded only when they are asked for."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.remote import Remote
from voicehost.system.home import home
from voicehost.system.screen_reader import screen_reader_running

if TYPE_CHECKING:
    from voicehost.phones.seat import PhoneSeat


def add_phone_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--phones", action="store_true", help=line("phones.option_phones"))
    parser.add_argument("--address", metavar="IP", help=line("phones.option_address"))
    parser.add_argument("--port", type=int, metavar="N", help=line("phones.option_port"))


def wants_phones(options: argparse.Namespace) -> bool:
    placed = options.address is not None or options.port is not None
    return bool(options.phones or options.spare_phone or placed or options.secrets == Channel.PHONE)


@contextmanager
def open_phones(
    options: argparse.Namespace,
    announce: Callable[[str], None],
    *,
    resumed: bool = False,
    links: bool = True,
    remote: Remote | None = None,
) -> Iterator["PhoneSeat | None"]:
    """The `links` hold the code, so they have no place in a log, unless nothing else can tell it."""
    if not wants_phones(options):
        yield None
        return
    from voicehost.phones.opening import serve_phones

    phones = serve_phones(
        home(),
        announce,
        address=options.address,
        port=options.port,
        resumed=resumed,
        remote=remote,
        spare=options.spare_phone,
    )
    try:
        if (links or options.spare_phone) and not options.json:
            _print_links(phones)
            if options.spare_phone:
                print(line("phones.lend"), flush=True)
        yield phones
    finally:
        phones.close()


def _print_links(phones: "PhoneSeat") -> None:
    import segno

    # To a screen reader or a log, a code in block characters is only noise.
    if sys.stdout.isatty() and "utf" in sys.stdout.encoding.lower() and not screen_reader_running():
        segno.make_qr(phones.url).terminal(compact=True, border=2)
    print(line("phones.links", url=phones.url, table=phones.table_url), flush=True)
