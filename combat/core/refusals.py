"""Reasons that a command changes nothing, common to every game."""

from combat.core.events import Event


class Refusal(Event, name="refusal"):
    pass


class NotInThisGame(Refusal, name="not_in_this_game"):
    action: str


class Incomplete(Refusal, name="incomplete"):
    """A family's own phrase gave a command too little, or the wrong kind of thing."""

    slot: str


class NobodyCalled(Refusal, name="nobody_called"):
    name: str
    monsters: tuple[str, ...]


class NeverHeardOf(Refusal, name="never_heard_of"):
    what: str
    name: str
    known: tuple[str, ...]


class NoFight(Refusal, name="no_fight"):
    escaped: bool


class NotDuringFight(Refusal, name="not_during_fight"):
    pass


class NothingToReturnTo(Refusal, name="nothing_to_return_to"):
    pass


class ActorIsOut(Refusal, name="actor_is_out"):
    actor: str


class TargetIsOut(Refusal, name="target_is_out"):
    target: str
    others: tuple[str, ...]


class FriendlyFire(Refusal, name="friendly_fire"):
    actor: str
    target: str
    foe: str | None

    @property
    def own_self(self) -> bool:
        return self.actor == self.target


class NotYourGo(Refusal, name="not_your_go"):
    actor: str
    whose: str | None


class LacksItem(Refusal, name="lacks_item"):
    actor: str
    item: str
    holder: str | None


class NotAFriend(Refusal, name="not_a_friend"):
    actor: str
    target: str


class AlreadyWell(Refusal, name="already_well"):
    target: str


class OutOfRange(Refusal, name="out_of_range"):
    least: int
    most: int


class TooManyFighters(Refusal, name="too_many_fighters"):
    most: int


class TooManyItems(Refusal, name="too_many_items"):
    target: str
    most: int


class BadDice(Refusal, name="bad_dice"):
    most_dice: int
    most_sides: int


class CannotLeaveParty(Refusal, name="cannot_leave_party"):
    """The last hero, or somebody who was never in it."""

    target: str


class NameTaken(Refusal, name="name_taken"):
    name: str


class BadName(Refusal, name="bad_name"):
    longest: int


class CalledOff(Refusal, name="called_off"):
    """Somebody answered no to "are you sure?"."""


class MoreThanFull(Refusal, name="more_than_full"):
    target: str


class IsAway(Refusal, name="is_away"):
    """The hero's player is away."""

    target: str
