"""The question that says, in the box's own words, exactly what "yes" will do."""

import re
import tomllib
from functools import cache
from importlib import resources

from combat.core.events import Event
from combat.core.references import ALL
from combat.core.state import Order
from combat.games import game_names, game_titles
from talebox.conversation.match import Match
from talebox.narration.facts import Facts
from talebox.narration.wording import PLACEHOLDER, Wording

_OPTIONAL = re.compile(r"\[([^\]]*)\]")
_DICE = re.compile(r"(?<=[0-9])(?=d)|(?<=d)(?=[0-9])")


@cache
def wordings() -> dict[str, dict[str, str]]:
    return tomllib.loads(resources.files(__package__).joinpath("proposals.toml").read_text(encoding="utf-8"))


def proposal(match: Match, *orders: Order) -> str:
    first, *rest = (_question(match, order) for order in orders)
    return " ".join([first, *(f"And {one[0].lower()}{one[1:]}" for one in rest)])


def _question(match: Match, order: Order) -> str:
    slots = {slot: _sayable(slot, value) for slot, value in order.slots.items()}
    template = _OPTIONAL.sub(
        lambda part: part[1] if _slots_in(part[1]) <= slots.keys() else "", _template(order)
    )
    # No slot is left unsaid, whatever a game or a family has added to the command.
    details = (_detail(order, slot) for slot in order.slots if slot not in _slots_in(template))
    template = ", ".join([template, *filter(None, details)]) + "?"
    missing = wordings()["missing"]
    filled = {slot: missing.get(slot, missing["other"]) for slot in _slots_in(template)} | slots
    return Wording(match.narrator.script.words, Facts(Event(), match.state, filled)).fill(template)


def _template(order: Order) -> str:
    actions = wordings()["actions"]
    by_value = [(slot, f"{slot}={value}") for slot, value in order.slots.items()]
    for slot, key in (*by_value, *((slot, slot) for slot in order.slots)):
        if template := actions.get(f"{order.action} {key}"):
            return template.replace("*", f"{{{slot}:/}}")
    fallback = wordings()["fallbacks"]["action"].replace("*", order.action.replace("_", " "))
    return actions.get(order.action, fallback)


def _detail(order: Order, slot: str) -> str:
    details, pair = wordings()["details"], f"{slot}={order.slots[slot]}"
    keys = (f"{order.action} {pair}", f"{order.action} {slot}", pair, slot)
    fallback = wordings()["fallbacks"]["slot"].replace("*", f"{slot.replace('_', ' ')} {{{slot}}}")
    return next((details[key] for key in keys if key in details), fallback)


def _slots_in(template: str) -> set[str]:
    return {path for path, _ in PLACEHOLDER.findall(template)}


def _sayable(slot: str, value: str | int) -> str | int:
    if isinstance(value, int) or (value.isdecimal() and slot != "name"):
        return int(value)
    if slot == "game" and value in game_names():
        return game_titles(value)[0]
    if slot == "dice":
        for mark, words in wordings()["dice"].items():
            value = value.replace(mark, words)
        return _DICE.sub(" ", value)
    if not value.startswith("@"):
        return value.removeprefix("?").replace("_", " ") if value.islower() else value.removeprefix("?")
    stand_ins, (kind, _, group) = wordings()["stand_ins"], value.partition(":")
    if kind == ALL and group and value not in stand_ins:
        return stand_ins["group"].replace("*", group)
    return stand_ins.get(value, stand_ins["other"])
