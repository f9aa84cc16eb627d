"""From an order's loose slots to a typed command with exact names."""

from dataclasses import MISSING, fields
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from combat.core.catalogue import Shelf
from combat.core.command import Slotted
from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.questions import WhichItem
from combat.core.references import IT, Reference, called
from combat.core.refusals import Incomplete, NeverHeardOf, NoFight
from combat.core.state import Order

FIGHTER_SLOTS = ("actor", "target", "partner")
EXAMPLES_OFFERED = 3

SlottedT = TypeVar("SlottedT", bound=Slotted)


@cache
def slots_of(command: Any) -> dict[str, bool]:
    """Each slot of a command, and whether it must be filled."""
    return {field.name: field.default is MISSING for field in fields(command)}


@cache
def _adapter(command: Any) -> TypeAdapter[Any]:
    return TypeAdapter(command)


def bind(game: AnyGame, play: Play[Any, Any], command: type[SlottedT]) -> SlottedT:
    """Settle `play.order`, asking where it must, and leave the settled order there."""
    kind: Any = command
    slots = slots_of(kind)
    if play.order.slots.get("again") and "target" not in play.order.slots and play.last_target:
        play.order = play.order.with_slot("target", IT)
    play.order = Order(
        play.order.action, {slot: said for slot, said in play.order.slots.items() if slot in slots}
    )
    _settle_things(game, play, slots)
    if slots.get("target") and command.aim(game.catalogue, play.order) == "foe":
        _require_somebody_to_aim_at(play)
    for slot in FIGHTER_SLOTS:
        said = play.order.slots.get(slot)
        if slot in slots and (slots[slot] or said is not None):
            aim = "friend" if slot == "partner" else command.aim(game.catalogue, play.order)
            item = str(play.order.slots.get("item")) if command.needs_the_item else None
            name = Reference(game, play, slot, aim, command.suits, item).settle(
                None if said is None else str(said)
            )
            play.order = play.order.with_slot(slot, name)
    try:
        bound: SlottedT = _adapter(kind).validate_python(play.order.slots)
    except ValidationError as error:
        play.refuse(Incomplete(str(error.errors()[0]["loc"][0])))
    return bound


def _require_somebody_to_aim_at(play: Play[Any, Any]) -> None:
    """Checked first, so that the table is not asked who attacks only to be told that there is no fight."""
    if not play.standing("monsters"):
        said = str(play.order.slots.get("target", IT))
        if said.startswith("@") or any(one.side == "monsters" for one in called(play.state, said)):
            play.refuse(NoFight(escaped=False))


def _settle_things(game: AnyGame, play: Play[Any, Any], slots: dict[str, bool]) -> None:
    shelves: dict[str, Shelf[Any]] = {
        "item": game.catalogue.items,
        "creature": game.catalogue.arrivals,
        "like": game.catalogue.creatures,
        "encounter": game.catalogue.encounters,
    }
    if slots.get("item") and "item" not in play.order.slots:
        play.order = play.order.with_slot("item", play.ask(WhichItem()))
    for slot, shelf in shelves.items():
        if slot not in slots or slot not in play.order.slots:
            continue
        said = str(play.order.slots[slot]).removeprefix("?")
        if (thing := shelf.find(said)) is None:
            play.refuse(NeverHeardOf(slot, said, tuple(known.name for known in shelf)[:EXAMPLES_OFFERED]))
        play.order = play.order.with_slot(slot, thing.name)
