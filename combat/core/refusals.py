"""Reasons that a command changes nothing, common to every game."""

from dataclasses import dataclass

from combat.core.events import Event


@dataclass(frozen=True)
class Refusal(Event):
    pass


@dataclass(frozen=True)
class NotInThisGame(Refusal):
    action: str


@dataclass(frozen=True)
class Incomplete(Refusal):
    """A family's own phrase gave a command too little, or the wrong kind of thing."""

    slot: str


@dataclass(frozen=True)
class NobodyCalled(Refusal):
    name: str
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class NeverHeardOf(Refusal):
    what: str
    name: str
    known: tuple[str, ...]


@dataclass(frozen=True)
class NoFight(Refusal):
    escaped: bool


@dataclass(frozen=True)
class NotDuringFight(Refusal):
    pass


@dataclass(frozen=True)
class NothingToReturnTo(Refusal):
    pass


@dataclass(frozen=True)
class ActorIsOut(Refusal):
    actor: str


@dataclass(frozen=True)
class TargetIsOut(Refusal):
    target: str
    others: tuple[str, ...]


@dataclass(frozen=True)
class FriendlyFire(Refusal):
    actor: str
    target: str
    foe: str | None

    @property
    def own_self(self) -> bool:
        return self.actor == self.target


@dataclass(frozen=True)
class NotYourGo(Refusal):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class LacksItem(Refusal):
    actor: str
    item: str
    holder: str | None


@dataclass(frozen=True)
class NotAFriend(Refusal):
    actor: str
    target: str


@dataclass(frozen=True)
class AlreadyWell(Refusal):
    target: str


@dataclass(frozen=True)
class OutOfRange(Refusal):
    least: int
    most: int


@dataclass(frozen=True)
class TooManyFighters(Refusal):
    most: int


@dataclass(frozen=True)
class TooManyItems(Refusal):
    target: str
    most: int


@dataclass(frozen=True)
class BadDice(Refusal):
    most_dice: int
    most_sides: int


@dataclass(frozen=True)
class CannotLeaveParty(Refusal):
    """The last hero, or somebody who was never in it."""

    target: str


@dataclass(frozen=True)
class NameTaken(Refusal):
    name: str


@dataclass(frozen=True)
class BadName(Refusal):
    longest: int


@dataclass(frozen=True)
class CalledOff(Refusal):
    """Somebody answered no to "are you sure?"."""


@dataclass(frozen=True)
class MoreThanFull(Refusal):
    target: str
