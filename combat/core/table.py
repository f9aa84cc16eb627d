"""The shape of a table file. A game's own creatures, items and encounters have the same shape."""

from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from combat.core.dice import parse_dice
from combat.core.names import LONGEST_NAME, keyword, tidy_name
from combat.core.state import MOST_FIGHTERS, Pronouns

MOST_HEALTH = 999
MOST_ROWS = 9
MOST_COINS = 999_999
MOST_ITEMS = 100
MOST_DEFINITIONS = 1000
"""Creatures, items or encounters in one file."""


def _checked_name(name: str) -> str:
    name = tidy_name(name)
    if not any(letter.isalnum() for letter in name):
        raise ValueError("a name needs a letter or a digit, so that it can be said")
    if len(name) > LONGEST_NAME:
        raise ValueError(f"a name can have at most {LONGEST_NAME} characters")
    if name[0] in "@?":
        raise ValueError("a name cannot start with @ or ?")
    return name


def _as_keyword(value: object) -> object:
    return keyword(value) if isinstance(value, str) else value


def _first_pronoun(value: object) -> object:
    return value.partition("/")[0] if isinstance(value, str) else value


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str | dict) else value


def _parted_at_commas(value: object) -> object:
    return [one for one in value.split(",") if one.strip()] if isinstance(value, str) else value


def _not_true_or_false(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("write a whole number")
    return value


KEYWORD = BeforeValidator(_as_keyword)
"""Lets a `Literal` be written in any letter case."""
ONE_OR_MORE = BeforeValidator(_as_list)
"""Lets a list of one be written without its brackets."""

COMMAS = BeforeValidator(_parted_at_commas)
"""Lets a list of short phrases be written as one string."""

Name = Annotated[str, AfterValidator(_checked_name)]
Names = Annotated[tuple[Name, ...], ONE_OR_MORE, Field(max_length=MOST_ITEMS)]
Phrases = Annotated[Names, COMMAS]
Sentence = Annotated[str, Field(max_length=1000), AfterValidator(tidy_name)]
Files = Annotated[tuple[Annotated[str, Field(pattern=r"^[^\x00]+$")], ...], ONE_OR_MORE, Field(max_length=20)]
Number = Annotated[int, BeforeValidator(_not_true_or_false)]
Stat = Annotated[Number, Field(ge=-99, le=99)]
Health = Annotated[Number, Field(ge=1, le=MOST_HEALTH)]
Coins = Annotated[Number, Field(ge=0, le=MOST_COINS)]
DiceText = Annotated[str, AfterValidator(lambda text: str(parse_dice(text)))]
Effect = Literal["wound", "stun", "calm", "heal", "inspire"]
Level = Literal["gentle", "silly", "brave"]


def also_called(*names: str, default: Any = None) -> Any:
    """A key with several spellings."""
    return Field(default=default, validation_alias=AliasChoices(*names))


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, coerce_numbers_to_str=True)


class Entry(Section):
    """A hero, monster or creature. Each game adds its stats. What is left unset comes from `like`."""

    name: Name
    like: Name | None = None
    count: Annotated[Number, Field(ge=1, le=MOST_FIGHTERS)] = 1
    row: Annotated[Number, Field(ge=1, le=MOST_ROWS)] = 1
    items: Names = ()
    weapon: Name | None = None
    companion: bool = False
    boss: bool = False
    pronouns: Annotated[Pronouns, KEYWORD, BeforeValidator(_first_pronoun)] | None = None
    the: bool | None = None
    """Whether the name is said with "the". By default a hero's own name is not, and a monster's is."""
    player: Name | None = None
    sounds_like: Phrases = ()
    looks: Phrases = ()
    """Words that describe it, as in "the prickly one"."""
    known_as: Names = ()
    """For a creature: nouns that a child may call it, as in "the teddy"."""
    known_for: Names = ()
    """For a creature: what it has or does, as in "the one with the soup"."""
    good_at: Sentence = ""
    """For a kind of hero: what a child is told while choosing, as in "healing friends"."""
    abilities: Names = ()
    coins: Coins = 0
    scary: bool = False
    """Too frightening for a fight that nobody asked for by name."""
    noise: Sentence = ""
    afraid_of: Sentence = ""
    side: Annotated[Literal["heroes", "monsters"], KEYWORD] = "monsters"
    """For a creature: the side that it joins when it appears."""


class Item(Section):
    """Each game adds what its items can do."""

    name: Name
    like: Name | None = None
    sounds_like: Phrases = ()
    about: Sentence = ""
    """The answer to "what does it do?"."""
    price: Coins | None = None
    """The shop sells whatever has one."""

    @property
    def is_for_foes(self) -> bool:
        return False

    @property
    def is_healing(self) -> bool:
        return False


class Ability(Section):
    """Something special that a hero can do, with no roll to hit."""

    name: Name
    sounds_like: Phrases = ()
    effects: Annotated[
        tuple[Annotated[Effect, KEYWORD], ...], ONE_OR_MORE, Field(min_length=1, max_length=4)
    ] = ("wound",)
    targets: Annotated[Number, Field(ge=1, le=MOST_FIGHTERS)] = 1
    uses: Annotated[Number, Field(ge=1, le=99)] = 1
    """In one fight."""
    about: Sentence = ""
    """What the table sees when it is used."""

    @property
    def is_for_friends(self) -> bool:
        return self.effects[0] in ("heal", "inspire")

    @model_validator(mode="after")
    def _helps_or_hinders(self) -> Self:
        if len({effect in ("heal", "inspire") for effect in self.effects}) > 1:
            raise ValueError("heal and inspire are for friends, so they cannot go with wound, stun or calm")
        return self


EntryT = TypeVar("EntryT", bound=Entry)
ItemT = TypeVar("ItemT", bound=Item)
RulesT = TypeVar("RulesT", bound=Section)


class Encounter(Section, Generic[EntryT]):
    name: Name
    difficulty: Annotated[Literal["easy", "normal", "boss"], KEYWORD] = "normal"
    opening: Sentence = ""
    ending: Sentence = ""
    """Told when the heroes win."""
    trophy: Name | None = None
    sounds_like: Phrases = ()
    monsters: Annotated[tuple[EntryT, ...], ONE_OR_MORE, Field(min_length=1, max_length=MOST_FIGHTERS)]


class Table(Section, Generic[EntryT, ItemT, RulesT]):
    rules: str | None = None
    dice: Annotated[Literal["box", "table"], KEYWORD] = "box"
    monster_turns: Annotated[Literal["auto", "leader"], KEYWORD] = "auto"
    companions: Annotated[Literal["auto", "players"], KEYWORD] = "players"
    sums: Annotated[Literal["by_level", "none", "told", "asked"], KEYWORD] = "by_level"
    level: Annotated[Level, KEYWORD] = "gentle"
    magic_word: Name | None = None
    wake_word: Name | None = None
    phrases: Files = ()
    lines: Files = ()
    house_rules: RulesT = Field(default={}, validate_default=True)
    heroes: Annotated[tuple[EntryT, ...], ONE_OR_MORE, Field(max_length=MOST_FIGHTERS)] = ()
    monsters: Annotated[tuple[EntryT, ...], ONE_OR_MORE, Field(max_length=MOST_FIGHTERS)] = ()
    creatures: Annotated[tuple[EntryT, ...], ONE_OR_MORE, Field(max_length=MOST_DEFINITIONS)] = ()
    items: Annotated[tuple[ItemT, ...], ONE_OR_MORE, Field(max_length=MOST_DEFINITIONS)] = ()
    abilities: Annotated[tuple[Ability, ...], ONE_OR_MORE, Field(max_length=MOST_DEFINITIONS)] = ()
    encounters: Annotated[tuple[Encounter[EntryT], ...], ONE_OR_MORE, Field(max_length=MOST_DEFINITIONS)] = ()


AnyTable = Table[Any, Any, Any]
