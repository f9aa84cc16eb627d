"""Reasons that a command changes nothing, common to every game."""

from dataclasses import dataclass

from combat.core.events import Event


@dataclass(frozen=True)
class Refusal(Event, name="refusal"):
    pass


@dataclass(frozen=True)
class NotInThisGame(Refusal, name="not_in_this_game"):
    action: str


@dataclass(frozen=True)
class Incomplete(Refusal, name="incomplete"):
    """A family's own phrase gave a command too little, or the wrong kind of thing."""

    slot: str


@dataclass(frozen=True)
class NobodyCalled(Refusal, name="nobody_called"):
    name: str
    monsters: tuple[str, ...]


@dataclass(frozen=True)
class NeverHeardOf(Refusal, name="never_heard_of"):
    what: str
    name: str
    known: tuple[str, ...]


@dataclass(frozen=True)
class NoFight(Refusal, name="no_fight"):
    escaped: bool


@dataclass(frozen=True)
class NotDuringFight(Refusal, name="not_during_fight"):
    pass


@dataclass(frozen=True)
class NothingToReturnTo(Refusal, name="nothing_to_return_to"):
    pass


@dataclass(frozen=True)
class ActorIsOut(Refusal, name="actor_is_out"):
    actor: str


@dataclass(frozen=True)
class TargetIsOut(Refusal, name="target_is_out"):
    target: str
    others: tuple[str, ...]


@dataclass(frozen=True)
class FriendlyFire(Refusal, name="friendly_fire"):
    actor: str
    target: str
    foe: str | None

    @property
    def own_self(self) -> bool:
        return self.actor == self.target


@dataclass(frozen=True)
class NotYourGo(Refusal, name="not_your_go"):
    actor: str
    whose: str | None


@dataclass(frozen=True)
class LacksItem(Refusal, name="lacks_item"):
    actor: str
    item: str
    holder: str | None


@dataclass(frozen=True)
class NotAFriend(Refusal, name="not_a_friend"):
    actor: str
    target: str


@dataclass(frozen=True)
class AlreadyWell(Refusal, name="already_well"):
    target: str


@dataclass(frozen=True)
class OutOfRange(Refusal, name="out_of_range"):
    least: int
    most: int


@dataclass(frozen=True)
class TooManyFighters(Refusal, name="too_many_fighters"):
    most: int


@dataclass(frozen=True)
class TooManyItems(Refusal, name="too_many_items"):
    target: str
    most: int


@dataclass(frozen=True)
class BadDice(Refusal, name="bad_dice"):
    most_dice: int
    most_sides: int


@dataclass(frozen=True)
class CannotLeaveParty(Refusal, name="cannot_leave_party"):
    """The last hero, or somebody who was never in it."""

    target: str


@dataclass(frozen=True)
class NameTaken(Refusal, name="name_taken"):
    name: str


@dataclass(frozen=True)
class BadName(Refusal, name="bad_name"):
    longest: int


@dataclass(frozen=True)
class CalledOff(Refusal, name="called_off"):
    """Somebody answered no to "are you sure?"."""


@dataclass(frozen=True)
class MoreThanFull(Refusal, name="more_than_full"):
    target: str


@dataclass(frozen=True)
class IsAway(Refusal, name="is_away"):
    """The hero's player is away."""

    target: str
