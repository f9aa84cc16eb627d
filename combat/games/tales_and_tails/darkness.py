"""Darkness Points, and setting a creature free."""

from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.changes import give_hope
from combat.games.tales_and_tails.entries import HouseRules
from combat.games.tales_and_tails.sheet import Character, TalesPlay

EASIER_WHEN_TIRED = 2


def darkness_dc(rules: HouseRules, creature: Character) -> int:
    return rules.darkness_dc - EASIER_WHEN_TIRED * (creature.health * 2 <= creature.max_health)


def credit(play: TalesPlay, target: str, hero: str | None) -> None:
    """The hero will have had a hand in freeing this creature."""
    sheet = play[target].sheet
    if sheet.darkness and hero is not None and hero not in sheet.reached_by:
        play.change_sheet(target, reached_by=(*sheet.reached_by, hero))


def break_darkness(play: TalesPlay, actor: str | None, target: str, points: int = 1) -> None:
    """A creature with no hit points left loses all of its darkness at once."""
    credit(play, target, actor)
    creature = play[target]
    left = max(0, creature.sheet.darkness - points) if creature.health else 0
    play.change_sheet(target, darkness=left)
    if left:
        play.tell(events.DarknessBroken(target, left))
        return
    play.change(target, in_play=False)
    play.tell(events.Freed(target, actor))
    give_hope(play, [hero.name for hero in play.side("heroes") if hero.name in creature.sheet.reached_by])
