"""Dice: a repeatable stream of faces, written expressions, and the faces that players call out."""

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

MOST_DICE = 100
MOST_SIDES = 1000

_EXPRESSION = re.compile(r"([0-9]{0,9})d([0-9]{1,9})([+-][0-9]{1,6})?")


class DiceError(ValueError):
    """Not a roll that can be made."""


@dataclass(frozen=True)
class DiceStream:
    """The generator as a value. It lives in the state, so undo cannot buy a better roll."""

    seed: int
    rolled: int = 0


def face_at(seed: int, position: int, sides: int) -> int:
    digest = hashlib.blake2b(b"%d:%d" % (seed, position), digest_size=8).digest()
    return int.from_bytes(digest) % sides + 1


@dataclass(frozen=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}{self.bonus:+}".removesuffix("+0")


D6 = Dice(1, 6)
D20 = Dice(1, 20)
TWO_D6 = Dice(2, 6)


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """Read "d20", "2d6" or "2 D6 + 1"."""
    match = _EXPRESSION.fullmatch("".join(text.lower().split()))
    if not match:
        raise DiceError("write dice like 1d6 or 2d6+1")
    dice = Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))
    if not (1 <= dice.count <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
        raise DiceError(f"use 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides")
    return dice


def faces_called(numbers: tuple[int, ...], dice: Dice, *, total_will_do: bool) -> tuple[int, ...] | None:
    """The faces that a player means by `numbers`, or None if the dice cannot show them.

    Children count pips aloud, so a run such as 1, 2, 3, 4 (or 4, 4) means its last number.
    """
    if len(numbers) > dice.count and all(after - before in (0, 1) for before, after in pairwise(numbers)):
        numbers = numbers[-1:]
    if len(numbers) == dice.count:
        return numbers if all(1 <= number <= dice.sides for number in numbers) else None
    if total_will_do and len(numbers) == 1 and dice.count <= numbers[0] <= dice.count * dice.sides:
        each, spare = divmod(numbers[0], dice.count)
        return (each + 1,) * spare + (each,) * (dice.count - spare)
    return None
