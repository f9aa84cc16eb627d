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
class Notice(Event, name="notice"):
    """A fixed message, chosen by `about` in the lines files."""

    about: str


@dataclass(frozen=True)
class Declined(Refusal, name="declined"):
    """A fixed refusal, chosen by `because` in the lines files."""

    because: str


@dataclass(frozen=True)
class Trouble(Event, name="trouble"):
    """Something is wrong with the box. `detail` is already a sentence."""

    detail: str


@dataclass(frozen=True)
class Greeted(Event, name="greeted"):
    game: str
    heroes: tuple[str, ...]
    resumed: bool


@dataclass(frozen=True)
class Undone(Event, name="undone"):
    action: str
    actor: str | None


@dataclass(frozen=True)
class Nudged(Event, name="nudged"):
    actor: str
    foe: str | None


@dataclass(frozen=True)
class NotUnderstood(Refusal, name="not_understood"):
    actor: str | None
    foe: str | None


@dataclass(frozen=True)
class LessonOffered(Event, name="lesson_offered"):
    sentence: str


@dataclass(frozen=True)
class SentenceLearnt(Event, name="sentence_learnt"):
    sentence: str


@dataclass(frozen=True)
class CheerInvited(Event, name="cheer_invited"):
    fan: str
    friend: str


@dataclass(frozen=True)
class Helped(Event, name="helped"):
    actor: str | None
    foe: str | None


@dataclass(frozen=True)
class Explained(Event, name="explained"):
    answer: str


@dataclass(frozen=True)
class Tip(Event, name="tip"):
    pass


@dataclass(frozen=True)
class Adjusted(Event, name="adjusted"):
    change: str
    changed: bool


@dataclass(frozen=True)
class LevelSet(Event, name="level_set"):
    level: str


@dataclass(frozen=True)
class PairingCode(Event, name="pairing_code"):
    digits: str


@dataclass(frozen=True)
class HardToHear(Event, name="hard_to_hear"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class SoundAlike(Event, name="sound_alike"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class LastTime(Event, name="last_time"):
    heroes: tuple[str, ...]
    fights: int
    tonight: bool


@dataclass(frozen=True)
class PastFight(Event, name="past_fight"):
    foes: str
    result: str


@dataclass(frozen=True, kw_only=True)
class ReallyQuit(YesOrNo, name="really_quit"):
    lapses = True


@dataclass(frozen=True, kw_only=True)
class DidYouMean(YesOrNo, name="did_you_mean"):
    lapses = True

    words: str
    """What "yes" will do, as a question."""


@dataclass(frozen=True, kw_only=True)
class WhichOne(Question, name="which_one"):
    """Two readings of a sentence differ in one fighter."""

    expects = "fighter"
    lapses = True
    names: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class WhichThing(Question, name="which_thing"):
    expects = "item"
    lapses = True
    names: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class SetUpQuestion(Question, name="set_up_question"):
    rules: str
    """The game whose heroes are being chosen. It is not opened until the last answer."""


@dataclass(frozen=True, kw_only=True)
class WhichGame(SetUpQuestion, name="which_game"):
    expects = "game"
    titles: tuple[str, ...]

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "switch_game", "game")


@dataclass(frozen=True, kw_only=True)
class WhoIsPlaying(SetUpQuestion, name="who_is_playing"):
    expects = "text"
    so_far: int

    def answer_in(self, order: Order) -> str | None:
        player, kind = _slot(order, "assign_player", "player"), _slot(order, "assign_player", "target")
        return f"{player}{PLAYS}{kind}" if player and kind else None


@dataclass(frozen=True, kw_only=True)
class WhichHero(SetUpQuestion, name="which_hero"):
    expects = "creature"
    player: str
    kinds: tuple[str, ...]

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "assign_player", "target")


@dataclass(frozen=True, kw_only=True)
class AnyoneElse(SetUpQuestion, name="anyone_else"):
    """ "Leo is the knight" answers it too, so it has no fixed choices."""

    expects = "yes_no"

    player: str
    hero: str

    def answer_in(self, order: Order) -> str | None:
        return WhoIsPlaying(rules=self.rules, so_far=1).answer_in(order)


@dataclass(frozen=True, kw_only=True)
class WhichLevel(SetUpQuestion, name="which_level"):
    expects = "level"

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "set_level", "level")


@dataclass(frozen=True, kw_only=True)
class WhoseDice(SetUpQuestion, name="whose_dice"):
    expects = "dice_mode"

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "set_dice", "mode")


@dataclass(frozen=True, kw_only=True)
class WhoseName(WhichFighter, name="whose_name"):
    pass


@dataclass(frozen=True, kw_only=True)
class SayName(Question, name="say_name"):
    expects = "text"
    name: str
    said: int
    """How many times it has been said so far."""
