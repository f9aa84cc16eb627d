"""A party's place in an adventure. It is saved with every step: add fields with defaults, and rename none."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True, kw_only=True)
class Source:
    """How to find an adventure again."""

    name: str
    path: str | None = None
    """For a family's own file."""
    recipe: dict[str, str] | None = None
    """For one that was made up: what it was made from."""


@dataclass(frozen=True, kw_only=True)
class Visit:
    """What lasts only while the party stays in one scene."""

    guesses: int = 0
    hints: int = 0
    chats: int = 0
    successes: int = 0
    """Towards winning a fight without blows."""


@dataclass(frozen=True, kw_only=True)
class Journey:
    source: Source | None = None
    """None while no adventure is under way."""
    scene: str = ""
    place: str = ""
    ended: bool = False
    visit: Visit = field(default_factory=Visit)
    flags: tuple[str, ...] = ()
    """What is remembered: flags, keepsakes, the scenes so far, and choices that are used up."""
    recaps: tuple[str, ...] = ()
    deeds: tuple[str, ...] = ()
    """Sentences about who did what, oldest first."""
    hero: str = ""
    """Who last chose or tried something."""
    turns: dict[str, int] = field(default_factory=dict)
    """How many choices each hero has had."""
    luck: int = 0
    """A bonus to the next check, earned by a good idea."""
    minutes_left: float | None = None
    finished: tuple[str, ...] = ()
    """The adventures that this party has brought to an end."""
    lore: tuple[str, ...] = ()
    """Their flags, for the adventures that follow."""

    def put_away(self) -> "Journey":
        return Journey(finished=self.finished, lore=self.lore)

    def remembering(self, *flags: str) -> "Journey":
        return replace(self, flags=tuple(dict.fromkeys((*self.flags, *flags))))
