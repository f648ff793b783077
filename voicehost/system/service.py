"""The systemd user service that starts the smart speaker at boot."""

import getpass
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from voicehost.core.grammar import line
from voicehost.core.problem import Problem
from voicehost.system.files import replace_whole

NAME = "voicehost.service"
_MARK = "# Written by: voicehost serve --install"
_PATIENCE = 60  # seconds

_UNIT = """\
{mark}
# Installing again rewrites this file. For changes of your own: systemctl --user edit voicehost

[Unit]
Description=voicehost, a voice-driven host for drawing games
After=pipewire-pulse.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
ExecStart={command}
{environment}
SyslogIdentifier=voicehost
Restart=on-failure
RestartSec=3
# Status 2 needs a person, and its cause is said aloud: once, not every three seconds.
RestartPreventExitStatus=2
# The host ends its own workers.
KillMode=mixed
TimeoutStopSec=10

[Install]
WantedBy=default.target
"""


def _quoted(word: str) -> str:
    """One word, as systemd.syntax(7) reads it, with no specifier left in it."""
    word = word.replace("%", "%%")
    if re.fullmatch(r"[\w@%+=:,./$-]+", word, re.ASCII):
        return word
    plain = (chr(it) if 32 <= it < 127 and it not in b'"\\' else f"\\x{it:02x}" for it in os.fsencode(word))
    return f'"{"".join(plain)}"'


def unit_text(command: Sequence[str], environment: Mapping[str, str]) -> str:
    program, *arguments = command
    return _UNIT.format(
        mark=_MARK,
        # Variables are expanded in the arguments alone.
        command=" ".join(map(_quoted, [program, *(it.replace("$", "$$") for it in arguments)])),
        environment="\n".join(f"Environment={_quoted(f'{name}={it}')}" for name, it in environment.items()),
    )


def unit_path() -> Path:
    """Raises a Problem unless a service of ours can go there."""
    if shutil.which("systemctl") is None:
        raise Problem("serve.no_systemd")
    chosen = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    path = (chosen if chosen.is_absolute() else Path.home() / ".config") / "systemd" / "user" / NAME
    try:
        if os.path.lexists(path) and not path.read_bytes().startswith(_MARK.encode()):
            raise Problem("serve.unit_not_ours", path=path)
    except OSError as error:
        raise Problem("serve.unit_unwritable", path=path, cause=error.strerror) from None
    return path


def _refusal(*command: str) -> str | None:
    """Run a command, and give its complaint if it fails."""
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=_PATIENCE, check=False)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error)
    return (done.stderr.strip() or " ".join(command)).splitlines()[0].rstrip(".") if done.returncode else None


def _systemctl(*arguments: str) -> None:
    if cause := _refusal("systemctl", "--user", *arguments):
        raise Problem("serve.systemctl_failed", cause=cause)


def install(command: Sequence[str], environment: Mapping[str, str]) -> str:
    """Gives the line to print."""
    path = unit_path()
    try:
        replace_whole(path, unit_text(command, environment).encode())
        path.chmod(0o644)  # systemd warns of a unit that others cannot read
    except OSError as error:
        raise Problem("serve.unit_unwritable", path=path, cause=error.strerror) from None
    _systemctl("daemon-reload")
    _systemctl("enable", NAME)
    _systemctl("restart", NAME)
    # Without lingering, a user's services run only while that user is logged in.
    user = getpass.getuser()
    key = "serve.installed_until_logout" if _refusal("loginctl", "enable-linger", user) else "serve.installed"
    told = line(key, path=path, user=user)
    return f"{told}\n{line('sound.audio_group', user=user)}" if _lacks_audio_group(user) else told


def _lacks_audio_group(user: str) -> bool:
    """Sound devices are lent to whoever is logged in. At boot nobody is, and only this group has them."""
    import grp  # Windows has none

    try:
        audio = grp.getgrnam("audio")
    except KeyError:
        return False
    return user != "root" and user not in audio.gr_mem and audio.gr_gid != os.getgid()


def uninstall() -> str:
    """Gives the line to print. Lingering stays, since other services may rely on it."""
    path = unit_path()
    if not path.exists():
        return line("serve.not_installed")
    _systemctl("disable", "--now", NAME)
    try:
        path.unlink()
    except OSError as error:
        raise Problem("serve.unit_unwritable", path=path, cause=error.strerror) from None
    _systemctl("daemon-reload")
    return line("serve.removed")
