"""Making up a monster, a pet or an item: by answering a few questions, or in one breath."""

from dataclasses import replace

from combat.core.events import Event
from combat.core.names import name_key, plain_forms
from combat.core.questions import YesOrNo
from combat.core.refusals import CalledOff, Refusal
from combat.core.state import Order
from talebox.conversation.command import AnyPlay
from talebox.conversation.sitting import Sitting
from talebox.conversation.workshop import InventionCommand, Workshop, called
from talebox.inventions.description import (
    NO_THING,
    TRAITS,
    Description,
    described,
    looks_in,
    name_in,
    reward_called,
    size_in,
    takes_the,
)
from talebox.inventions.invention import Invention
from talebox.inventions.kit import effect_of
from talebox.reply import Reply

MOST_AT_ONCE = 6
MOST_COMPANIONS = 6


class MakeItAMonster(YesOrNo, name="make_it_a_monster", kw_only=True):
    lapses = True
    thing: str


class ReadyToFight(Event, name="ready_to_fight"):
    called: str


class ReadyToFind(Event, name="ready_to_find"):
    called: str
    hero: str


class CrowdLimited(Event, name="crowd_limited"):
    most: int


class TooManyPets(Refusal, name="too_many_pets"):
    most: int


class Invent(InventionCommand):
    """`thing` and `more` are the child's own words. Other slots overrule them, and spare questions."""

    is_patient = True

    thing: str = ""
    noun: str = ""
    """The word that ends `thing`, where the sentence has it fixed: a sock "monster"."""
    more: str = ""
    name: str | None = None
    size: str | None = None
    talent: str | None = None
    fear: str | None = None
    noise: str | None = None
    health: int | None = None
    asks: bool = True
    """False leaves out whatever was not given."""

    def description(self) -> Description:
        return described(f"{self.thing} {self.noun}", self.more).overruled(vars(self))


def _name_of(found: Description) -> str | None:
    return found.name or (None if name_key(found.plain_thing) in NO_THING else found.plain_thing.lower())


class InventMonster(Invent):
    appears: bool = False
    count: int = 1
    is_meant: bool = False

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        workshop, found = Workshop(sitting, play), self.description()
        workshop.require_room()
        said = self._name(workshop, found)
        known = sitting.match.game.catalogue.arrivals.find_loosely(said or "")
        if known and self.appears and not _has_traits(found):
            return Order("appear", {"creature": known.name, "count": min(self.count, MOST_AT_ONCE)})
        if self.appears and not (self.is_meant or known or _is_plainly_a_monster(found)):
            return Order("offer_monster", {"thing": self.thing, "count": self.count})
        monster = workshop.find(known.name) if known and self.appears else None
        if monster is None:
            if known and self.appears:
                said = f"{'mighty' if found.size is None else found.size} {known.name}"
            name = workshop.ask_name("monster", said)
            also = (found.thing.lower(),) if name_key(found.thing).endswith(f" {name_key(name)}") else ()
            monster = Invention(
                name=name, kind="monster", takes_the=takes_the(name, found.plain_thing), also_called=also
            )
        monster, remarks = workshop.with_amount(self._with_traits(workshop, monster, found), found.amount)
        told = [*remarks, *workshop.telling(monster, "made")]
        if not self.appears:
            return workshop.commit(workshop.keeping(monster), [*told, ReadyToFight(called(monster))])
        crowd = [CrowdLimited(MOST_AT_ONCE)] if self.count > MOST_AT_ONCE else []
        appear = Order("appear", {"creature": monster.name, "count": min(max(self.count, 1), MOST_AT_ONCE)})
        return workshop.commit(workshop.keeping(monster), [*told, *crowd], appear)

    def _name(self, workshop: Workshop, found: Description) -> str | None:
        said = _name_of(found)
        if said and self.count > 1 and not found.name:
            said = plain_forms(said)[-1]
        if said is None and self.appears and found.size:
            said = found.thing.lower()
        for_short = workshop.match.game.catalogue.arrivals.find_loosely(found.thing) if found.thing else None
        return for_short.name if for_short and not found.name else said

    def _with_traits(self, workshop: Workshop, monster: Invention, found: Description) -> Invention:
        asks = self.asks and not self.appears and found.amount is None
        size = found.size or (workshop.ask_size(monster) if asks else monster.size)
        monster = replace(monster, size=size, looks=monster.looks or _looks(found, monster.name, size))
        for about in TRAITS:
            said = getattr(found, about)
            if said is None and asks:
                said = workshop.ask_trait(about, "monster", called(monster))
            if said is not None:
                monster = replace(monster, **{about: said})
        return monster


class OfferMonster(InventionCommand):
    """ "A dragon appears" may be a wish for one. "The sun appears" is only part of the story."""

    thing: str
    count: int = 1

    def run(self, sitting: Sitting, play: AnyPlay) -> Order:
        if play.ask(MakeItAMonster(thing=described(self.thing).plain_thing.lower())) == "no":
            play.refuse(CalledOff())
        return Order(
            "invent_monster", {"thing": self.thing, "count": self.count, "appears": 1, "is_meant": 1}
        )


def _is_plainly_a_monster(found: Description) -> bool:
    return bool(_has_traits(found) or found.name or found.size or "monster" in found.thing.lower())


def _has_traits(found: Description) -> bool:
    return any((found.amount is not None, found.talent, found.fear, found.noise))


def _looks(found: Description, name: str, size: str) -> tuple[str, ...]:
    sized = () if size == "medium" else (size,)
    own = (word for word in (*found.looks, *looks_in(name)) if not size_in(word))
    return tuple(dict.fromkeys((*sized, *own)))


class InventPet(Invent):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        workshop, found = Workshop(sitting, play), self.description()
        workshop.require_room()
        if sum(hero.companion for hero in play.side("heroes")) >= MOST_COMPANIONS:
            play.refuse(TooManyPets(MOST_COMPANIONS))
        asks = self.asks and _name_of(found) is None
        if asks:
            species = described(workshop.ask_trait("species", "pet"))
            found = replace(species, name=species.name or found.name, size=found.size or species.size)
        name = workshop.ask_name("pet", found.name)
        talent = workshop.ask_trait("talent", "pet", name) if asks and found.talent is None else found.talent
        noise = workshop.ask_trait("noise", "pet", name) if asks and found.noise is None else found.noise
        pet = Invention(
            name=name,
            kind="pet",
            size=found.size or "medium",
            talent=talent or "",
            fear=found.fear or "",
            noise=noise or "",
            looks=found.looks,
            takes_the=False,
        )
        pet, remarks = workshop.with_amount(pet, found.amount)
        said = [*remarks, *workshop.telling(pet, "made")]
        return workshop.commit(workshop.keeping(pet), said, Order("appear", {"creature": pet.name}))


class InventItem(Invent):
    aims_at = "friend"

    target: str | None = None
    """Who finds it."""

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        workshop, found = Workshop(sitting, play), self.description()
        if self.target and not found.name and (real := _real_reward(sitting, found.thing, self.target)):
            return real
        workshop.require_room()
        said = found.name or (None if name_key(found.thing) in NO_THING else found.thing.lower())
        known = sitting.match.game.catalogue.items.find_loosely(name_in(said or "") or "")
        if known and self.target and not (found.talent and workshop.find(known.name)):
            return Order("find_item", {"target": self.target, "item": known.name})
        item = workshop.find(known.name) if known and self.target else None
        if item is None:
            name = workshop.ask_name("item", said)
            last = name.split()[-1].lower()
            is_short = " " in name and " of " not in name and workshop.is_free(last)
            item = Invention(name=name, kind="item", also_called=(last,) if is_short else ())
        talent = found.talent
        if talent is None and self.asks:
            talent = workshop.ask_trait("effect", "item", called(item))
        item = replace(item, talent=talent or "")
        amount = found.amount if found.amount is not None else described(item.talent).amount
        item, remarks = workshop.with_amount(item, amount if effect_of(item) == "healing" else None)
        told = [*remarks, *workshop.telling(item, "made")]
        if self.target is None:
            hint = ReadyToFind(called(item), play.side("heroes")[0].name)
            return workshop.commit(workshop.keeping(item), [*told, hint])
        find = Order("find_item", {"target": self.target, "item": item.name})
        return workshop.commit(workshop.keeping(item), told, find)


def _real_reward(sitting: Sitting, thing: str, target: str) -> Order | None:
    """In "give Juniper some hope, that was kind", the game's own Hope is meant."""
    action, _, amount = (reward_called(thing) or "").partition(" ")
    if action not in sitting.match.game.commands:
        return None
    order = Order(action, {"target": target})
    return order.with_slot("amount", int(amount)) if amount else order


COMMANDS = {
    "invent_monster": InventMonster,
    "offer_monster": OfferMonster,
    "invent_pet": InventPet,
    "invent_item": InventItem,
}
