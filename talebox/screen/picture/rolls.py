"""Which of a reply's rolls are put on show."""

from collections.abc import Iterator
from dataclasses import dataclass

from combat.core import events
from talebox.reply import Reply


@dataclass(frozen=True, kw_only=True)
class Roll:
    by: str | None
    faces: tuple[int, ...]
    sides: int
    """Of the largest die."""
    each_sides: tuple[int, ...]
    bonus: int
    result: str | None
    """hit, miss, passed or failed."""


def rolls_in(reply: Reply, sides: int) -> Iterator[tuple[events.Event, Roll]]:
    """Every roll whose number is said, and the table's own as far as its attack. The box's are left out."""
    said = {id(event) for one in reply.narration.passages if one.kind == "dice" for event in one.about}
    box_turns, has_attacked = 0, False
    for event in reply.events:
        box_turns += isinstance(event, events.BoxTurnBegan) - isinstance(event, events.BoxTurnEnded)
        is_attack = isinstance(event, events.Attacked)
        is_the_tables = not box_turns and (is_attack or not has_attacked)
        if (roll := _roll_of(event, sides)) and (is_the_tables or id(event) in said):
            has_attacked |= is_attack
            yield event, roll


def _roll_of(event: events.Event, sides: int) -> Roll | None:
    by: str | None
    result: str | None
    match event:
        case events.Attacked() if event.faces:
            by, result, each = event.actor, "hit" if event.hit else "miss", (sides,) * len(event.faces)
        case events.Checked() if event.faces:
            by, result, each = (
                event.actor,
                "passed" if event.passed else "failed",
                (sides,) * len(event.faces),
            )
        case events.DiceRolled() if event.faces:
            by, result, each = None, None, event.sides
        case _:
            return None
    return Roll(by=by, faces=event.faces, sides=max(each), each_sides=each, bonus=event.bonus, result=result)
