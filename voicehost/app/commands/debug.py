"""The option --debug, for every command that runs workers."""

import argparse
import platform

from voicehost.core.grammar import line
from voicehost.system.log import log, show_log


class _ShowLog(argparse.Action):
    def __call__(self, parser: object, namespace: argparse.Namespace, *_: object, **__: object) -> None:
        namespace.debug = True
        show_log()
        log.debug("Python %s on %s", platform.python_version(), platform.platform())


def add_debug_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--debug", action=_ShowLog, nargs=0, default=False, help=line("sound.option_debug"))
