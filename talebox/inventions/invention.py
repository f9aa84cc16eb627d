"""Something that the family made up, in terms that suit any game. This is a stored format."""

from dataclasses import dataclass, field
from typing import Literal

Kind = Literal["monster", "pet", "item"]
Size = Literal["small", "medium", "big"]

SIZES: tuple[Size, ...] = ("small", "medium", "big")


@dataclass(frozen=True, kw_only=True)
class Invention:
    name: str
    kind: Kind
    size: Size = "medium"
    talent: str = ""
    """In the child's own words: what a creature is good at, or what an item does."""
    fear: str = ""
    noise: str = ""
    looks: tuple[str, ...] = ()
    also_called: tuple[str, ...] = ()
    takes_the: bool = True
    amounts: dict[str, int] = field(default_factory=dict)
    """A creature's health or an item's healing, for each game in which a number was given."""
