"""Mighty Quest's keys in a table file."""

from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from combat.core.play import Play
from combat.core.state import Fighter, State
from combat.core.table import KEYWORD, Entry, Health, Item, Name, Names, Number, Section, Stat
from combat.games.mighty_quest.sheet import Attribute, Record, Sheet
from combat.shared.frame import Frame

Amount = Annotated[Number, Field(ge=0, le=99)]
Few = Annotated[Number, Field(ge=0, le=9)]
AtLeastOne = Annotated[Number, Field(ge=1, le=99)]

_ARMOUR = AliasChoices("armour", "armor")
_HEARTS = AliasChoices("hearts", "health", "hp")


class Creature(Entry):
    strength: Stat | None = None
    agility: Stat | None = None
    smarts: Stat | None = None
    primary: Annotated[Attribute, KEYWORD] | None = None
    power: Stat | None = None
    armour: Stat | None = Field(default=None, validation_alias=_ARMOUR)
    hearts: Health | None = Field(default=None, validation_alias=_HEARTS)
    treasure: Names = ()

    ranged: bool = False
    attacks: bool = True
    shield_slam: Amount = 0
    aura: Name | None = None
    aura_armour: Stat = Field(default=1, validation_alias=AliasChoices("aura_armour", "aura_armor"))
    minor_heal: Amount = 0
    brew: Amount = 0
    life_drain: Amount = 0
    regenerate: Amount = 0
    sickness: bool = False
    ethereal: bool = Field(default=False, validation_alias=AliasChoices("ethereal", "etherial"))
    venom: Few = 0
    opening_venom: Few = 0
    stun: Amount = 0
    root: Amount = 0
    fear: Amount = 0
    charm: Amount = 0
    summons: Names = ()
    most_summons: Few | None = None


class Gear(Item):
    kind: Annotated[Literal["consumable", "magical"], KEYWORD] = "consumable"

    strength: Stat = 0
    agility: Stat = 0
    smarts: Stat = 0
    power: Stat = 0
    armour: Stat = Field(default=0, validation_alias=_ARMOUR)
    actions: Few = 0
    venom: Few = 0
    banishes: bool = False

    heal: Amount = 0
    cures_venom: bool = False
    needs_venom: bool = False
    stun: Few = 0
    turns: AtLeastOne = 3

    hearts: Amount = Field(default=0, validation_alias=_HEARTS)
    venom_proof: bool = False
    venom_when_hit: Few = 0

    @property
    def consumable(self) -> bool:
        return self.kind == "consumable"

    @property
    def thrown(self) -> bool:
        return self.consumable and bool(self.stun or self.venom)

    @property
    def is_healing(self) -> bool:
        return self.heal > 0 and self.consumable and not (self.needs_venom or self.is_for_foes)

    @property
    def is_for_foes(self) -> bool:
        return self.thrown or self.banishes

    @property
    def boosts(self) -> bool:
        return any((self.strength, self.agility, self.smarts, self.power, self.armour, self.actions))


KEYS_OF_ONE_KIND = {
    "consumable": ("heal", "cures_venom", "needs_venom", "stun"),
    "magical": ("hearts", "venom_proof", "venom_when_hit"),
}


class HouseRules(Section):
    initiative_ties: Annotated[Literal["reroll", "heroes", "monsters"], KEYWORD] = "reroll"
    rows_block: bool = True
    back_rows_attack: bool = True
    six_always_hits: bool = False
    one_always_misses: bool = False
    healing_revives: bool = True
    hearts_on_waking: Health = 1
    auras_stack: bool = False
    trade_in_fights: bool = True
    last_chance: bool = True
    parting_scratch: bool = False
    monsters_recover: bool = False
    most_summons: Few = 2
    stunt_target: AtLeastOne = 4
    rescue_hearts: AtLeastOne = 2
    treasure: bool = True


Quest = Frame[Sheet, Record, Creature, Gear, HouseRules]
QuestPlay = Play[Sheet, Record]
QuestState = State[Sheet, Record]
Character = Fighter[Sheet]
