"""Who is in the party, and what they are called."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from combat.core import events, refusals
from combat.core.command import Command
from combat.core.game import AnyGame
from combat.core.names import LONGEST_NAME, name_key, tidy_name
from combat.core.play import Play
from combat.core.roster import bring_in, make_room
from combat.core.state import Fighter, Pronouns
from combat.shared import checks

MOST_SPELLINGS = 12


def usable_name(play: Play[Any, Any], said: str) -> str:
    name = tidy_name(said).lstrip("@? ").rstrip(".,!? ")
    if len(name) > LONGEST_NAME or not any(letter.isalnum() for letter in name):
        play.refuse(refusals.BadName(LONGEST_NAME))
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


@dataclass(frozen=True)
class AddHero(Command):
    for_grown_up = True

    name: str
    like: str | None = None

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        name = free_name(play, self.name)
        if hero := next((hero for hero in reversed(play.aside) if _goes_by(hero, name)), None):
            name = _bring_back(game, play, hero)
        else:
            (name,) = bring_in(game, play, game.entry(name=name, like=self.like), "heroes")
        play.tell(events.JoinedParty(name))


def _goes_by(hero: Fighter[Any], name: str) -> bool:
    return name_key(name) in map(name_key, (hero.name, hero.player or "", hero.listed_as))


def _bring_back(game: AnyGame, play: Play[Any, Any], hero: Fighter[Any]) -> str:
    if name_key(hero.name) in {name_key(fighter.name) for fighter in play.fighters}:
        play.refuse(refusals.NameTaken(hero.name))
    make_room(play, 1)
    play.aside = tuple(other for other in play.aside if other is not hero)
    has_another = any(other.player == hero.player for other in play.fighters)
    play.put(replace(hero, player=None) if has_another else hero)
    game.joined(play, hero.name)
    return hero.name


@dataclass(frozen=True)
class RemoveHero(Command):
    aims_at = "friend"
    for_grown_up = True

    target: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        checks.require_peace(play)
        if play[self.target].side != "heroes" or len(play.side("heroes")) == 1:
            play.refuse(refusals.CannotLeaveParty(self.target))
        play.tell(events.LeftParty(self.target))
        play.aside = (*play.aside, play[self.target])
        play.seat([fighter for fighter in play.fighters if fighter.name != self.target])
        if play.phase == "ready":
            game.prepare_fight(play)


@dataclass(frozen=True)
class Rename(Command):
    """Not in mid-fight, because a game's record of turns goes by names."""

    for_grown_up = True

    target: str
    name: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        checks.require_peace(play)
        name = free_name(play, self.name, but_for=self.target)
        old = play[self.target]
        listed_as = old.listed_as or old.name
        renamed = replace(old, name=name, group=name, takes_the=False, sounds_like=(), listed_as=listed_as)
        play.seat([renamed if fighter.name == self.target else fighter for fighter in play.fighters])
        if play.phase == "ready":
            game.prepare_fight(play)
        play.tell(events.Renamed(name))


@dataclass(frozen=True)
class AssignPlayer(Command):
    aims_at = "friend"

    target: str
    player: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        for hero in play.side("heroes"):
            if hero.player and name_key(hero.player) == name_key(usable_name(play, self.player)):
                play.change(hero.name, player=None)
        player = free_name(play, self.player)
        play.change(self.target, player=player)
        play.tell(events.PlayerAssigned(self.target, player))


@dataclass(frozen=True)
class SetPronouns(Command):
    target: str
    pronouns: Pronouns

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        play.change(self.target, pronouns=self.pronouns)
        play.tell(events.PronounsSet(self.target))


@dataclass(frozen=True)
class AddSpellings(Command):
    aims_at = "friend"

    target: str
    spellings: str = ""
    """Ways that the name was heard, with commas between them."""

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        heard = [spelling[:LONGEST_NAME] for spelling in self.spellings.split(",") if spelling]
        kept = dict.fromkeys([*play[self.target].sounds_like, *heard])
        play.change(self.target, sounds_like=tuple(kept)[-MOST_SPELLINGS:])
        play.tell(events.NameLearnt(self.target, len(heard)))
