"""A fight that was written for three heroes, cut to fit the party and the time."""

from collections.abc import Sequence
from typing import Any

from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.roster import set_fight
from combat.core.state import MOST_FIGHTERS
from combat.core.table import Entry
from talebox.adventures.casting import entry_for
from talebox.adventures.engine.standing import present
from talebox.adventures.model import Adventure, Fight

USUAL_PARTY = 3
FEWEST_LEFT = 2
"""So that "two goblins" in the story are still two at the table."""
LARGEST_SHARE = 3.0
HEALTH_KEYS = frozenset({"hearts", "health", "hp"})


def place_monsters(
    game: AnyGame, play: Play[Any, Any], adventure: Adventure, fight: Fight, *, is_hurried: bool
) -> None:
    entries = [_as_a_character(entry_for(game, monster), adventure) for monster in fight.monsters]
    heroes = len(present(play.state))
    share = min(heroes / USUAL_PARTY, LARGEST_SHARE) if fight.scale else 1.0
    share /= 2 if is_hurried else 1
    health = [game.make_fighter(entry, "monsters").max_health for entry in entries]
    counts = _counts(entries, health, share, room=MOST_FIGHTERS - len(play.side("heroes")))
    cast = [
        one.model_copy(update={"count": count}) for one, count in zip(entries, counts, strict=True) if count
    ]
    set_fight(game, play, cast, None)
    # Numbers can only go so far, so health makes up the difference.
    wanted = share * sum(each * entry.count for each, entry in zip(health, entries, strict=True))
    stretch = wanted / max(1, sum(monster.max_health for monster in play.side("monsters")))
    stated = {entry.name for entry in entries if HEALTH_KEYS & entry.model_fields_set and not entry.like}
    borrowers = {entry.name for entry in entries if entry.like}
    for monster in play.side("monsters"):
        if monster.group in borrowers:
            # It has the other's stats, and should not get its lines too.
            play.change(monster.name, kind=monster.group)
        if monster.boss or monster.group not in stated:
            full = max(1, round(monster.max_health * stretch))
            play.change(monster.name, health=full, max_health=full)


def _as_a_character(entry: Entry, adventure: Adventure) -> Entry:
    """One who has a speaking part is "Big Maud", and never "a Big Maud"."""
    is_somebody = entry.the is None and entry.count == 1 and adventure.character(entry.name)
    return entry.model_copy(update={"the": False}) if is_somebody else entry


def _counts(entries: Sequence[Entry], health: Sequence[int], share: float, room: int) -> list[int]:
    """The ranks thin or swell. The strongest monster is the story's own, and stays as it is."""
    counts = [entry.count for entry in entries]
    total, places = sum(counts), range(len(counts))
    leader = max(places, key=lambda place: (health[place], place))
    wanted = min(max(round(total * share), min(total, FEWEST_LEFT)), room)
    while sum(counts) > wanted:
        counts[max(places, key=lambda place: (counts[place], place != leader, health[place]))] -= 1
    ranks = [
        place
        for place in places
        if entries[place].the is not False and (place != leader or entries[place].count > 1)
    ]
    for extra in range(wanted - sum(counts) if ranks else 0):
        counts[ranks[extra % len(ranks)]] += 1
    return counts
