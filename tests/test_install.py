"""Set-up, with stand-ins for other systems' tools, and what the package declares."""

import ast
import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]
# It makes an environment with a copy of itself, and notes what it is asked.
PYTHON = """case "$1 $2" in
  script/usable-python*) echo "$0" ;;
  "-m venv") rm -rf .venv; mkdir -p .venv/bin; cp "$0" .venv/bin/python; echo "venv ${0##*/}" >>calls ;;
  "-m pip") echo pip >>calls ;;
esac"""
TOO_NEW = "echo Too new.; exit 1"


class Machine:
    def __init__(self, folder):
        self.folder = folder
        for name in ("bin", "script"):
            (folder / name).mkdir()
        for name in ("script/setup", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, folder / name)
        for tool in ("bash", "dirname", "cat", "cksum", "rm", "mkdir", "cp"):
            (folder / "bin" / tool).symlink_to(shutil.which(tool))
        self.has(uname="echo Darwin", id="echo 0")

    def has(self, **tools):
        for name, script in tools.items():
            (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.folder / "bin" / name).chmod(0o755)
        return self

    def set_up(self):
        (self.folder / "calls").write_text("")
        command, path = [self.folder / "script" / "setup", "play"], {"PATH": str(self.folder / "bin")}
        self.ended = subprocess.run(command, env=path, capture_output=True, text=True)
        return (self.folder / "calls").read_text().splitlines()


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_a_python_without_wheels_is_passed_over_or_refused(machine):
    assert machine.has(python3=TOO_NEW).set_up() == []
    assert (machine.ended.returncode, machine.ended.stderr) == (2, "Too new.\n")
    assert machine.has(**{"python3.14": PYTHON}).set_up() == ["venv python3.14", "pip"]
    assert machine.set_up() == []


def test_windows_launcher_is_asked(machine):
    machine.has(py='[ "$1" = -3.12 ] && shift && exec hidden "$@"', hidden=PYTHON)
    assert machine.set_up() == ["venv hidden", "pip"]


def test_an_environment_whose_python_has_gone_is_made_again(machine):
    machine.has(python3=PYTHON).set_up()
    (machine.folder / ".venv/bin/python").unlink()
    (machine.folder / ".venv/bin/python").symlink_to("gone")
    assert machine.set_up() == ["venv python3", "pip"]


@pytest.mark.parametrize(("manager", "query"), [("dnf", "rpm"), ("pacman", "pacman")])
def test_portaudio_is_installed_though_espeak_is_there(machine, manager, query):
    machine.has(python3=PYTHON, uname="echo Linux", **{"espeak-ng": ""})
    script = 'case $1 in -[qQ]) [ "$2" != portaudio ] ;; *) echo "$*" >>calls ;; esac'
    installed = machine.has(**dict.fromkeys((manager, query), script)).set_up()[0]
    assert installed.endswith(" portaudio") and "espeak" not in installed


@pytest.mark.parametrize(
    ("version", "bits", "system", "mac", "cause"),
    [
        ((3, 14), 64, "linux-aarch64", "", None),
        ((3, 14), 64, "arm64", "14.2", None),
        ((3, 13), 64, "x86_64", "13.0", None),
        ((3, 15), 64, "linux-x86_64", "", "3.11 to 3.14"),
        ((3, 10), 64, "win-amd64", "", "3.11 to 3.14"),
        ((3, 14), 64, "x86_64", "15.1", "3.11 to 3.13"),
        ((3, 12), 64, "arm64", "12.7", "macOS 13"),
        ((3, 11), 32, "linux-aarch64", "", "64-bit Pi OS"),  # it may have a 64-bit kernel
        ((3, 12), 64, "win-arm64", "", "Windows on Arm"),
    ],
)
def test_which_pythons_will_do(version, bits, system, mac, cause):
    objection = runpy.run_path(str(ROOT / "script" / "usable-python"))["objection"]
    objection.__globals__.update(
        sys=SimpleNamespace(version_info=version, maxsize=2 ** (bits - 1) - 1),
        platform=SimpleNamespace(mac_ver=lambda: (mac,), machine=lambda: system),
        sysconfig=SimpleNamespace(get_platform=lambda: system, get_config_var=lambda _: None),
    )
    assert cause in objection() if cause else objection() is None


def test_every_package_that_is_imported_is_declared_and_pinned():
    def name(requirement):
        return re.match(r"[\w-]*", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = set(map(name, project["dependencies"] + project["optional-dependencies"]["piper"]))
    imported = set()
    for path in (ROOT / "voicehost").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {it.name.partition(".")[0] for it in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    providers = {"piper": ["piper-tts"]} | packages_distributions()
    needed = {name(providers[it][0]) for it in imported - sys.stdlib_module_names - {"voicehost"}}
    assert needed <= declared <= set(map(name, (ROOT / "constraints.txt").read_text().splitlines()))
