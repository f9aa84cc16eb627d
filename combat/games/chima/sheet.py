"""What CHIMA keeps about each fighter and about the battle. Saves hold these as JSON."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

from combat.core.play import Play
from combat.core.state import Fighter, Order, State, Who

Mode = Literal["melee", "ranged", "magical"]
WeaponType = Literal["light", "heavy", "unarmed", "ranged", "magic"]
Rush = Literal["charge", "swoop", "reckless_charge"]

RUSHES: dict[str, Rush] = {rush: rush for rush in get_args(Rush)}
"""By action."""
ATTRIBUTES = ("strength", "agility", "stamina", "intellect", "spirit")
STEALTH = "stealth"


@dataclass(frozen=True, kw_only=True)
class Skills:
    weapon: int = 0
    """With whatever is in the right hand."""
    ranged: int = 0
    spells: int = 0
    dual_wield: int = 0
    armour_pierce: int = 0
    shield_break: int = 0
    willpower: int = 0
    armour: int = 0
    parry: int = 0
    block: int = 0
    dodge: int = 0
    flying: int = 0
    stealth: int = 0
    climbing: int = 0
    jumping: int = 0
    swimming: int = 0
    tracking: int = 0
    talking: int = 0


SKILLS = tuple(field.name for field in fields(Skills))


@dataclass(frozen=True, kw_only=True)
class Gear:
    """Equipment points. Nought means that there is no such piece."""

    right_hand: int = 0
    left_hand: int = 0
    projectile: int = 0
    staff: int = 0
    armour: int = 0
    special_weapon: int = 0
    shield: int = 0
    weapon_speed: int = 0


@dataclass(frozen=True)
class AbilityUse:
    ability: str
    round: int


@dataclass(frozen=True, kw_only=True)
class Sheet:
    strength: int = 10
    agility: int = 10
    stamina: int = 10
    intellect: int = 10
    spirit: int = 10
    tribe: str = ""
    ability: str = ""
    skills: Skills = Skills()
    own_gear: Gear = Gear()
    gear: Gear = Gear()
    """The best of the fighter's own gear and the items carried, piece by piece."""
    weapon_type: WeaponType = "light"
    damage: str | int | None = None
    attacks: int = 1
    speed: int = 0
    potential: int | None = None
    """A total, in place of the sum. So are the defenses."""
    melee_defense: int | None = None
    ranged_defense: int | None = None
    magical_defense: int | None = None
    secret: bool | None = None
    charger: bool = False
    reckless: bool = False
    wings: bool = False
    flying_gear: bool = False
    treasure: tuple[str, ...] = ()

    effects: tuple[str, ...] = ()
    """These outlast a battle. What follows does not."""
    haste: int = 0
    airborne: bool = False
    downed: bool = False
    """Knocked out of the air, and yet to have a go since."""
    stunned: bool = False
    spare_attacks: int = 0
    abilities_used: tuple[AbilityUse, ...] = ()

    @property
    def usual_mode(self) -> Mode:
        if self.weapon_type == "magic":
            return "magical"
        return "ranged" if self.weapon_type == "ranged" else "melee"

    def round_used(self, ability: str) -> int | None:
        return next((use.round for use in self.abilities_used if use.ability == ability), None)


@dataclass(frozen=True)
class Plan:
    """An action that has been declared, and is held until its fighter's go."""

    actor: Who
    order: Order
    allowed: bool = False


@dataclass(frozen=True)
class Rusher:
    actor: Who
    rush: Rush


@dataclass(frozen=True, kw_only=True)
class Round:
    number: int = 0
    full: bool = False
    stage: Literal["opening", "declaring", "acting"] = "opening"
    """Before the Speed Roll; saying what each will do, in a full round; doing it."""
    waiting: tuple[Who, ...] = ()
    """Who has yet to act, fastest first."""
    plans: tuple[Plan, ...] = ()
    rushers: tuple[Rusher, ...] = ()
    picked_on: tuple[Who, ...] = ()
    """Whom the box has aimed at, once for each time."""

    def plan_of(self, name: str) -> Plan | None:
        return next((plan for plan in self.plans if plan.actor == name), None)

    def rush_of(self, name: str) -> Rush | None:
        return next((rusher.rush for rusher in self.rushers if rusher.actor == name), None)


@dataclass(frozen=True, kw_only=True)
class Record:
    round: Round = Round()
    room_to_fly: bool = True
    full_rounds: bool | None = None
    """What the StoryTeller has said aloud. None leaves it to the house rules, here and below."""
    secret_defenses: bool | None = None
    box_rolls_speed: bool | None = None


ChimaFighter = Fighter[Sheet]
ChimaPlay = Play[Sheet, Record]
ChimaState = State[Sheet, Record]
