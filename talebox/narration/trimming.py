"""A reply that would keep the children waiting loses its trimmings, the least missed first."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from combat.core import events
from talebox.narration.chronicle import HeroMoment
from talebox.narration.facts import Facts

MOST_WORDS = 84
"""Just under half a minute."""

_CAN_WAIT = ("flagging", "coins_found", "money_shared", "can_grow", "power_hinted")
"""The screen shows these, or the box says them again later."""


@dataclass(frozen=True)
class Line:
    template: str
    facts: Facts
    part: str
    is_aside: bool = False
    about: tuple[events.Event, ...] = ()


def trimmed(
    lines: Sequence[Line], length: Callable[[Line], int], brief: Callable[[Line], str | None]
) -> list[Line]:
    """If leaving lines out is not enough, the rest are put in their `brief` words where they have any."""
    kept = dict(enumerate(lines))
    over = sum(map(length, lines)) - MOST_WORDS
    if over <= 0:
        return list(lines)
    for _, place in sorted((rank, place) for place in kept if (rank := _spare(lines[place], lines))):
        if over > 0:
            over -= length(kept.pop(place))
    for place, line in kept.items():
        if over > 0 and line.part == "fact" and (template := brief(line)):
            kept[place] = min(line, replace(line, template=template), key=length)
            over -= length(line) - length(kept[place])
    # "The end!" can stand alone, and the offer is made to whoever asks what is next.
    return [line for line in kept.values() if over <= 0 or line.facts.event.event_name != "sequel_offered"]


def _spare(line: Line, lines: Sequence[Line]) -> int | None:
    """How soon a line can go, from 1. None if it has to stay."""
    event, names = line.facts.event, {one.facts.event.event_name for one in lines}
    if isinstance(event, events.LeftPlay) and line.part == "story":
        return 5 if "fight_ended" in names else None
    if line.part == "story":
        return 1 if any(one.facts is line.facts and one.part == "fact" for one in lines) else 2
    is_only_coins = event.event_name == "story_treasure_found" and not getattr(event, "things", ())
    if event.event_name in _CAN_WAIT or is_only_coins:
        return 3
    if isinstance(event, HeroMoment) and not event.idea:
        # An adventure has an ending of its own for who did what.
        return 4 if "told" in names else None
    return 6 if event.event_name == "trophy_won" else None
