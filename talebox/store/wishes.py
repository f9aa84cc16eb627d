"""What a family has asked of every game: monsters replaced or renamed, and quiet help for a child."""

from dataclasses import replace
from typing import Any

from combat.core.names import name_key
from combat.core.play import Given, Play
from combat.core.state import Fighter, Order, StandIn
from combat.shared.commands.never_use import bring_on_stand_ins
from talebox.store.household import Household, Register
from talebox.store.records import Snapshot

STAND_INS = Register("stand_ins", StandIn)
QUIET_HELP = Register("quiet_help", bool)


def with_wishes_known(household: Household, snapshot: Snapshot[Any]) -> Snapshot[Any]:
    play = Play(snapshot.state, Order("carry_on"), Given(unattended=True))
    stand_ins, helped = tuple(household[STAND_INS].values()), household[QUIET_HELP]
    if set(stand_ins) != set(play.stand_ins):
        play.stand_ins = tuple(sorted(stand_ins, key=lambda one: one.keeps_kind))
        bring_on_stand_ins(play)
    for hero in play.side("heroes"):
        play.change(hero.name, quiet_help=helped.get(_child(hero), hero.quiet_help))
    return replace(snapshot, state=play.state)


def with_wishes_kept(before: Snapshot[Any], after: Snapshot[Any]) -> Snapshot[Any]:
    for gone in set(before.state.stand_ins) - set(after.state.stand_ins):
        after = STAND_INS.remove(after, name_key(gone.word))
    for new in set(after.state.stand_ins) - set(before.state.stand_ins):
        after = STAND_INS.put(after, name_key(new.word), new)
    for hero in after.state.side("heroes"):
        was = before.state.find(hero.name)
        if _child(hero) and was and was.quiet_help != hero.quiet_help:
            after = QUIET_HELP.put(after, _child(hero), hero.quiet_help)
    return after


def _child(hero: Fighter[Any]) -> str:
    """Empty for a stock hero that nobody has claimed, since every party may have one."""
    return name_key(hero.player or ("" if hero.takes_the else hero.name))
