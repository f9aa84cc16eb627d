"""A party's place in an adventure. It is saved with every step: add fields with defaults, and rename none."""

from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Source:
    """How to find an adventure again."""

    name: str
    path: str | None = None
    """For a family's own file."""
    recipe: str | None = None
    """For one that was made up: what it was made from, as JSON."""


@dataclass(frozen=True, kw_only=True)
class Visit:
    """What lasts only while the party stays in one scene."""

    is_return: bool = False
    guesses: int = 0
    hints: int = 0
    chats: int = 0
    successes: int = 0
    """Towards winning a fight without blows."""


@dataclass(frozen=True, kw_only=True)
class Journey:
    source: Source | None = None
    """None until the party's first adventure."""
    scene: str = ""
    place: str = ""
    picture: str = ""
    ended: bool = False
    is_aside: bool = False
    """The party is playing fights of its own for now."""
    visit: Visit = field(default_factory=Visit)
    flags: tuple[str, ...] = ()
    """What is remembered: flags, treasure, the scenes so far, and choices that are used up."""
    recaps: tuple[str, ...] = ()
    deeds: tuple[str, ...] = ()
    """Sentences about who did what, oldest first."""
    hero: str = ""
    """Who last chose or tried something."""
    choosers: tuple[str, ...] = ()
    """Who has had a choice, the latest last."""
    is_lucky: bool = False
    """A good idea makes the next check easier."""
    minutes_left: float | None = None
    sitting: int = 0
    """The game night for which `minutes_left` was given."""
    finished: tuple[str, ...] = ()
    """The adventures that this party has brought to an end, the latest last."""
    lore: tuple[str, ...] = ()
    """Their flags, for the adventures that follow."""
    bookmarks: tuple["Journey", ...] = ()
    """The places in adventures that were left for another, the latest last."""

    @property
    def is_under_way(self) -> bool:
        return self.source is not None and not (self.ended or self.is_aside)
