"""What the box has to say about itself rather than about the fight."""

from dataclasses import dataclass

from combat.core.events import Event
from combat.core.questions import Question, WhichFighter, YesOrNo
from combat.core.refusals import Refusal
from combat.core.state import Order

PLAYS = "\t"
"""Joins a player's name to a kind of hero when both were given in one answer. No name can hold it."""


def _slot(order: Order, action: str, slot: str) -> str | None:
    return str(order.slots[slot]) if order.action == action and slot in order.slots else None


@dataclass(frozen=True)
class Notice(Event):
    """A fixed message, chosen by `about` in the lines files."""

    about: str


@dataclass(frozen=True)
class Declined(Refusal):
    """A fixed refusal, chosen by `because` in the lines files."""

    because: str


@dataclass(frozen=True)
class Trouble(Event):
    """Something is wrong with the box. `detail` is already a sentence."""

    detail: str


@dataclass(frozen=True)
class Greeted(Event):
    game: str
    heroes: tuple[str, ...]
    resumed: bool


@dataclass(frozen=True)
class Undone(Event):
    action: str
    actor: str | None


@dataclass(frozen=True)
class Nudged(Event):
    actor: str
    foe: str | None


@dataclass(frozen=True)
class Helped(Event):
    actor: str | None
    foe: str | None


@dataclass(frozen=True)
class Explained(Event):
    answer: str


@dataclass(frozen=True)
class Tip(Event):
    pass


@dataclass(frozen=True)
class Adjusted(Event):
    change: str
    changed: bool


@dataclass(frozen=True)
class LevelSet(Event):
    level: str


@dataclass(frozen=True)
class PairingCode(Event):
    digits: str


@dataclass(frozen=True)
class HardToHear(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class SoundAlike(Event):
    names: tuple[str, ...]


@dataclass(frozen=True)
class LastTime(Event):
    heroes: tuple[str, ...]
    fights: int
    tonight: bool


@dataclass(frozen=True)
class PastFight(Event):
    foes: str
    result: str


@dataclass(frozen=True, kw_only=True)
class ReallyQuit(YesOrNo):
    pass


@dataclass(frozen=True, kw_only=True)
class DidYouMean(YesOrNo):
    words: str
    action: str
    actor: str | None
    target: str | None


@dataclass(frozen=True, kw_only=True)
class WhichOne(Question):
    """Two readings of a sentence differ in one fighter."""

    expects = "fighter"
    names: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class WhichThing(Question):
    expects = "item"
    names: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class WhichGame(Question):
    expects = "game"
    titles: tuple[str, ...]

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "switch_game", "game")


@dataclass(frozen=True, kw_only=True)
class WhoIsPlaying(Question):
    expects = "text"
    so_far: int

    def answer_in(self, order: Order) -> str | None:
        player, kind = _slot(order, "assign_player", "player"), _slot(order, "assign_player", "target")
        return f"{player}{PLAYS}{kind}" if player and kind else None


@dataclass(frozen=True, kw_only=True)
class WhichHero(Question):
    expects = "creature"
    player: str
    kinds: tuple[str, ...]

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "assign_player", "target")


@dataclass(frozen=True, kw_only=True)
class AnyoneElse(YesOrNo):
    player: str
    hero: str

    def answer_in(self, order: Order) -> str | None:
        return WhoIsPlaying(so_far=1).answer_in(order)


@dataclass(frozen=True, kw_only=True)
class WhichLevel(Question):
    expects = "level"

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "set_level", "level")


@dataclass(frozen=True, kw_only=True)
class WhoseDice(Question):
    expects = "dice_mode"

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "set_dice", "mode")


@dataclass(frozen=True, kw_only=True)
class WhoseName(WhichFighter):
    pass


@dataclass(frozen=True, kw_only=True)
class SayName(Question):
    expects = "text"
    name: str
    said: int
    """How many times it has been said so far."""
