"""Healing a friend and summoning one."""

from dataclasses import replace

from combat.core.roster import bring_in
from combat.games.mighty_quest import effects, events
from combat.games.mighty_quest.table import Character, Quest, QuestPlay

SUMMONED_ROW = 1


def has_minor_heal(fighter: Character) -> bool:
    sheet = fighter.sheet
    return bool(sheet.powers.minor_heal) and fighter.in_play and not (sheet.minor_heal_used or sheet.stun)


def minor_heal(play: QuestPlay, actor: str, target: str) -> None:
    play.change_sheet(actor, minor_heal_used=True)
    effects.heal(play, target, play[actor].sheet.powers.minor_heal or 1, actor, "minor_heal")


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
