"""Hearing about, changing and forgetting what the family has made up."""

from dataclasses import replace
from typing import Any, Literal

from combat.core.events import Event
from combat.core.play import Given, Play
from combat.core.questions import Question
from combat.core.state import Fighter, Order
from combat.shared.renaming import rename
from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.sitting import Sitting
from talebox.conversation.workshop import AboutInvention, InventionCommand, Workshop, called
from talebox.inventions import kit
from talebox.inventions.description import TRAITS, Description, described, size_in, takes_the
from talebox.inventions.invention import SIZES, Invention
from talebox.notices import Declined
from talebox.reply import Reply
from talebox.store.inventions import INVENTIONS, key_of
from talebox.store.merging import merged_fighter
from talebox.store.records import Snapshot


class InventionsListed(Event, name="inventions_listed"):
    names: tuple[str, ...]


class InventionForgotten(Event, name="invention_forgotten"):
    called: str


class WhichInvention(Question, name="which_invention", kw_only=True):
    expects = "invention"
    lapses = True
    names: tuple[str, ...]


def _chosen(workshop: Workshop, said: str | None) -> Invention:
    names = tuple(one.name for one in reversed(workshop.kept.values()))
    if not names:
        workshop.play.refuse(Declined("no_inventions"))
    if said is None:
        said = names[0] if len(names) == 1 else workshop.play.ask(WhichInvention(names=names, choices=names))
    return workshop.find(said) or workshop.play.refuse(Declined("not_invented"))


class ListInventions(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        kept = Workshop(sitting, play).kept.values()
        names = tuple(map(called, reversed(kept)))
        return sitting.tell(InventionsListed(names)) if names else sitting.decline("no_inventions")


class TellInvention(Aside):
    invention: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        workshop = Workshop(sitting, play)
        return sitting.tell(*workshop.telling(_chosen(workshop, self.invention), "asked"))


class ForgetInvention(InventionCommand):
    """It needs no question, because undo brings it back. Heroes' copies of an item go with it."""

    invention: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        workshop = Workshop(sitting, play)
        workshop.require_room(for_another=False)
        invention = _chosen(workshop, self.invention)
        snapshot = INVENTIONS.remove(sitting.match.history.snapshot, key_of(invention.name))
        present = [
            one
            for one in play.fighters
            if one.kind == invention.name and kit.usable([invention], workshop.loaded)
        ]
        move = None
        if present and invention.kind == "pet":
            move = Order("leave" if play.phase == "fighting" else "remove_hero", {"target": present[0].name})
        elif (standing := [one for one in present if one.in_play]) and play.phase in ("ready", "fighting"):
            move = Order("leave", {"target": standing[0].name, "all": 1})
        return workshop.commit(snapshot, [InventionForgotten(called(invention))], move)


class ChangeInvention(InventionCommand):
    """With nothing to change, it asks what should be different. Those at the table change with it."""

    invention: str | None = None
    more: str = ""
    name: str | None = None
    size: str | None = None
    talent: str | None = None
    fear: str | None = None
    noise: str | None = None
    health: int | None = None
    change: Literal["bigger", "smaller"] | None = None
    at_table: Literal["heal", "set_health"] | None = None
    """What the same words mean instead, while it is in a fight."""

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        workshop = Workshop(sitting, play)
        old = _chosen(workshop, self.invention)
        present = next((one for one in play.fighters if one.group == old.name and one.in_play), None)
        if self.at_table and present and play.phase == "fighting":
            return Order(self.at_table, {"target": old.name, "amount": self.health or 0})
        workshop.require_room(for_another=False)
        if not kit.usable([old], workshop.loaded):
            return sitting.decline("defined_elsewhere")
        wanted = _as_change(old, self.more or self.change or "").overruled(vars(self))
        if wanted == Description():
            answer = play.ask(AboutInvention(about="change", kind=old.kind, called=called(old)))
            wanted = _as_change(old, answer)
        new, remarks = workshop.with_amount(_changed(workshop, old, wanted), wanted.amount)
        if new == old:
            return sitting.match.reply("refused", *remarks, Declined("no_change"))
        snapshot = INVENTIONS.remove(sitting.match.history.snapshot, key_of(old.name))
        snapshot = INVENTIONS.put(_with_table_changed(workshop, snapshot, old, new), key_of(new.name), new)
        return workshop.commit(snapshot, [*remarks, *workshop.telling(new, "changed", old)])


def _as_change(old: Invention, words: str) -> Description:
    said = set(words.lower().strip(".!").split())
    steps = bool(said & {"bigger", "stronger", "tougher"}) - bool(said & {"smaller", "weaker", "littler"})
    if steps and old.kind != "item":
        return Description(size=SIZES[min(max(SIZES.index(old.size) + steps, 0), len(SIZES) - 1)])
    return described("", words)


def _changed(workshop: Workshop, old: Invention, wanted: Description) -> Invention:
    traits = {about: getattr(wanted, about) for about in TRAITS}
    new = replace(old, **{about: said for about, said in traits.items() if said is not None})
    if wanted.name and wanted.name != old.name:
        name = workshop.ask_name(old.kind, wanted.name)
        with_the = takes_the(name) if old.kind == "monster" else old.takes_the
        new = replace(new, name=name, takes_the=with_the, also_called=())
    if wanted.size and wanted.size != old.size:
        sized = () if wanted.size == "medium" else (wanted.size,)
        looks = (*sized, *(look for look in old.looks if not size_in(look)))
        new = replace(new, size=wanted.size, looks=looks, amounts={})
    return replace(new, looks=tuple(dict.fromkeys((*new.looks, *wanted.looks))))


def _with_table_changed(
    workshop: Workshop, snapshot: Snapshot[Any], old: Invention, new: Invention
) -> Snapshot[Any]:
    loaded, state = workshop.loaded, snapshot.state
    game = kit.game_with([*(one for one in workshop.kept.values() if one != old), new], loaded)

    def changed(fighter: Fighter[Any]) -> Fighter[Any]:
        if old.name in fighter.items:
            return game.equipped(
                fighter, tuple(new.name if item == old.name else item for item in fighter.items)
            )
        if fighter.kind != old.name or old.kind == "item":
            return fighter
        after = merged_fighter(game, fighter, kit.fighter_of(old, loaded), kit.fighter_of(new, loaded))
        return replace(after, name=fighter.name, group=fighter.group)

    play = Play(state, Order("carry_on"), Given(unattended=True))
    play.seat([changed(fighter) for fighter in play.fighters])
    play.aside = tuple(map(changed, play.aside))
    if new.name != old.name and old.kind != "item":
        rename(play, old.name, new.name)
    return replace(snapshot, state=play.state)


COMMANDS = {
    "list_inventions": ListInventions,
    "tell_invention": TellInvention,
    "forget_invention": ForgetInvention,
    "change_invention": ChangeInvention,
}
