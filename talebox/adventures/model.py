"""The shape of an adventure file. The generator writes the same shape."""

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, AliasChoices, BeforeValidator, ConfigDict, Field

from combat.core.names import keyword, name_key, tidy_name
from combat.core.table import COMMAS, KEYWORD, ONE_OR_MORE, Name, Names, Number, Phrases, Section

MOST_SCENES = 500
MOST_CHOICES = 12
MOST_LINES = 30
MOST_MONSTERS = 20
LONGEST_TEXT = 2000
LONGEST_CHOICE = 200

Knack = Literal["strength", "agility", "smarts", "senses", "courage", "kindness"]
Difficulty = Literal["easy", "normal", "hard"]
Voice = Literal["high", "squeaky", "deep", "gruff", "soft"]
Way = Literal["kindness", "trickery", "running"]
WAYS: tuple[Way, ...] = get_args(Way)

_GAMES_OWN_WORDS = {
    "might": "strength",
    "stamina": "strength",
    "swift": "agility",
    "clever": "smarts",
    "intellect": "smarts",
    "keen": "senses",
    "brave": "courage",
    "spirit": "courage",
    "warm": "kindness",
    "average": "normal",
}


@lru_cache(maxsize=8192)
def key_of(name: str) -> str:
    """Equal for a scene or a flag however it is typed: "Dark Cave", "dark-cave", "dark_cave"."""
    return name_key(name.replace("_", " ").replace("-", " ")).rstrip(".!? ")


def _shared_word(value: object) -> object:
    return _GAMES_OWN_WORDS.get(keyword(value), keyword(value)) if isinstance(value, str) else value


def _short_for(key: str) -> BeforeValidator:
    """Lets a table with only this key be written as the bare value."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | int) else value)


def _has_words(text: str) -> str:
    if not any(letter.isalnum() for letter in text):
        raise ValueError("write some words")
    return text


def _listed(value: object) -> object:
    return [value] if isinstance(value, str | int | dict) else value


_LISTED = BeforeValidator(_listed)
Text = Annotated[str, Field(max_length=LONGEST_TEXT), AfterValidator(tidy_name)]
Words = Annotated[
    str, Field(max_length=LONGEST_CHOICE), AfterValidator(tidy_name), AfterValidator(_has_words)
]
Wordings = Annotated[tuple[Words, ...], _LISTED, Field(max_length=MOST_LINES)]
Picture = Annotated[str, Field(max_length=30, pattern=r"^\P{Cc}*$")]
"""Not tidied as words are, which would blank an emoji that is newer than this Python."""
Coins = Annotated[Number, Field(ge=0, le=999)]


class Conditional(Section):
    needs: Names = Field(default=(), validation_alias=AliasChoices("if", "when"))
    unless: Names = ()

    @property
    def asks_about(self) -> tuple[str, ...]:
        return (*self.needs, *self.unless)

    def holds(self, flags: Collection[str]) -> bool:
        return all(key_of(one) in flags for one in self.needs) and not any(
            key_of(one) in flags for one in self.unless
        )


class Line(Conditional):
    say: Text
    who: Name | None = None


Lines = Annotated[tuple[Annotated[Line, _short_for("say")], ...], _LISTED, Field(max_length=MOST_LINES)]


class Effects(Section):
    remember: Names = ()
    forget: Names = ()
    treasure: Names = ()
    coins: Coins = 0
    deed: Text = ""


class Outcome(Effects):
    """What is said and changed, and where the story goes. With no `to`, that is left to what holds it."""

    say: Lines = ()
    to: Name | None = None


class Route(Outcome, Conditional):
    pass


Link = Annotated[Outcome, _short_for("to")]


class Choice(Effects, Conditional):
    say: Words
    also: Wordings = ()
    picture: Picture = ""
    once: bool = False
    reply: Lines = ()
    to: Name | None = None
    check: Annotated[Knack, BeforeValidator(_shared_word)] | None = None
    difficulty: Annotated[Difficulty, BeforeValidator(_shared_word)] = "normal"
    failed: Link | None = None

    @property
    def outcome(self) -> Outcome:
        effects = {name: getattr(self, name) for name in Effects.model_fields}
        return Outcome.model_construct(say=self.reply, to=self.to, **effects)

    @property
    def failure(self) -> Outcome:
        return _or_to(self.failed or Outcome(), self.to)

    @property
    def is_used_up(self) -> bool:
        """Whether it is offered only until it has been taken."""
        return self.once or self.to is None


class Riddle(Section):
    answers: Annotated[Wordings, COMMAS, Field(min_length=1)] = Field(
        validation_alias=AliasChoices("answers", "answer")
    )
    hints: Annotated[tuple[Text, ...], ONE_OR_MORE, Field(max_length=MOST_LINES)] = Field(
        default=(), validation_alias=AliasChoices("hint", "hints")
    )
    ask: Text = ""
    to: Link
    failed: Link | None = None

    @property
    def failure(self) -> Outcome:
        """Unless the author says otherwise, being told the answer costs only the praise."""
        unearned = self.to.model_copy(update={"say": (), "deed": ""})
        return _or_to(self.failed, self.to.to) if self.failed else unearned


class Monster(Section):
    """Its other keys are a table file's, and are checked against the game."""

    model_config = ConfigDict(extra="allow")

    name: Name
    count: Annotated[Number, Field(ge=1, le=MOST_MONSTERS)] = 1


class Approach(Outcome):
    """A way to win a fight without blows."""

    idea: Words | None = None
    also: Wordings = ()


class Fight(Section):
    monsters: Annotated[
        tuple[Annotated[Monster, _short_for("name")], ...],
        _LISTED,
        Field(min_length=1, max_length=MOST_MONSTERS),
    ]
    won: Link
    lost: Link
    kindness: Annotated[Approach, _short_for("to")] | None = None
    trickery: Annotated[Approach, _short_for("to")] | None = None
    running: Annotated[Approach, _short_for("to")] | None = None
    scale: bool = True

    def approach(self, way: Way) -> Approach | None:
        approach: Approach | None = getattr(self, way)
        return approach

    def won_by(self, way: Way) -> Outcome:
        approach = self.approach(way)
        return _or_to(approach, self.won.to) if approach else self.won


class Ware(Section):
    item: Name
    price: Coins = 3


class Scene(Effects):
    name: Name
    say: Lines = ()
    again: Lines = ()
    place: Words | None = None
    picture: Picture = ""
    recap: Text = ""
    cliffhanger: Text = ""
    rest: bool = False
    search: Outcome | None = None
    idea: Link | None = None
    shop: Annotated[tuple[Annotated[Ware, _short_for("item")], ...], _LISTED, Field(max_length=6)] = ()
    choices: Annotated[tuple[Choice, ...], ONE_OR_MORE, Field(max_length=MOST_CHOICES)] = ()
    riddle: Riddle | None = None
    fight: Fight | None = None
    to: Annotated[
        tuple[Annotated[Route, _short_for("to")], ...], _LISTED, Field(max_length=MOST_CHOICES)
    ] = ()
    end: bool = False

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @property
    def gates(self) -> tuple[Conditional, ...]:
        """What flags can open or shut."""
        return (*self.choices, *self.to)

    def outcomes(self) -> Iterator[Outcome]:
        """Everything that can happen here, once the scene has been told."""
        yield from self.to
        yield from filter(None, (self.search, self.idea))
        for choice in self.choices:
            yield choice.outcome
            if choice.check:
                yield choice.failure
        if self.riddle:
            yield from (self.riddle.to, self.riddle.failure)
        if self.fight:
            yield from (self.fight.won, self.fight.lost, *map(self.fight.won_by, WAYS))

    def used(self, choice: Choice) -> str:
        """The flag that says that a choice has been taken. No name can start with @."""
        return f"@{self.key}: {key_of(choice.say)}"

    def open_choices(self, flags: Collection[str]) -> list[Choice]:
        return [one for one in self.choices if one.holds(flags) and self.used(one) not in flags]


class Character(Section):
    name: Name
    voice: Annotated[Voice, KEYWORD] | None = None
    picture: Picture = ""
    sounds_like: Phrases = ()
    chat: Lines = ()


class Cover(Section):
    """As much of an adventure as it takes to list it or ask for it."""

    name: Name
    rules: str | None = None
    about: Text = ""
    sounds_like: Phrases = ()
    follows: Name | None = None


class Adventure(Cover):
    earlier: Names = ()
    keepsakes: Names = ()
    shortcut: Link | None = None
    characters: Annotated[tuple[Character, ...], ONE_OR_MORE, Field(max_length=100)] = ()
    scenes: Annotated[tuple[Scene, ...], ONE_OR_MORE, Field(min_length=1, max_length=MOST_SCENES)]

    def __hash__(self) -> int:
        return hash(self.name)

    @cached_property
    def _scenes_by_key(self) -> dict[str, Scene]:
        return {scene.key: scene for scene in self.scenes}

    def find(self, name: str) -> Scene | None:
        return self._scenes_by_key.get(key_of(name))

    def __getitem__(self, name: str) -> Scene:
        return self._scenes_by_key[key_of(name)]

    def character(self, name: str) -> Character | None:
        return next((one for one in self.characters if key_of(one.name) == key_of(name)), None)

    def keepsake(self, name: str) -> str | None:
        return next((one for one in self.keepsakes if key_of(one) == key_of(name)), None)


def _or_to(outcome: Outcome, scene: str | None) -> Outcome:
    return outcome if outcome.to else outcome.model_copy(update={"to": scene})


def flags_after(effects: Effects, flags: Collection[str]) -> set[str]:
    """Treasure is remembered by its name too."""
    gained = map(key_of, (*effects.remember, *effects.treasure))
    return {*flags, *gained} - set(map(key_of, effects.forget))
