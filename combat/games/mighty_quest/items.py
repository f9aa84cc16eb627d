"""What items do, once it is settled that they may."""

from dataclasses import fields

from combat.core.events import CameBack, ItemGiven
from combat.core.table import MOST_ITEMS
from combat.games.mighty_quest import effects, events
from combat.games.mighty_quest.characters import carried
from combat.games.mighty_quest.sheet import Bonus, Boost
from combat.games.mighty_quest.stats import party, source_of_sickness
from combat.games.mighty_quest.table import Character, Gear, Quest, QuestPlay
from combat.games.mighty_quest.turns import is_defensive
from combat.shared.commands.items import add_item, remove_item


def consume(game: Quest, play: QuestPlay, actor: str, gear: Gear, target: str) -> None:
    remove_item(game, play, actor, gear.name)
    play.tell(events.ItemUsed(actor, gear.name, target, gear.thrown))
    if gear.cures_venom and play[target].sheet.venom:
        play.change_sheet(target, venom=0, fresh_venom=0)
        play.tell(events.VenomCured(target))
    sick = source_of_sickness(play) and not play.given.allowed
    if gear.heal and (play[target].wounds or not play[target].in_play) and not sick:
        effects.heal(play, target, gear.heal, actor, "item")
    if gear.stun:
        play.tell(events.Stunned(target, effects.add_stun(play, target, gear.stun)))
    if gear.venom:
        effects.envenom(play, [target], gear.venom)
    if gear.boosts:
        _boost(play, target, gear)


def _boost(play: QuestPlay, name: str, gear: Gear) -> None:
    amounts = {field.name: getattr(gear, field.name) for field in fields(Bonus)}
    boost = Boost(**amounts, item=gear.name, turns=gear.turns)
    if name in play.record.acted and not is_defensive(boost):
        # A go that is half over is not one of the potion's turns (MQ-H12).
        boost = Boost(**amounts, item=gear.name, turns=gear.turns + 1)
    others = (other for other in play[name].sheet.boosts if other.item != gear.name)
    play.change_sheet(name, boosts=(*others, boost))
    for stat, amount in amounts.items():
        if amount:
            play.tell(events.Boosted(name, stat, amount, gear.turns))


def receive(game: Quest, play: QuestPlay, name: str, item: str) -> None:
    was_out = not play[name].in_play
    add_item(game, play, name, item)
    if was_out and play[name].in_play:
        play.tell(CameBack(name))


def hand_over(game: Quest, play: QuestPlay, actor: str, item: str, target: str) -> None:
    play.tell(ItemGiven(actor, target, item))
    if actor != target:
        remove_item(game, play, actor, item)
        receive(game, play, target, item)


def can_spare(holder: Character, gear: Gear) -> bool:
    return not holder.in_play or holder.health > gear.hearts


def light_bearer(game: Quest, friends: list[Character]) -> tuple[str, str] | None:
    """Somebody who could banish an ethereal monster now, and with what."""
    for friend in friends:
        for gear in carried(game, friend.items):
            if gear.banishes and not friend.sheet.stun:
                return friend.name, gear.name
    return None


def banish(play: QuestPlay, name: str, by: str | None) -> None:
    play.change(name, health=0, in_play=False)
    play.tell(events.Banished(name, by))


def share_treasure(game: Quest, play: QuestPlay) -> None:
    """Whoever carries least gets each find. The party never finds a magical item that it has (MQ-53)."""
    treasure = [item for monster in play.side("monsters") for item in monster.sheet.treasure]
    for gear in carried(game, treasure):
        heroes = party(play.side("heroes"))
        finder = min(heroes, key=lambda hero: len(hero.items))
        owned = any(gear.name in hero.items for hero in heroes)
        if (gear.consumable or not owned) and len(finder.items) < MOST_ITEMS:
            add_item(game, play, finder.name, gear.name)
            first = not isinstance(play.events[-1], events.TreasureFound)
            play.tell(events.TreasureFound(finder.name, gear.name, first))
