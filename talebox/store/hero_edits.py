"""Telling which hero each entry of an edited table file is. A hero who is no longer listed is put aside."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz.distance import OSA

from combat.core.game import AnyGame
from combat.core.names import name_key
from combat.core.play import Play
from combat.core.state import MOST_FIGHTERS, Fighter, Order
from talebox.store.merging import merged_fighter
from talebox.store.records import Snapshot, Unlisted

LETTERS_A_SLIP = 4
"""A name may have one slip of the pen for each so many letters, and still be the same name."""

Hero = Fighter[Any]
Versions = Callable[[str], Snapshot[Any] | None]
"""How each version of the table file began, by its digest."""


@dataclass(frozen=True)
class Doubt:
    """A new name in the file, and the heroes who might be behind it."""

    hero: str
    formers: tuple[str, ...]

    def order(self) -> Order:
        return Order("same_hero", {"hero": self.hero, "formers": "\t".join(self.formers)})


def _by_name(heroes: Iterable[Hero]) -> dict[str, Hero]:
    return {name_key(hero.name): hero for hero in heroes}


class HeroEdits:
    """An entry is a hero as the file describes it. A hero is what play has made of one."""

    def __init__(self, game: AnyGame, play: Play[Any, Any], now: Snapshot[Any], versions: Versions) -> None:
        self._game = game
        self._play = play
        self._versions = versions
        self._digest = now.table_digest
        self._dropped: dict[str, Hero] = {}
        self.unlisted = dict(now.unlisted)
        self.doubts: list[Doubt] = []

    def apply(self, old: Iterable[Hero], new: Iterable[Hero]) -> None:
        before, after = _by_name(old), _by_name(new)
        self._dropped = {key: entry for key, entry in before.items() if key not in after}
        for key, entry in after.items():
            if key in before and (hero := self._hero_for(key)):
                self._swap(hero, merged_fighter(self._game, hero, before[key], entry))
        added = [entry for key, entry in after.items() if key not in before]
        strangers = [entry for entry in added if not self._recall(entry)]
        strangers = [entry for entry in strangers if not self._respell(entry)]
        for entry in strangers:
            self._guess(entry, is_alone=sum(self._is_same_kind(entry, one) for one in strangers) == 1)
        for key in list(self._dropped):
            self._put_aside(key)
        if not self._play.side("heroes"):
            for key, entry in after.items():
                self._seat(self._hero_for(key), self._hero_for(key) or entry)

    def settle(self, entry: Hero, former: str | None) -> None:
        """The answer to a doubt: the entry is the hero who was listed as `former`, or is new."""
        present = self._hero_for(name_key(entry.name))
        key = name_key(former or "")
        hero = self._hero_for(key)
        if hero:
            self._play.aside = tuple(one for one in self._play.aside if one is not hero)
            entry = merged_fighter(self._game, hero, self._last_listed(key) or hero, entry)
            self.unlisted.pop(key, None)
        self._seat(present, entry)

    def _hero_for(self, key: str) -> Hero | None:
        heroes = [*self._play.side("heroes"), *reversed(self._play.aside)]
        listed = (one for one in heroes if name_key(one.listed_as or one.name) == key)
        return next(listed, None) or next((one for one in heroes if name_key(one.name) == key), None)

    def _last_listed(self, key: str) -> Hero | None:
        version = self._versions(self.unlisted[key].table_digest) if key in self.unlisted else None
        return _by_name(version.state.side("heroes")).get(key) if version else None

    def _recall(self, entry: Hero) -> bool:
        """Somebody whom the party already knows by this name, present or put aside."""
        key = name_key(entry.name)
        hero = self._hero_for(key)
        if hero is None:
            return False
        respelt_as = self.unlisted[key].respelt_as if key in self.unlisted else ""
        if respelt_as in self._dropped and (misspelt := self._hero_for(respelt_as)):
            self._play.aside = tuple(one for one in self._play.aside if one is not hero)
            hero, was = misspelt, self._dropped.pop(respelt_as)
        else:
            listed = self._dropped.pop(name_key(hero.listed_as), None)
            was = listed or self._last_listed(key) or self._as_written(hero, entry)
        self.unlisted.pop(key, None)
        returned = merged_fighter(self._game, hero, was, entry)
        self._seat(hero, replace(returned, listed_as="") if name_key(returned.name) == key else returned)
        return True

    def _as_written(self, hero: Hero, entry: Hero) -> Hero:
        """The entry that a hero added aloud would have had. Loot now written down is not doubled."""
        creatures = self._game.catalogue.creatures
        like = hero.kind if creatures.find(hero.kind) and creatures.find(entry.kind) else None
        plain = self._game.make_fighter(self._game.entry(name=hero.name, like=like), "heroes")
        items = Counter(plain.items) | (Counter(entry.items) & Counter(hero.items))
        return replace(self._game.equipped(plain, tuple(items.elements())), name=hero.name)

    def _formers(self, entry: Hero) -> dict[str, Hero]:
        return {
            key: one
            for key, one in self._dropped.items()
            if self._is_same_kind(entry, one)
            and not (one.player and entry.player and name_key(one.player) != name_key(entry.player))
            and self._hero_for(key)
        }

    def _is_same_kind(self, entry: Hero, other: Hero) -> bool:
        creatures = self._game.catalogue.creatures
        return creatures.find(entry.kind) is creatures.find(other.kind)

    def _respell(self, entry: Hero) -> bool:
        """The same group, the same player or nearly the same name is the same hero, with no need to ask."""
        formers, key = self._formers(entry), name_key(entry.name)
        slips = max(len(key) // LETTERS_A_SLIP, 1)
        for sure in (
            [former for former, one in formers.items() if one.group == entry.group][:1],
            [former for former, one in formers.items() if one.player and entry.player],
            [former for former in formers if OSA.distance(former, key) <= slips],
        ):
            if len(sure) == 1:
                self._rename(sure[0], entry, respelt_as=key)
                return True
        return False

    def _guess(self, entry: Hero, *, is_alone: bool) -> None:
        """A hero of the same kind who went as this one came may have been renamed, or may have made room."""
        formers = self._formers(entry)
        alike = [
            key for key, one in formers.items() if replace(one, name=entry.name, group=entry.group) == entry
        ]
        likely = list(formers) if len(formers) == 1 else alike
        if formers:
            asked = sorted(formers, key=lambda key: key not in likely)
            self.doubts.append(Doubt(entry.name, tuple(formers[key].name for key in asked)))
        if is_alone and len(likely) == 1:
            self._rename(likely[0], entry)
        else:
            self._seat(None, entry)

    def _rename(self, key: str, entry: Hero, respelt_as: str = "") -> None:
        """The hero is also put aside under the old name, in case they turn out to be two people."""
        hero = self._hero_for(key)
        assert hero is not None
        self._seat(hero, merged_fighter(self._game, hero, self._dropped.pop(key), entry))
        self._play.aside = (*self._play.aside, hero)
        self.unlisted[key] = Unlisted(table_digest=self._digest, respelt_as=respelt_as)

    def _put_aside(self, key: str) -> None:
        hero, play = self._hero_for(key), self._play
        self.unlisted[key] = Unlisted(table_digest=self._digest)
        if hero and self._is_present(hero):
            play.seat([one for one in play.fighters if one is not hero])
            play.aside = (*play.aside, hero)

    def _is_present(self, hero: Hero | None) -> bool:
        return any(one is hero for one in self._play.fighters)

    def _swap(self, hero: Hero, edited: Hero) -> None:
        play = self._play
        play.seat([edited if one is hero else one for one in play.fighters])
        play.aside = tuple(edited if one is hero else one for one in play.aside)

    def _seat(self, hero: Hero | None, edited: Hero) -> None:
        """Put `edited` at the table in the place of `hero`, who may be present, aside or nobody."""
        play = self._play
        if hero and self._is_present(hero):
            self._swap(hero, edited)
            if edited.name != hero.name:
                self._game.joined(play, edited.name)
        elif len(play.fighters) < MOST_FIGHTERS:
            namesakes = [one for one in play.side("heroes") if one.name == edited.name]
            play.aside = (*(one for one in play.aside if one is not hero), *namesakes)
            play.put(edited)
            self._game.joined(play, edited.name)
            if not edited.in_play and play.phase != "fighting":
                self._game.tidy_up(play)
