"""How the family likes the story told. It is saved with the game."""

from dataclasses import dataclass, replace
from typing import Literal

from combat.core.table import Level

Length = Literal["short", "normal", "long"]

LENGTHS: tuple[Length, ...] = ("short", "normal", "long")
SPEEDS = (0.7, 0.85, 1.0, 1.15, 1.3)
VOLUMES = (0.2, 0.35, 0.6, 1.0, 1.5, 2.2)


@dataclass(frozen=True, kw_only=True)
class Preferences:
    level: Level = "gentle"
    length: Length = "normal"
    speed: float = 1.0
    volume: float = 1.0
    sounds: bool = True

    def adjusted(self, change: str) -> "Preferences":
        """One notch shorter, longer, slower, faster, quieter or louder; unchanged at the end of the scale."""
        up = change in ("longer", "faster", "louder")
        if change in ("shorter", "longer"):
            place = LENGTHS.index(self.length) + (1 if up else -1)
            return replace(self, length=LENGTHS[min(max(place, 0), len(LENGTHS) - 1)])
        if change in ("slower", "faster"):
            return replace(self, speed=_notch(SPEEDS, self.speed, up=up))
        if change in ("quieter", "louder"):
            return replace(self, volume=_notch(VOLUMES, self.volume, up=up))
        return self


def _notch(scale: tuple[float, ...], now: float, *, up: bool) -> float:
    if up:
        return min((notch for notch in scale if notch > now), default=now)
    return max((notch for notch in scale if notch < now), default=now)
