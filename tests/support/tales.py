"""Small Tales & Tails tables for tests, with the grown-up playing the creatures unless told otherwise."""

import tomlkit

from combat.core.engine import Refused
from tests.support.rules import Fight

ZEROES = dict.fromkeys(("might", "swift", "brave", "clever", "keen", "warm"), 0)


def hero(name="Ann", **stats):
    return {"name": name, **ZEROES, **stats}


def creature(name="Blob", **stats):
    return {"name": name, "hp": 50, **stats}


def table(heroes=None, monsters=None, seed=1, **keys):
    document = {
        "monster_turns": "leader",
        "heroes": heroes or [hero()],
        "monsters": [creature()] if monsters is None else monsters,
        **keys,
    }
    return Fight("tales-and-tails", tomlkit.dumps(document), seed)


def begun(heroes=None, monsters=None, **keys):
    """Initiative has been rolled, and runs in table order."""
    fight = table(heroes, monsters, **keys)
    count = len(fight.state.fighters)
    fight.do("roll_initiative", dice=range(20, 0, -20 // count)[:count])
    return fight


def whose_go(fight):
    return fight.game.whose_go(fight.state)


def skip_to(fight, name):
    """Everybody passes until it is this fighter's go."""
    while (actor := whose_go(fight)) != name:
        fight.do("skip", actor=actor)


def refusal(outcome):
    assert isinstance(outcome, Refused), outcome
    return outcome.refusal


def progress(fight, name="Ann"):
    return fight[name].sheet.progress


def conditions(fight, name="Ann"):
    return fight[name].sheet.conditions
