"""What Mighty Quest keeps about each fighter and about the turn. Saves hold these as JSON."""

from dataclasses import dataclass
from typing import Literal

from combat.core.state import Side, Who

Attribute = Literal["strength", "agility", "smarts"]
Threat = Literal["stun", "root", "fear", "charm"]

ATTRIBUTES: tuple[Attribute, ...] = ("strength", "agility", "smarts")
RESISTED_WITH: dict[Threat, Attribute] = {
    "stun": "strength",
    "root": "agility",
    "fear": "smarts",
    "charm": "smarts",
}


@dataclass(frozen=True, kw_only=True)
class Bonus:
    strength: int = 0
    agility: int = 0
    smarts: int = 0
    power: int = 0
    armour: int = 0
    actions: int = 0


@dataclass(frozen=True, kw_only=True)
class Worn(Bonus):
    """The sum of a fighter's magical items."""

    hearts: int = 0
    venom: int = 0
    venom_when_hit: int = 0
    venom_proof: bool = False


@dataclass(frozen=True, kw_only=True)
class Boost(Bonus):
    """A potion at work."""

    item: str
    turns: int


@dataclass(frozen=True, kw_only=True)
class Powers:
    """The table file's keys of the same names."""

    ranged: bool = False
    attacks: bool = True
    shield_slam: int = 0
    aura: str = ""
    aura_armour: int = 1
    minor_heal: int = 0
    brew: int = 0
    life_drain: int = 0
    regenerate: int = 0
    sickness: bool = False
    ethereal: bool = False
    venom: int = 0
    opening_venom: int = 0
    threats: tuple[tuple[Threat, int], ...] = ()
    """Each with the total that resists it."""
    summons: tuple[str, ...] = ()
    most_summons: int = 2


@dataclass(frozen=True, kw_only=True)
class Sheet:
    strength: int = 0
    agility: int = 0
    smarts: int = 0
    primary: Attribute | None = None
    power: int | None = None
    """None for a fighter who attacks with the primary attribute."""
    armour: int = 4
    powers: Powers = Powers()
    treasure: tuple[str, ...] = ()
    worn: Worn = Worn()
    boosts: tuple[Boost, ...] = ()
    stun: int = 0
    venom: int = 0
    fresh_venom: int = 0
    """The part of `venom` gained during the fighter's present go."""
    minor_heal_used: bool = False
    summons_made: int = 0
    summoner: Who | None = None


@dataclass(frozen=True, kw_only=True)
class Record:
    turn: Side | None = None
    """None until it is settled who starts."""
    monster_turns: int = 0
    """How many the monsters have finished in this fight."""
    hero_turns: int = 0
    """How many the party has ever finished. It decides who is invited first."""
    acted: tuple[Who, ...] = ()
    """A name for each action so far by a fighter who has another to come in this turn."""
    done: tuple[Who, ...] = ()
    targeted: tuple[Who, ...] = ()
    """A name for each attack that the monsters have made in this turn."""
