"""The text of the systemd user unit."""

import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from talebox.errors import UserError
from talebox.home import HOME_VARIABLE, MODELS_VARIABLE

NAME = "talebox.service"
CARRIED_VARIABLES = (HOME_VARIABLE, MODELS_VARIABLE, "XDG_CONFIG_HOME", "XDG_DATA_HOME")
"""They say where saves, settings and models are, and a service does not see a shell's."""

TEMPLATE = """\
# Written by `talebox service install`. Run that again to change it.
[Unit]
Description=Talebox, the game-night box
After=sound.target pipewire.service pipewire-pulse.service wireplumber.service pulseaudio.service
StartLimitIntervalSec=0

[Service]
Type=notify
ExecStart={command}
{environment}SyslogIdentifier=talebox
Restart=always
RestartSec=5
WatchdogSec=30
TimeoutStartSec=180
TimeoutStopSec=15
KillMode=mixed
RuntimeDirectory=talebox
RuntimeDirectoryPreserve=restart
# A core dump would hold the last few seconds of sound.
LimitCORE=0

[Install]
WantedBy=default.target
"""


def unit_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd" / "user" / NAME


def this_program() -> Path:
    program = Path(sys.executable).with_name("talebox")
    if not program.is_file():
        raise UserError(f"{program} is missing; install Talebox with `script/run`, pipx or `uv tool`")
    return program


def carried_environment() -> dict[str, str]:
    values = {name: os.environ.get(name) for name in CARRIED_VARIABLES}
    return {name: str(Path(value).expanduser().absolute()) for name, value in values.items() if value}


def unit_text(program: Path, options: Sequence[str], environment: Mapping[str, str]) -> str:
    if re.search(r"""["'\\\x00-\x1f\x7f]""", str(program)):
        raise UserError(
            f"{program}: systemd runs nothing from a path with a quote or backslash; move Talebox"
        )
    # systemd expands $ in arguments, but not in the program's path or in Environment=.
    arguments = (_word(option).replace("$", "$$") for option in ("play", "--headless", *options))
    return TEMPLATE.format(
        command=" ".join([_word(str(program)), *arguments]),
        environment="".join(
            f"Environment={_word(f'{name}={value}')}\n" for name, value in environment.items()
        ),
    )


def _word(text: str) -> str:
    """One word of a unit file, by the rules of systemd.syntax(7)."""
    if re.fullmatch(r"[\w/=.,-]+", text, re.ASCII):
        return text
    return '"' + "".join(map(_escaped, text)) + '"'


def _escaped(letter: str) -> str:
    if letter.isprintable():
        return {"\\": "\\\\", '"': '\\"', "%": "%%"}.get(letter, letter)
    return "".join(f"\\x{byte:02x}" for byte in os.fsencode(letter))
