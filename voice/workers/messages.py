"""What Talebox and its worker processes tell each other. Times are ticks of `voice.workers.clock`."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["microphone", "speaker"]


@dataclass(frozen=True)
class Failed:
    reason: str
    is_withheld: bool = False
    """The device is plugged in, but busy or forbidden."""


@dataclass(frozen=True)
class Devices:
    microphones: tuple[str, ...]
    speakers: tuple[str, ...]


@dataclass(frozen=True)
class Opened:
    """A device is running. Its sound travels as interleaved 16-bit frames."""

    name: str
    rate: int
    channels: int
    latency: float


@dataclass(frozen=True)
class Captured:
    frames: bytes
    number: int
    """Counts the device's blocks, so that a dropped one shows."""
    at: int


@dataclass(frozen=True)
class Play:
    ticket: int
    frames: bytes


@dataclass(frozen=True)
class Hush:
    """Cut the present sound short and forget the queued ones."""


@dataclass(frozen=True)
class Began:
    ticket: int
    at: int


@dataclass(frozen=True)
class Ended:
    ticket: int
    at: int


@dataclass(frozen=True)
class Alive:
    """The speaker is still taking sound."""


@dataclass(frozen=True)
class Ready:
    """The voice has loaded."""


@dataclass(frozen=True)
class Render:
    text: str
    speed: float


@dataclass(frozen=True)
class Rendered:
    sound_file: bytes
