"""One chance to save a hero from a blow that has already been rolled (MQ-H15)."""

from combat.core.table import MOST_ITEMS
from combat.games.mighty_quest import items, powers
from combat.games.mighty_quest.characters import carried
from combat.games.mighty_quest.questions import LastChance, Lifeline
from combat.games.mighty_quest.stats import source_of_sickness
from combat.games.mighty_quest.table import Character, Gear, Quest, QuestPlay


def offer(game: Quest, play: QuestPlay, attacker: str, target: Character) -> None:
    if not game.rules.last_chance or target.side != "heroes" or target.companion or target.sheet.stun:
        return
    if not (found := lifelines(game, play, target)):
        return
    answer = play.ask(LastChance(attacker=attacker, target=target.name, lifelines=found))
    for lifeline in found:
        if answer in ("yes", lifeline.answer):
            throw(game, play, lifeline, target.name)
            return


def lifelines(game: Quest, play: QuestPlay, target: Character) -> tuple[Lifeline, ...]:
    """The hero's own healing first, then a friend's, then a ring."""
    friends = [friend for friend in play.standing(target.side) if not friend.sheet.stun]
    friends.sort(key=lambda friend: friend.name != target.name)
    held = [(friend, gear) for friend in friends for gear in carried(game, friend.items)]
    found = []
    if target.wounds and not source_of_sickness(play):
        found += [
            Lifeline("use_item", friend.name, gear.name) for friend, gear in held if _heals(gear, target)
        ]
        found += [Lifeline("heal_friend", friend.name) for friend in friends if powers.has_minor_heal(friend)]
    if game.rules.trade_in_fights and len(target.items) < MOST_ITEMS:
        found += [
            Lifeline("give_item", friend.name, gear.name)
            for friend, gear in held
            if gear.hearts and friend.name != target.name and items.can_spare(friend, gear)
        ]
    return tuple(dict.fromkeys(found))


def _heals(gear: Gear, target: Character) -> bool:
    return bool(gear.heal) and not gear.thrown and (bool(target.sheet.venom) or not gear.needs_venom)


def throw(game: Quest, play: QuestPlay, lifeline: Lifeline, target: str) -> None:
    if lifeline.item is None:
        powers.minor_heal(play, lifeline.helper, target)
    elif lifeline.action == "give_item":
        items.hand_over(game, play, lifeline.helper, lifeline.item, target)
    else:
        items.consume(game, play, lifeline.helper, game.catalogue.items[lifeline.item], target)
