"""A reply that would keep the children waiting loses its trimmings, the least missed first."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.core import events
from talebox.narration.chronicle import HeroMoment
from talebox.narration.facts import Facts

MOST_WORDS = 84
"""Just under half a minute."""

_ON_THE_SCREEN = ("flagging", "coins_found", "money_shared")


@dataclass(frozen=True)
class Line:
    template: str
    facts: Facts
    part: str
    is_aside: bool = False
    about: tuple[events.Event, ...] = ()


def trimmed(lines: Sequence[Line], lengths: Sequence[int]) -> list[Line]:
    """`lengths` are in words."""
    kept = dict(enumerate(lengths))
    for _, place in sorted((rank, place) for place in kept if (rank := _spare(lines[place], lines))):
        if sum(kept.values()) > MOST_WORDS:
            del kept[place]
    return [lines[place] for place in kept]


def _spare(line: Line, lines: Sequence[Line]) -> int | None:
    """How soon a line can go, from 1. None if it has to stay."""
    event, names = line.facts.event, {one.facts.event.event_name for one in lines}
    if isinstance(event, events.LeftPlay) and line.part == "story":
        return 5 if "fight_ended" in names else None
    if line.part == "story":
        return 1 if any(one.facts is line.facts and one.part == "fact" for one in lines) else 2
    if event.event_name in _ON_THE_SCREEN:
        return 3
    if isinstance(event, HeroMoment) and not event.idea:
        # An adventure has an ending of its own for who did what.
        return 4 if "told" in names else None
    return 6 if event.event_name == "trophy_won" else None
