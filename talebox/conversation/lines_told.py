"""Keeping the lines that have been told in the household, so that tomorrow's differ."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, takewhile

from talebox.narration.told import Told
from talebox.store.household import Household, Register

MOST_BATCHES = 300
"""About a month of evenings. The newest then takes the oldest's place."""


@dataclass(frozen=True)
class Batch:
    number: int
    marks: tuple[int, ...]
    seed: int | None = None


LINES_TOLD = Register("lines_told", Batch)


def lines_told(household: Household, seed: int | None, *, is_new_game: bool) -> Told:
    """A new game with a seed that was used before starts from what had been told then, and so repeats it."""
    batches = sorted(household[LINES_TOLD].values(), key=lambda batch: batch.number)
    numbers = count(batches[-1].number + 1 if batches else 0)
    if seed is not None and is_new_game:
        batches = list(takewhile(lambda batch: batch.seed != seed, batches))

    def save(marks: Sequence[int]) -> None:
        number = next(numbers)
        household.keep(LINES_TOLD, str(number % MOST_BATCHES), Batch(number, tuple(marks), seed))

    return Told((mark for batch in batches for mark in batch.marks), save)
