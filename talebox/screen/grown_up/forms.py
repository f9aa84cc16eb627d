"""Forms for the grown-up's page, worked out from the slots of the commands that they send."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal, get_args, get_origin, get_type_hints

from combat.core.binding import slots_of
from combat.core.engine import command_for
from combat.core.game import AnyGame
from talebox.conversation.commands import BOX_COMMANDS


@dataclass(frozen=True)
class Choice:
    value: str
    label: str


Choices = tuple[Choice, ...]


@dataclass(frozen=True)
class Ask:
    """A slot that the grown-up fills in. Its choices come from the menu of that name, or from its type."""

    slot: str
    label: str
    menu: str | None = None
    labels: Mapping[str, str] = field(default_factory=dict)
    blank: str = "As usual"
    """What leaving it out is called, if it can be left out."""


@dataclass(frozen=True)
class Offer:
    """It is left out of a game that lacks the action, as is a slot that the game's action lacks."""

    action: str
    label: str
    asks: tuple[Ask, ...] = ()
    given: Mapping[str, str | int] = field(default_factory=dict)
    is_switch: bool = False
    """Its one slot is a row of buttons."""
    only_in: Literal["fight", "adventure"] | None = None


@dataclass(frozen=True, kw_only=True)
class Field:
    slot: str
    label: str
    kind: Literal["choice", "number", "text"]
    choices: Choices
    blank: str | None
    """None if it must be filled."""
    value: str | None
    """What holds now, if it is a setting."""


@dataclass(frozen=True, kw_only=True)
class Form:
    action: str
    label: str
    fields: tuple[Field, ...]
    given: Mapping[str, str | int]
    is_switch: bool


def label_of(keyword: str) -> str:
    return keyword[:1].upper() + keyword[1:].replace("_", " ")


def named(names: Iterable[str]) -> Choices:
    return tuple(Choice(name, name) for name in dict.fromkeys(names))


@dataclass(frozen=True)
class FormMaker:
    game: AnyGame
    menus: Mapping[str, Choices]
    settings: Mapping[str, str]
    """What holds now, by the action that changes it."""
    under_way: Mapping[str, bool]

    def forms(self, offers: Iterable[Offer]) -> tuple[Form, ...]:
        """A form that would have nothing to choose from is left out too."""
        timely = (offer for offer in offers if offer.only_in is None or self.under_way[offer.only_in])
        forms = (self._form(offer, kind) for offer in timely if (kind := self._command(offer.action)))
        return tuple(
            form
            for form in forms
            if all(one.choices or one.kind != "choice" or one.blank for one in form.fields)
        )

    def _command(self, action: str) -> Any:
        return BOX_COMMANDS.get(action) or command_for(self.game, action)

    def _form(self, offer: Offer, kind: Any) -> Form:
        fields = tuple(self._field(offer, ask, kind) for ask in offer.asks if ask.slot in slots_of(kind))
        return Form(
            action=offer.action,
            label=offer.label,
            fields=fields,
            given=offer.given,
            is_switch=offer.is_switch,
        )

    def _field(self, offer: Offer, ask: Ask, kind: Any) -> Field:
        allowed = _allowed(kind, ask.slot)
        values = ask.labels or {one: label_of(one) for one in allowed if isinstance(one, str)}
        choices = self.menus[ask.menu] if ask.menu else tuple(map(Choice, values, values.values()))
        return Field(
            slot=ask.slot,
            label=ask.label,
            kind="choice" if ask.menu or choices else "number" if int in allowed else "text",
            choices=choices,
            blank=None if slots_of(kind)[ask.slot] or not ask.blank else ask.blank,
            value=self.settings.get(offer.action) if len(offer.asks) == 1 else None,
        )


@cache
def _allowed(kind: Any, slot: str) -> tuple[object, ...]:
    """The literal values and plain types that the slot takes."""

    def leaves(hint: object) -> Iterator[object]:
        if get_origin(hint) is None:
            yield hint
        for part in get_args(hint):
            yield from leaves(part)

    return tuple(leaves(get_type_hints(kind)[slot]))
