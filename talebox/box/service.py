"""Installing, inspecting and removing the user unit, through systemctl and loginctl."""

import getpass
import os
import shlex
import subprocess
from collections.abc import Sequence

from disk.writing import write_file
from talebox.box.unit import NAME, unit_path
from talebox.errors import UserError

SECONDS_TO_ANSWER = 200
"""Longer than the unit has to start in."""
JOURNAL_COMMAND = f"journalctl --user-unit {NAME} -e"
NO_SYSTEMD = (
    "the service needs Linux with systemd running for this user, and none answers here; "
    "on a Raspberry Pi, log in as that user directly or by ssh, without sudo or su"
)

Command = Sequence[str]


def _systemctl(*words: str) -> Command:
    return "systemctl", "--user", *words


def _try(command: Command) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(
            command,
            capture_output=True,
            stdin=subprocess.DEVNULL,
            text=True,
            errors="replace",
            timeout=SECONDS_TO_ANSWER,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 1, "", str(error))


def _run(command: Command) -> None:
    done = _try(command)
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0].rstrip(".")
        raise UserError(f"`{shlex.join(command)}` failed ({cause}); for the cause, run `{JOURNAL_COMMAND}`")


def _properties() -> dict[str, str]:
    shown = _try(_systemctl("show", NAME, "--property=ActiveState,SubState,UnitFileState,NRestarts"))
    if shown.returncode:
        raise UserError(NO_SYSTEMD)
    return {name: value for name, _, value in (line.partition("=") for line in shown.stdout.splitlines())}


def _lingers() -> bool:
    return (
        _try(("loginctl", "show-user", getpass.getuser(), "--property=Linger")).stdout.strip() == "Linger=yes"
    )


def _linger_cure() -> str:
    return f"To start it at boot with nobody logged in, run: sudo loginctl enable-linger {getpass.getuser()}"


def _show(commands: Sequence[Command]) -> None:
    for command in commands:
        print(f"Would run: {shlex.join(command)}")


def install(text: str, *, dry_run: bool) -> bool:
    """False if the box runs now but will not start at boot."""
    path = unit_path()
    linger = ("loginctl", "--no-ask-password", "enable-linger", getpass.getuser())
    commands = (_systemctl("daemon-reload"), _systemctl("enable", NAME), _systemctl("restart", NAME))
    if dry_run:
        print(f"Would write {path}:\n\n{text}")
        _show([linger, *commands])
        return True
    _properties()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, text)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}; make the folder writable, or free some space") from error
    lingers = _lingers() or _try(linger).returncode == 0
    for command in commands:
        _run(command)
    # The plug may be pulled next, and systemd has not synced its links, nor we the new environment.
    os.sync()
    print(f"Talebox is running. Its unit is {path}.")
    print("It will start whenever this machine is switched on." if lingers else _linger_cure())
    return lingers


def remove(*, dry_run: bool) -> None:
    path = unit_path()
    disable, reload = _systemctl("disable", "--now", NAME), _systemctl("daemon-reload")
    if dry_run:
        _show([disable])
        print(f"Would delete {path}")
        _show([reload])
    elif not path.exists():
        print("The service is not installed.")
    else:
        _properties()
        _run(disable)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise UserError(f"{path}: {error.strerror}; make the folder writable") from error
        _run(reload)
        os.sync()
        print("The service is removed. Saved games and settings are kept.")
        print("Linger stays on, as other services may need it. To end it: loginctl disable-linger")


def status() -> bool:
    """True if the box is running now and will start at boot."""
    if not unit_path().exists():
        print("The service is not installed. To install it, run: talebox service install")
        return False
    properties, lingers = _properties(), _lingers()
    is_active = properties.get("ActiveState") == "active"
    is_enabled = properties.get("UnitFileState") == "enabled"
    if is_active:
        print(f"Talebox is running. Restarts since it was started: {properties.get('NRestarts', 0)}.")
    else:
        print(f"Talebox is not running ({properties.get('SubState')}). To look for the cause: talebox doctor")
    if not is_enabled:
        print("It is not set to start at boot. To set it, run: talebox service install")
    else:
        print("It starts whenever this machine is switched on." if lingers else _linger_cure())
    print(f"Unit: {unit_path()}\nLog since it was switched on: {JOURNAL_COMMAND}")
    print("Earlier faults: talebox service log")
    return is_active and is_enabled and lingers


def is_running() -> bool:
    return unit_path().exists() and _try(_systemctl("is-active", NAME)).returncode == 0
