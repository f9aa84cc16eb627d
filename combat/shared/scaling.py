"""Making a fight bigger or smaller: first in numbers, and then in health."""

from collections.abc import Sequence
from itertools import cycle, islice

from pydantic import AliasChoices

from combat.core.game import AnyGame
from combat.core.table import MOST_HEALTH, Entry


def health_key(game: AnyGame) -> str | None:
    """What this game's entries call full health."""
    for name, field in type(game.entry(name="anybody")).model_fields.items():
        alias = field.validation_alias
        if {"health", "hearts", "hp"} & {
            name,
            *map(str, alias.choices if isinstance(alias, AliasChoices) else ()),
        }:
            return str(name)
    return None


def full_health(game: AnyGame, entry: Entry) -> int:
    return game.make_fighter(entry, "monsters").max_health


def strongest(game: AnyGame, cast: Sequence[Entry]) -> int:
    return max(range(len(cast)), key=lambda place: (full_health(game, cast[place]), place))


def in_numbers(game: AnyGame, cast: Sequence[Entry], wanted: int, ranks: Sequence[int]) -> list[Entry]:
    """The places in `ranks` swell in turn, or else the most numerous thin. The strongest goes last."""
    counts = [entry.count for entry in cast]
    for place in islice(cycle(ranks), max(wanted - sum(counts), 0)):
        counts[place] += 1
    if sum(counts) > wanted:
        leader, health = strongest(game, cast), [full_health(game, entry) for entry in cast]
        for _ in range(sum(counts) - wanted):
            counts[max(range(len(cast)), key=lambda at: (counts[at], at != leader, health[at]))] -= 1
    return [one.model_copy(update={"count": count}) for one, count in zip(cast, counts, strict=True) if count]


def with_health(game: AnyGame, entry: Entry, scale: float) -> Entry:
    if scale == 1 or (key := health_key(game)) is None:
        return entry
    return entry.model_copy(update={key: min(max(round(scale * full_health(game, entry)), 1), MOST_HEALTH)})
