"""A fight that was written for three heroes, cut to fit the party and the time."""

from collections.abc import Sequence
from typing import Any

from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.roster import set_fight
from combat.core.state import MOST_FIGHTERS
from combat.core.table import Entry
from combat.shared.scaling import full_health, health_key, in_numbers, strongest, with_health
from talebox.adventures.casting import entry_for
from talebox.adventures.engine.standing import present
from talebox.adventures.model import Adventure, Fight

USUAL_PARTY = 3
FEWEST_LEFT = 2
"""So that "two goblins" in the story are still two at the table."""
LARGEST_SHARE = 3.0


def place_monsters(
    game: AnyGame, play: Play[Any, Any], adventure: Adventure, fight: Fight, *, is_hurried: bool
) -> None:
    entries = [_as_a_character(entry_for(game, monster), adventure) for monster in fight.monsters]
    heroes = len(present(play.state))
    share = min(heroes / USUAL_PARTY, LARGEST_SHARE) if fight.scale else 1.0
    share /= 2 if is_hurried else 1
    total, leader = sum(entry.count for entry in entries), strongest(game, entries)
    wanted = min(max(round(total * share), min(total, FEWEST_LEFT)), MOST_FIGHTERS - len(play.side("heroes")))
    # The strongest monster is the story's own, and is never doubled.
    ranks = [at for at, one in enumerate(entries) if one.the is not False and (at != leader or one.count > 1)]
    cast = in_numbers(game, entries, wanted, ranks)
    # Numbers can only go so far, so health makes up the difference.
    stretch = share * _health(game, entries) / max(1, _health(game, cast))
    cast = [one if _keeps_health(game, one) else with_health(game, one, stretch) for one in cast]
    set_fight(game, play, cast, None)
    borrowers = {entry.name for entry in entries if entry.like}
    for monster in play.side("monsters"):
        if monster.group in borrowers:
            # It has the other's stats, and should not get its lines too.
            play.change(monster.name, kind=monster.group)


def _health(game: AnyGame, cast: Sequence[Entry]) -> int:
    return sum(full_health(game, entry) * entry.count for entry in cast)


def _keeps_health(game: AnyGame, entry: Entry) -> bool:
    is_stated = health_key(game) in entry.model_fields_set
    return is_stated and not entry.like and not game.catalogue.complete(entry).boss


def _as_a_character(entry: Entry, adventure: Adventure) -> Entry:
    """One who has a speaking part is "Big Maud", and never "a Big Maud"."""
    is_somebody = entry.the is None and entry.count == 1 and adventure.character(entry.name)
    return entry.model_copy(update={"the": False}) if is_somebody else entry
