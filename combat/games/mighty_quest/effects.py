"""Healing, tokens, items and summoning, once it is settled that they may happen."""

from collections.abc import Iterable
from dataclasses import fields, replace

from combat.core.events import CameBack
from combat.core.roster import bring_in
from combat.games.mighty_quest import events
from combat.games.mighty_quest.sheet import Bonus, Boost
from combat.games.mighty_quest.stats import is_defensive, source_of_sickness
from combat.games.mighty_quest.table import Character, Gear, Quest, QuestPlay
from combat.shared.events import ItemUsed
from combat.shared.items import carried, remove_item

MOST_TOKENS = 99
SUMMONED_ROW = 1


def heal(play: QuestPlay, name: str, amount: int, by: str, cure: events.Cure) -> None:
    before = play[name]
    amount = min(amount, before.wounds)
    play.change(name, health=before.health + amount, in_play=True)
    play.tell(events.Mended(name, amount, before.health + amount, by, cure))
    if not before.in_play:
        play.tell(CameBack(name))


def heal_self(play: QuestPlay, name: str, amount: int, cure: events.Cure) -> None:
    if play[name].in_play and play[name].wounds and not source_of_sickness(play):
        heal(play, name, amount, name, cure)


def add_stun(play: QuestPlay, name: str, tokens: int) -> int:
    held = min(play[name].sheet.stun + tokens, MOST_TOKENS)
    play.change_sheet(name, stun=held)
    return held


def envenom(play: QuestPlay, names: Iterable[str], tokens: int, *, own_go: bool = False) -> None:
    """`own_go` says that the tokens arrive during the go of the fighter who gets them (MQ-H11)."""
    immune, bitten = [], []
    for name in names:
        fighter = play[name]
        sheet = fighter.sheet
        if sheet.worn.venom_proof:
            immune.append(name)
            continue
        bitten.append(name)
        venom = min(sheet.venom + tokens, MOST_TOKENS)
        fresh = sheet.fresh_venom + (venom - sheet.venom if own_go else 0)
        play.put(replace(fighter, sheet=replace(sheet, venom=venom, fresh_venom=fresh)))
    if bitten:
        play.tell(events.Envenomed(tuple(bitten)))
    if immune:
        play.tell(events.VenomBlocked(tuple(immune)))


def consume(game: Quest, play: QuestPlay, actor: str, gear: Gear, target: str) -> None:
    remove_item(game, play, actor, gear.name)
    play.tell(ItemUsed(actor, gear.name, target, gear.thrown))
    if gear.cures_venom and play[target].sheet.venom:
        play.change_sheet(target, venom=0, fresh_venom=0)
        play.tell(events.VenomCured(target))
    sick = source_of_sickness(play) and not play.given.allowed
    if gear.heal and (play[target].wounds or not play[target].in_play) and not sick:
        heal(play, target, gear.heal, actor, "item")
    if gear.stun:
        play.tell(events.Stunned(target, add_stun(play, target, gear.stun)))
    if gear.venom:
        envenom(play, [target], gear.venom)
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


def can_spare(holder: Character, gear: Gear) -> bool:
    return not holder.in_play or holder.health > gear.hearts


def light_bearer(game: Quest, friends: list[Character]) -> tuple[str, str] | None:
    """Somebody who could banish an ethereal monster now, and with what."""
    for friend in friends:
        for gear in carried(game.catalogue, friend.items):
            if gear.banishes and not friend.sheet.stun:
                return friend.name, gear.name
    return None


def banish(play: QuestPlay, name: str, by: str | None) -> None:
    play.change(name, health=0, in_play=False)
    play.tell(events.Banished(name, by))


def has_minor_heal(fighter: Character) -> bool:
    sheet = fighter.sheet
    return bool(sheet.powers.minor_heal) and fighter.in_play and not (sheet.minor_heal_used or sheet.stun)


def minor_heal(play: QuestPlay, actor: str, target: str) -> None:
    play.change_sheet(actor, minor_heal_used=True)
    heal(play, target, play[actor].sheet.powers.minor_heal or 1, actor, "minor_heal")


def has_room_to_summon(play: QuestPlay, actor: Character) -> bool:
    present = sum(friend.sheet.summoner == actor.name for friend in play.standing(actor.side))
    return present < actor.sheet.powers.most_summons


def summon(game: Quest, play: QuestPlay, actor: str, creature: str) -> None:
    """What is summoned cannot summon in its turn, and leaves no treasure."""
    summoner, kind = play[actor], game.catalogue.creatures[creature]
    fallen = (
        friend
        for friend in play.side(summoner.side)
        if friend.sheet.summoner == actor and friend.kind == kind.name and not friend.in_play
    )
    if summoner.side == "heroes" and (earlier := next(fallen, None)):
        name = earlier.name
        play.put(replace(earlier, health=earlier.max_health, in_play=True))
    else:
        changes = {"count": 1, "row": SUMMONED_ROW, "like": None, "summons": (), "treasure": ()}
        entry = kind.model_copy(update=changes | {"companion": summoner.side == "heroes"})
        (name,) = bring_in(game, play, entry, summoner.side)
        play.change_sheet(name, summoner=actor)
    play.change_sheet(actor, summons_made=summoner.sheet.summons_made + 1)
    play.tell(events.Summoned(actor, name))
