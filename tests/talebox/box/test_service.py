import logging
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from talebox.box import journal, unit
from talebox.box.unit import unit_path, unit_text
from talebox.errors import UserError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")
needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")

# No test may start a real service, so these stand in for the tools where a manager has to answer.
SYSTEMCTL = """#!/bin/sh
echo "systemctl $*" >> "$HOME/calls"
[ "$2" = show ] && printf 'ActiveState=%s\\nUnitFileState=enabled\\n' "${STATE:-active}"
[ "$2" != "$FAILING" ]
"""
LOGINCTL = """#!/bin/sh
[ "$1" = show-user ] && { [ -e "$HOME/linger" ] && echo Linger=yes; exit; }
[ "$FAILING" != linger ] && touch "$HOME/linger"
"""


@pytest.fixture
def calls(home, monkeypatch):
    monkeypatch.setattr("os.sync", lambda: None)
    for name, script in (("systemctl", SYSTEMCTL), ("loginctl", LOGINCTL)):
        (home / name).write_text(script)
        (home / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(home), prepend=os.pathsep)
    return lambda: [line.split()[2] for line in (home / "calls").read_text().splitlines()]


def verified(path, **env):
    command = ["systemd-analyze", "--user", "--man=no", "verify", path]
    done = subprocess.run(command, env=os.environ | env, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


@needs_systemd
def test_systemd_accepts_the_unit_and_reads_awkward_names_back(talebox, calls, home, monkeypatch):
    folder = home / 'Zoë\'s 100% "best" \\ games'
    folder.mkdir()
    (folder / "a b.toml").write_text('[[heroes]]\nname = "Knight"')
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TALEBOX_HOME", "$HOME %h")
    options = ["--table", "a b.toml", "--speaker", "USB; $PATH", "--home-network", "--engine", "moonshine"]
    assert talebox("service", "install", *options)[0] == 0

    assert verified(unit_path()) == (0, "")
    read = dict(
        line.strip().split(": ", 1)
        for line in verified(unit_path(), SYSTEMD_LOG_LEVEL="debug")[1].splitlines()
        if line.strip().startswith(("Command Line: ", "Environment: TALEBOX_HOME"))
    )
    assert read["Environment"] == f"TALEBOX_HOME={folder}/$HOME %h"
    # systemd shows the line as a shell would need it, and turns $$ into $ only when it runs it.
    assert shlex.split(read["Command Line"].replace("\\$", "$"))[1:] == [
        *("play", "--headless", f"--table={folder}/a b.toml", "--engine=moonshine"),
        *("--speaker=USB; $$PATH", "--home-network"),
    ]


@needs_systemd
def test_the_program_may_be_in_an_awkward_folder_but_must_be_there(home):
    program, unit = home / "my $5 100% games" / "talebox", home / "talebox.service"
    unit.write_text(unit_text(program, ["--speaker=two\nlines"], {}))
    assert verified(unit)[0] != 0
    program.parent.mkdir()
    program.touch(0o755)
    assert verified(unit) == (0, "")
    with pytest.raises(UserError, match="quote"):
        unit_text(Path("/home/o'neil/talebox"), [], {})


def test_install_status_and_remove(talebox, calls, monkeypatch):
    assert talebox("service", "status")[0] == 1
    assert talebox("service", "install")[0] == 0
    assert calls()[-3:] == ["daemon-reload", "enable", "restart"]
    assert talebox("service", "status")[0] == 0
    monkeypatch.setenv("STATE", "activating")
    status, said = talebox("service", "status")
    assert (status, "not running" in said) == (1, True)
    assert talebox("service", "remove", "--dry-run")[0] == 0
    assert unit_path().exists()
    assert talebox("service", "remove")[0] == 0
    assert calls()[-2:] == ["disable", "daemon-reload"]
    assert not unit_path().exists()


def test_the_unit_and_systemds_links_are_on_the_card_before_it_says_so(talebox, calls, monkeypatch):
    synced = []
    monkeypatch.setattr("os.sync", lambda: synced.append(unit.unit_path().exists()))
    talebox("service", "install")
    talebox("service", "remove")
    assert synced == [True, False]


def test_faults_outlast_the_journal_in_a_private_file_that_stays_small(talebox):
    assert "No faults" in talebox("service", "log")[1]
    handler = journal.FaultsFile()
    for number in range(8):
        handler.handle(logging.makeLogRecord({"msg": f"{'x' * 10_000} fault {number}"}))
    assert talebox("service", "log")[1].endswith("fault 7\n")
    kept = journal.faults_file().stat()
    assert (kept.st_size, kept.st_mode & 0o777) == (journal.KEPT_BYTES, 0o600)


def test_a_dry_run_shows_everything_and_does_nothing(talebox, calls, home):
    status, said = talebox("service", "install", "--dry-run", "--rules", "chima")
    assert status == 0
    for part in (
        "--rules=chima",
        "After=sound.target pipewire",
        "Restart=always",
        "WatchdogSec",
        "enable-linger",
    ):
        assert part in said
    assert sorted(path.name for path in home.iterdir()) == ["loginctl", "systemctl"]


@pytest.mark.parametrize(
    ("failing", "status", "cure"),
    [("linger", 1, "sudo loginctl enable-linger"), ("restart", 2, "journalctl")],
)
def test_a_step_that_fails_gives_its_cure(talebox, calls, monkeypatch, failing, status, cure):
    monkeypatch.setenv("FAILING", failing)
    ended, said = talebox("service", "install")
    assert (ended, cure in said) == (status, True)


@pytest.mark.parametrize("options", [["--table", "nowhere.toml"], ["--engine", "vosk"], ["--push-to-talk"]])
def test_a_box_that_could_not_play_is_not_installed(talebox, calls, options):
    assert talebox("service", "install", *options)[0] == 2
    assert not unit_path().exists()


def test_with_no_systemd_running_it_says_so_and_writes_nothing(talebox):
    status, said = talebox("service", "install")
    assert status == 2
    assert "none answers here" in said
    assert not unit_path().exists()
