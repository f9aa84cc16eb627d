"""Who is in the party, and what they are called."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.names import LONGEST_NAME, name_key
from combat.core.play import Play
from combat.core.roster import bring_in, make_room
from combat.core.state import Fighter, Pronouns, StandIn
from combat.shared import checks
from combat.shared.events import NobodyPlays
from combat.shared.frame import AnyFrame
from combat.shared.renaming import rename
from combat.shared.taking_part import unclaimed_starters

MOST_SPELLINGS = 12


def usable_name(play: Play[Any, Any], said: str) -> str:
    name = checks.usable_words(play, said)
    return name.title() if name.islower() else name


def free_name(play: Play[Any, Any], said: str, *, but_for: str | None = None) -> str:
    """A name that no fighter has, nor the player of any but `but_for`."""
    name = usable_name(play, said)
    players = (one.player for one in play.fighters if one.player and one.name != but_for)
    if name_key(name) in {*map(name_key, players), *names_taken(play.fighters)}:
        play.refuse(refusals.NameTaken(name))
    return name


def names_taken(fighters: Iterable[Fighter[Any]]) -> set[str]:
    return {name_key(name) for fighter in fighters for name in (fighter.name, fighter.group)}


class AddHero(Command, action="add_hero"):
    for_grown_up = True

    name: str
    like: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        name = free_name(play, self.name)
        if hero := next((hero for hero in reversed(play.aside) if _goes_by(hero, name)), None):
            name = _bring_back(game, play, hero)
        else:
            (name,) = bring_in(game, play, game.entry(name=name, like=self.like), "heroes")
        play.tell(events.JoinedParty(name))


def _goes_by(hero: Fighter[Any], name: str) -> bool:
    return name_key(name) in map(name_key, (hero.name, hero.player or "", hero.listed_as))


def _bring_back(game: AnyFrame, play: Play[Any, Any], hero: Fighter[Any]) -> str:
    if name_key(hero.name) in {name_key(fighter.name) for fighter in play.fighters}:
        play.refuse(refusals.NameTaken(hero.name))
    make_room(play, 1)
    play.aside = tuple(other for other in play.aside if other is not hero)
    has_another = any(other.player == hero.player for other in play.fighters)
    play.put(replace(hero, player=None) if has_another else hero)
    game.joined(play, hero.name)
    return hero.name


class RemoveHero(Command, action="remove_hero"):
    aims_at = "friend"
    for_grown_up = True

    target: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_peace(play)
        is_the_last_here = all(hero.away for hero in play.side("heroes") if hero.name != self.target)
        if play[self.target].side != "heroes" or is_the_last_here:
            play.refuse(refusals.CannotLeaveParty(self.target))
        play.tell(events.LeftParty(self.target))
        play.aside = (*play.aside, play[self.target])
        play.seat([fighter for fighter in play.fighters if fighter.name != self.target])
        if play.phase == "ready":
            game.prepare_fight(play)


class Rename(Command, action="rename"):
    """Monsters that are called by their group's name are all renamed, in later fights too."""

    for_grown_up = True

    target: str
    name: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        name, old = free_name(play, self.name, but_for=self.target), play[self.target]
        is_group = old.side == "monsters" and name_key(str(play.said.slots.get("target"))) == name_key(
            old.group
        )
        was = old.group if is_group else old.name
        for one in play.side("monsters") if is_group else [old]:
            if one.group == old.group:
                now = name + one.name.removeprefix(was)
                rename(play, one.name, now)
                play.change(now, group=name, takes_the=False)
        if is_group:
            word = next((one.word for one in play.stand_ins if one.name == was), was)
            others = (one for one in play.stand_ins if one.word != word)
            play.stand_ins = (*others, StandIn(word, name, keeps_kind=True))
        play.tell(events.Renamed(name, was))


class AssignPlayer(Command, action="assign_player"):
    aims_at = "friend"

    target: str
    player: str

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        for hero in play.side("heroes"):
            if hero.player and name_key(hero.player) == name_key(usable_name(play, self.player)):
                play.change(hero.name, player=None)
                if hero.name != self.target:
                    play.tell(events.PlayerUnassigned(hero.name, hero.player))
        player = free_name(play, self.player)
        play.change(self.target, player=player, by_box=False)
        play.tell(events.PlayerAssigned(self.target, player))
        if spare := unclaimed_starters(game, play):
            play.tell(NobodyPlays(spare))


class SetPronouns(Command, action="set_pronouns"):
    target: str
    pronouns: Pronouns

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.change(self.target, pronouns=self.pronouns)
        play.tell(events.PronounsSet(self.target))


class AddSpellings(Command, action="add_spellings"):
    aims_at = "friend"

    target: str
    spellings: str = ""
    """Ways that the name was heard, with commas between them."""

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        heard = [spelling[:LONGEST_NAME] for spelling in self.spellings.split(",") if spelling]
        kept = dict.fromkeys([*play[self.target].sounds_like, *heard])
        play.change(self.target, sounds_like=tuple(kept)[-MOST_SPELLINGS:])
        play.tell(events.NameLearnt(self.target, len(heard)))
