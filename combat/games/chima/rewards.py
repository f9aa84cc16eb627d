"""What the heroes find after a battle."""

from combat.games.chima import events
from combat.games.chima.sheet import ChimaFighter, ChimaPlay
from combat.games.chima.table import ChimaGame
from combat.shared.items import add_item, carried, least_laden


def share_treasure(game: ChimaGame, play: ChimaPlay) -> None:
    """Each piece goes to a hero who lacks one, if any does."""
    hoard = [item for monster in play.side("monsters") for item in monster.sheet.treasure]
    items = [item.name for item in carried(game.catalogue, hoard or game.rules.treasure)]
    if items:
        play.tell(events.TreasureFound())
    for item in items:
        heroes = play.side("heroes")
        if taker := least_laden([one for one in heroes if _has_use_for(game, one, item)]) or least_laden(
            heroes
        ):
            add_item(game, play, taker, item)
            play.tell(events.TreasureTaken(taker, item))


def _has_use_for(game: ChimaGame, hero: ChimaFighter, name: str) -> bool:
    item = game.catalogue.items[name]
    if item.flight:
        return not (hero.sheet.wings or hero.sheet.flying_gear)
    if item.gear.staff and hero.sheet.usual_mode != "magical":
        return False
    return name not in hero.items
