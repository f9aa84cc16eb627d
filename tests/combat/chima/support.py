"""Small CHIMA tables. The grown-up plays the monsters unless a test says otherwise."""

from combat.core.engine import Paused, Refused
from combat.games.chima.events import Blow, SumTold
from combat.games.chima.questions import ChargeBack
from tests.support.rules import Fight

PLAIN = "agility = 10, intellect = 10, potential = 6, defense = 10, health = 99"
DUMMY = "defense = 10, health = 99"
SWORDSMASTER = (
    "strength = 15, agility = 13, stamina = 12, gear = { right_hand = 2, left_hand = 2, armor = 1 }, "
    "skills = { swords = 3, dual_wield = 3, armor_pierce = 2, parry = 3, armor = 2 }"
)
CHAMPION = "melee_defense = 25, health = 99, gear = { armor = 2 }"

HERO_FIRST = [6, 1]
HIT = [2, 3]
"""For a plain hero against the dummy: a hit, and no critical."""
MISS = [1, 2]


def _entries(fighters):
    rows = (", ".join(filter(None, [f'name = "{name}"', stats])) for name, stats in fighters.items())
    return "[" + ", ".join(f"{{ {row} }}" for row in rows) + "]"


class Battle(Fight):
    """Nobody charges back unless a test says so."""

    def do(self, action, *, answers=(), **keys):
        outcome = super().do(action, answers=answers, **keys)
        if isinstance(outcome, Paused) and isinstance(outcome.question, ChargeBack):
            return super().do(action, answers=("no", *answers), **keys)
        return outcome


def table(heroes, monsters, *, rules="", turns="leader", more=""):
    return Battle(
        "chima",
        f'monster_turns = "{turns}"\nhouse_rules = {{ {rules} }}\n'
        f"heroes = {_entries(heroes)}\nmonsters = {_entries(monsters)}\n{more}",
    )


def duel(hero=PLAIN, monster=DUMMY, **settings):
    """Ada against the Imp."""
    return table({"Ada": hero}, {"Imp": monster}, **settings)


def trio(hero=PLAIN, monster=DUMMY, **settings):
    """Ada and Ben against the Imp."""
    return table({"Ada": hero, "Ben": PLAIN}, {"Imp": monster}, **settings)


def blow(fight, action, actor, target, dice, **slots):
    fight.do(action, actor=actor, target=target, dice=dice, **slots)
    return fight.told(Blow)[0]


def first_blow(fight, dice, **slots):
    return blow(fight, "attack", "Ada", "Imp", HERO_FIRST + dice, **slots)


def total(fight, actor, stat, **slots):
    fight.do("show_stat", actor=actor, stat=stat, **slots)
    return fight.told(SumTold)[0].total


def refusal(fight, action, **slots):
    before = fight.state
    outcome = fight.do(action, **slots)
    assert isinstance(outcome, Refused), outcome
    assert fight.state == before
    return outcome.refusal


def whose_go(fight):
    return fight.game.whose_go(fight.state)


def conditions(fight, name):
    return fight.game.conditions(fight.state, fight[name])
