"""Questions about the table. They change nothing."""

from dataclasses import dataclass
from typing import Any

from combat.core import events
from combat.core.command import Command
from combat.core.game import AnyGame
from combat.core.play import Play
from combat.shared import checks
from combat.shared.forecast import forecast


class Query(Command):
    is_query = True


@dataclass(frozen=True)
class WhoseTurn(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        play.tell(game.prompt(play.state))


@dataclass(frozen=True)
class Status(Query):
    target: str

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        play.tell(events.Status(self.target, game.conditions(play.state, play[self.target])))


@dataclass(frozen=True)
class Inventory(Query):
    aims_at = "friend"

    target: str | None = None

    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        heroes = play.side("heroes")
        carrying = [hero for hero in heroes if hero.items] or heroes[:1]
        for fighter in [play[self.target]] if self.target else carrying:
            play.tell(events.Inventory(fighter.name, fighter.items))


@dataclass(frozen=True)
class WhoIsLeft(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        heroes = tuple(hero.name for hero in play.standing("heroes"))
        play.tell(events.WhoIsLeft(heroes, tuple(monster.name for monster in play.standing("monsters"))))


@dataclass(frozen=True)
class ListEncounters(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        play.tell(events.EncountersListed(tuple(encounter.name for encounter in game.catalogue.encounters)))


@dataclass(frozen=True)
class IsFair(Query):
    def run(self, game: AnyGame, play: Play[Any, Any]) -> None:
        checks.require_fight(play)
        play.tell(forecast(game, play.state))
