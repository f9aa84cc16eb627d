"""Dice: a repeatable stream of faces, their notation, and the faces that players call out."""

import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

MOST_DICE = 100
MOST_SIDES = 1000
LONGEST_NOTATION = 200

_SIGNS = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014\ufe63\uff0d", "-") | {"\uff0b": "+"}
)
_TERM = re.compile(
    r"(?P<signs>[-+ ]*)"
    r"(?:(?P<count>[0-9]{1,9})? ?d ?(?P<sides>[0-9]{1,9}|%)|(?P<percentile>percentile)"
    r"|(?P<number>[0-9]{1,6}))"
    r"(?![0-9])(?: ?(?P<choice>kh|kl|dh|dl|k) ?(?P<how_many>[0-9]{1,3}(?![0-9d]))?)? ?"
)
_CHOICE_IN_WORDS = re.compile(
    r",? ?(?:and )?(keep|drop)(?:ping|ing)? (?:the )?(high|low)est(?: ([0-9]{1,3})\b)?"
)
_ADVANTAGE = re.compile(r",? ?(?:with |at )?(?<![a-z])(dis)?adv(?:antage)?\b")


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


def faces_called(numbers: tuple[int, ...], dice: Dice, *, total_will_do: bool) -> tuple[int, ...] | None:
    """The faces that a player means by `numbers`, or None if the dice cannot show them.

    Children count pips aloud, so a run such as 1, 2, 3, 4 (or 4, 4) means its last number. They also add
    up ("five and two, seven") and read out digits ("a one and a seven, seventeen").
    """
    if len(numbers) == 3 and dice.count < 3:
        *parts, whole = sorted(numbers)
        if dice.count == 2 and sum(parts) == whole == numbers[-1]:
            numbers = numbers[:2]
        elif dice.count == 1 and whole > 9 and sorted(divmod(whole, 10)) == parts:
            numbers = (whole,)
    if len(numbers) > dice.count and all(after - before in (0, 1) for before, after in pairwise(numbers)):
        numbers = numbers[-1:]
    if len(numbers) == dice.count:
        return numbers if all(1 <= number <= dice.sides for number in numbers) else None
    if total_will_do and len(numbers) == 1 and dice.count <= numbers[0] <= dice.count * dice.sides:
        each, spare = divmod(numbers[0], dice.count)
        return (each + 1,) * spare + (each,) * (dice.count - spare)
    return None


class DiceError(ValueError):
    """Not a roll that can be made."""


@dataclass(frozen=True)
class Term:
    count: int
    sides: int
    kept: int
    keeps_lowest: bool = False
    sign: int = 1

    def split(self, faces: tuple[int, ...]) -> tuple[list[int], list[int]]:
        """The faces that count, in the order that they fell, and those that do not."""
        kept, dropped = list(faces), sorted(faces, reverse=not self.keeps_lowest)[self.kept :]
        for face in dropped:
            kept.remove(face)
        return kept, dropped


@dataclass(frozen=True)
class Roll:
    terms: tuple[Term, ...]
    bonus: int = 0


def parse_roll(text: str) -> Roll:
    """Read "2d6+1d4-1", "4d6dl1", "4d6 drop the lowest", "d20 with advantage" or "d%".

    Every term after the first needs its sign, so that two numbers are never run together.
    """
    if len(text) > LONGEST_NOTATION:
        raise DiceError(f"write dice in at most {LONGEST_NOTATION} characters")
    text = " ".join(text.lower().translate(_SIGNS).split())
    advantage, choice = _ADVANTAGE.search(text), _CHOICE_IN_WORDS.search(text)
    text = _CHOICE_IN_WORDS.sub("", _ADVANTAGE.sub("", text, count=1), count=1)
    terms: list[Term] = []
    bonus = place = 0
    while place < len(text):
        match = _TERM.match(text, place)
        if not match or (place and not match["signs"].strip()) or (match["number"] and match["choice"]):
            raise DiceError("write dice like 1d6 or 2d6+1")
        sign, place = (-1) ** match["signs"].count("-"), match.end()
        if match["number"]:
            bonus += sign * int(match["number"])
            continue
        count = int(match["count"] or 1)
        sides = 100 if match["percentile"] or match["sides"] == "%" else int(match["sides"])
        rule, how_many = match["choice"], match["how_many"]
        if not terms and choice and not rule:
            rule, how_many = choice[1][0] + choice[2][0], choice[3]
        if not terms and advantage:
            if rule or count > 2:
                raise DiceError("advantage is for a single die")
            count, rule = 2, "kl" if advantage[1] else "kh"
        terms.append(_term(count, sides, sign, rule, int(how_many or 1)))
    if not terms:
        raise DiceError("write dice like 1d6 or 2d6+1")
    if sum(term.count for term in terms) > MOST_DICE or not all(
        1 <= term.kept <= term.count and 2 <= term.sides <= MOST_SIDES for term in terms
    ):
        raise DiceError(f"use 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides")
    return Roll(tuple(terms), bonus)


def _term(count: int, sides: int, sign: int, rule: str | None, how_many: int) -> Term:
    kept = count if rule is None else how_many if rule.startswith("k") else count - how_many
    return Term(count, sides, kept, keeps_lowest=rule in ("kl", "dh"), sign=sign)


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """A roll of one kind of die, all of which count, as a weapon or a potion has."""
    roll = parse_roll(text)
    first = roll.terms[0]
    if roll.terms != (Term(first.count, first.sides, first.count),):
        raise DiceError("use one kind of die here, like 1d6 or 2d6+1")
    return Dice(first.count, first.sides, roll.bonus)
