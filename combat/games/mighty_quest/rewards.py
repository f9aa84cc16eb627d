"""What the heroes find after a fight."""

from combat.games.mighty_quest import events
from combat.games.mighty_quest.stats import party
from combat.games.mighty_quest.table import Quest, QuestPlay
from combat.shared.items import add_item, carried, least_laden


def share_treasure(game: Quest, play: QuestPlay) -> None:
    """The party never finds a magical item that it has (MQ-53)."""
    treasure = [item for monster in play.side("monsters") for item in monster.sheet.treasure]
    for gear in carried(game.catalogue, treasure):
        heroes = party(play)
        owned = any(gear.name in hero.items for hero in heroes)
        if (gear.consumable or not owned) and (finder := least_laden(heroes)):
            add_item(game, play, finder, gear.name)
            first = not isinstance(play.events[-1], events.TreasureFound)
            play.tell(events.TreasureFound(finder, gear.name, first))
