"""The StoryTeller's choices: rules that can be switched aloud, secrets and treasure."""

from dataclasses import dataclass, replace
from typing import Literal

from combat.core.command import Command
from combat.core.table import MOST_ITEMS
from combat.games.chima import events
from combat.games.chima.sheet import ChimaFighter, ChimaPlay, Record
from combat.games.chima.table import ChimaGame
from combat.shared.commands.items import add_item


def _first_set(*choices: bool | None) -> bool:
    return next(choice for choice in choices if choice is not None)


def plays_full_rounds(game: ChimaGame, record: Record) -> bool:
    return _first_set(record.full_rounds, game.rules.rounds == "full")


def box_rolls_speed(game: ChimaGame, record: Record) -> bool:
    return _first_set(record.box_rolls_speed, game.rules.box_rolls_speed)


def defense_is_secret(game: ChimaGame, record: Record, fighter: ChimaFighter) -> bool:
    if fighter.side == "heroes":
        return False
    return _first_set(record.secret_defenses, fighter.sheet.secret, game.rules.secret_defenses)


@dataclass(frozen=True)
class SwitchRule(Command):
    for_grown_up = True

    rule: Literal["full_rounds", "secret_defenses", "box_rolls_speed", "room_to_fly"]
    mode: Literal["on", "off"]

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        on = self.mode == "on"
        play.record = replace(play.record, **{self.rule: on})  # type: ignore[arg-type]
        play.tell(events.RuleSwitched(self.rule, on, mid_round=play.phase == "fighting"))


def share_treasure(game: ChimaGame, play: ChimaPlay) -> None:
    """Each piece goes to a hero who lacks one, and who is carrying least."""
    hoard = [item for monster in play.side("monsters") for item in monster.sheet.treasure]
    hoard = hoard or list(game.rules.treasure)
    items = [item.name for item in map(game.catalogue.items.find, hoard) if item]
    if items:
        play.tell(events.TreasureFound())
    for item in items:
        takers = [hero for hero in play.side("heroes") if len(hero.items) < MOST_ITEMS]
        if takers:
            taker = min(takers, key=lambda hero: (not _has_use_for(game, hero, item), len(hero.items)))
            add_item(game, play, taker.name, item)
            play.tell(events.TreasureTaken(taker.name, item))


def _has_use_for(game: ChimaGame, hero: ChimaFighter, name: str) -> bool:
    item = game.catalogue.items[name]
    if item.flight:
        return not (hero.sheet.wings or hero.sheet.flying_gear)
    if item.gear.staff and hero.sheet.usual_mode != "magical":
        return False
    return name not in hero.items
