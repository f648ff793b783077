"""The systemd service, installed in a scratch folder with stand-ins for systemctl and loginctl."""

import codecs
import getpass
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from platformdirs import user_cache_path

from tests.support.command import DECK, run
from voicehost.core.grammar import line

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
ANALYZE = shutil.which("systemd-analyze")
AWKWARD = 'my "100%h" $HOME\'s \\ café;'


class System:
    def __init__(self, folder):
        self.folder = folder
        self.unit = folder / "config" / "systemd" / "user" / "voicehost.service"
        (folder / "bin").mkdir()
        for name in ("systemctl", "loginctl"):
            self.stand_in(name)

    def stand_in(self, name, then=""):
        path = self.folder / "bin" / name
        path.write_text(f'#!/bin/sh\necho "{name} $*" >> "{self.folder}/calls"\n{then}\n')
        path.chmod(0o755)

    @property
    def calls(self):
        path = self.folder / "calls"
        return path.read_text().splitlines() if path.exists() else []

    def analyze(self, **environment):
        environment |= {"XDG_RUNTIME_DIR": str(self.folder), "HOME": str(self.folder), "PATH": os.defpath}
        command = [ANALYZE, "--user", "--man=no", "verify", self.unit]
        return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)


@pytest.fixture
def system(tmp_path, monkeypatch, model_path):
    system = System(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))  # the real ones are out of reach
    monkeypatch.setenv("XDG_CACHE_HOME", str(user_cache_path()))  # the models stay where they are
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("VOICEHOST_MODEL", str(model_path))
    monkeypatch.chdir(tmp_path)
    return system


def test_one_command_installs_and_one_removes(system):
    installed = run("serve", "--install")
    assert (installed.status, "starts at every boot" in installed.printed) == (0, True)
    assert {"Restart=on-failure", "WantedBy=default.target"} <= set(system.unit.read_text().splitlines())
    assert system.calls == [
        "systemctl --user daemon-reload",
        "systemctl --user enable voicehost.service",
        "systemctl --user restart voicehost.service",
        f"loginctl enable-linger {getpass.getuser()}",
    ]
    assert run("serve", "--uninstall").status == 0
    assert system.calls[4:] == ["systemctl --user disable --now voicehost.service", system.calls[0]]
    assert not system.unit.exists()
    assert "not installed" in run("serve", "--uninstall").printed


@pytest.mark.skipif(not ANALYZE, reason="needs systemd-analyze, from the package systemd")
def test_systemd_accepts_the_unit_and_reads_back_the_options_given(system, monkeypatch, tmp_path):
    (tmp_path / f"{AWKWARD}.csv").write_text(DECK)
    monkeypatch.setenv("VOICEHOST_HOME", "a %h $home")
    options = ["--deck", f"{AWKWARD}.csv", "--in-order", "--seed=0", "--rule=fouls=off", "--rule=timer=90"]
    assert run("serve", "--install", *options, "--speaker", "USB\nExecStop=x").status == 0
    checked = system.analyze()
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")

    dump = system.analyze(SYSTEMD_LOG_LEVEL="debug").stdout
    assert f"Environment: VOICEHOST_HOME={tmp_path}/a %h $home\n" in dump
    command = re.search("Command Line: (.*)", dump)[1]
    words = [quoted or bare for quoted, bare in re.findall(r'"((?:\\.|[^"])*)"|(\S+)', command)]
    # The dump escapes as a shell would. Doubled dollars become single only as the service starts.
    words = [codecs.escape_decode(it.replace(r"\$\$", "$").encode())[0].decode() for it in words]
    assert words[:5] == [sys.executable, "-P", "-m", "voicehost", "serve"]
    assert sorted(words[5:]) == sorted(
        [f"--deck={tmp_path}/{AWKWARD}.csv", *options[2:], "--speaker=USB\nExecStop=x"]
    )
    assert subprocess.run([*words, "--script", os.devnull], capture_output=True, check=False).returncode == 0


@pytest.mark.parametrize(
    "options",
    [
        ["--json"],
        ["--secrets=screen"],
        ["--audio=x.wav"],
        ["--rule=x=1"],
        ["--deck=none.csv"],
        ["--model=none"],
    ],
)
def test_options_that_could_not_work_are_refused_before_anything_is_changed(options, system):
    refused = run("serve", "--install", *options)
    assert (refused.status, refused.complaint.count("\n")) == (2, 1)
    assert (system.calls, system.unit.exists()) == ([], False)


def test_each_refusal_of_the_system_comes_with_its_mend(system):
    system.stand_in("loginctl", "exit 1")
    assert "sudo loginctl enable-linger" in run("serve", "--install").printed
    system.stand_in("systemctl", "echo Failed to connect to bus >&2; exit 1")
    assert "(Failed to connect to bus); log in as" in run("serve", "--install").complaint
    (system.folder / "bin" / "systemctl").unlink()
    assert "no systemd" in run("serve", "--install").complaint


@pytest.mark.parametrize("option", ["--install", "--uninstall"])
def test_a_unit_that_someone_else_wrote_is_left_alone(option, system):
    system.unit.parent.mkdir(parents=True)
    system.unit.write_text("[Service]\n")
    assert run("serve", option).status == 2
    assert (system.calls, system.unit.read_text()) == ([], "[Service]\n")


@pytest.mark.parametrize(("members", "warned"), [([], True), (["ada"], False)])
def test_a_user_who_would_have_no_sound_at_boot_is_told_the_mend(system, monkeypatch, members, warned):
    monkeypatch.setattr("getpass.getuser", lambda: "ada")
    monkeypatch.setattr("grp.getgrnam", lambda _: SimpleNamespace(gr_mem=members, gr_gid=-1))
    assert (line("sound.audio_group", user="ada") in run("serve", "--install").printed) == warned
