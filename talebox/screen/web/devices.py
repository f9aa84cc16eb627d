"""The paired devices. Each has a token of its own, of which the box keeps only a hash."""

import contextlib
import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from disk.writing import PRIVATE_FOLDER, write_file

PAIRED_FOR = timedelta(days=365)
MOST_DEVICES = 50
"""Past this, the one that was paired longest ago is unpaired."""
TOKEN_BYTES = 32

_KINDS = {
    "TV": "TV|Tizen|Web0S|AFT|CrKey",
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android phone": "Android.*Mobile",
    "Android tablet": "Android",
    "Chromebook": "CrOS",
    "Mac or iPad": "Macintosh",
    "Computer": "Windows|Linux",
}


@dataclass(frozen=True)
class Device:
    id: str
    """The hash of its token."""
    name: str
    paired_on: date


_DEVICES = TypeAdapter(tuple[Device, ...])


def id_for(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Devices:
    """Kept so that a TV is paired once, not every night."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._devices: tuple[Device, ...] = ()
        with contextlib.suppress(OSError, ValidationError):
            self._devices = _read(path)

    @property
    def paired(self) -> tuple[Device, ...]:
        return tuple(one for one in self._devices if date.today() - one.paired_on <= PAIRED_FOR)

    def knows(self, token: str) -> bool:
        return id_for(token) in {one.id for one in self.paired}

    def pair(self, user_agent: str) -> str:
        """Gives the new token. Where the list cannot be kept, it is good for this run."""
        token = secrets.token_hex(TOKEN_BYTES)
        kind = next((kind for kind, signs in _KINDS.items() if re.search(signs, user_agent[:300])), "Device")
        with contextlib.suppress(OSError):
            self._keep((*self.paired, Device(id_for(token), kind, date.today()))[-MOST_DEVICES:])
        return token

    def unpair(self, device: str) -> None:
        """Raises `OSError` if it is out for this run only."""
        self._keep(tuple(one for one in self.paired if one.id != device))

    def _keep(self, devices: tuple[Device, ...]) -> None:
        self._devices = devices
        self._path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        write_file(self._path, _DEVICES.dump_json(devices), private=True)


def _read(path: Path) -> tuple[Device, ...]:
    """The first release kept one token for every device, as bare bytes."""
    stored = path.read_bytes()
    if len(stored) == TOKEN_BYTES:
        made_on = date.fromtimestamp(path.stat().st_mtime)
        return (Device(id_for(stored.hex()), "Devices paired with the first release", made_on),)
    return _DEVICES.validate_json(stored)
