"""What the box has to say about itself rather than about the fight."""

from combat.core.events import Event
from combat.core.questions import Question, WhichFighter, YesOrNo
from combat.core.refusals import Refusal
from combat.core.state import Order

PLAYS = "\t"
"""Joins a player's name to a kind of hero when both were given in one answer. No name can hold it."""


def _slot(order: Order, action: str, slot: str) -> str | None:
    return str(order.slots[slot]) if order.action == action and slot in order.slots else None


class Notice(Event, name="notice"):
    """A fixed message, chosen by `about` in the lines files."""

    about: str


class Declined(Refusal, name="declined"):
    """A fixed refusal, chosen by `because` in the lines files."""

    because: str


class Trouble(Event, name="trouble"):
    """Something is wrong with the box. `detail` is already a sentence."""

    detail: str


class Greeted(Event, name="greeted"):
    game: str
    heroes: tuple[str, ...]
    resumed: bool


class Undone(Event, name="undone"):
    action: str
    actor: str | None


class Nudged(Event, name="nudged"):
    actor: str
    foe: str | None


class NotUnderstood(Refusal, name="not_understood"):
    actor: str | None
    foe: str | None


class AnswerGuessed(Event, name="answer_guessed", kw_only=True):
    """The question stays open, and "yes" gives it this answer."""

    numbers: tuple[int, ...] = ()
    name: str = ""


class LessonOffered(Event, name="lesson_offered"):
    sentence: str


class SentenceLearnt(Event, name="sentence_learnt"):
    sentence: str


class CheerInvited(Event, name="cheer_invited"):
    fan: str
    friend: str


class Helped(Event, name="helped"):
    actor: str | None
    foe: str | None


class Explained(Event, name="explained"):
    answer: str


class Tip(Event, name="tip"):
    pass


class Adjusted(Event, name="adjusted"):
    change: str
    changed: bool


class LevelSet(Event, name="level_set"):
    level: str


class PairingCode(Event, name="pairing_code"):
    digits: str


class HardToHear(Event, name="hard_to_hear"):
    names: tuple[str, ...]


class SoundAlike(Event, name="sound_alike"):
    names: tuple[str, ...]


class LastTime(Event, name="last_time"):
    heroes: tuple[str, ...]
    fights: int
    tonight: bool


class PastFight(Event, name="past_fight"):
    foes: str
    result: str


class ReallyQuit(YesOrNo, name="really_quit", kw_only=True):
    lapses = True

    def answer_in(self, order: Order) -> str | None:
        return "yes" if order.action == "quit" else None


class DidYouMean(YesOrNo, name="did_you_mean", kw_only=True):
    lapses = True

    words: str
    """What "yes" will do, as a question."""


class WhichOne(Question, name="which_one", kw_only=True):
    """Two readings of a sentence differ in one fighter."""

    expects = "fighter"
    lapses = True
    names: tuple[str, ...]


class WhichThing(Question, name="which_thing", kw_only=True):
    expects = "item"
    lapses = True
    names: tuple[str, ...]


class SetUpQuestion(Question, name="set_up_question", kw_only=True):
    rules: str
    """The game whose heroes are being chosen. It is not opened until the last answer."""


class WhichGame(SetUpQuestion, name="which_game", kw_only=True):
    expects = "game"
    titles: tuple[str, ...]

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "switch_game", "game")


class WhoIsPlaying(SetUpQuestion, name="who_is_playing", kw_only=True):
    expects = "text"
    so_far: int

    def answer_in(self, order: Order) -> str | None:
        player, kind = _slot(order, "assign_player", "player"), _slot(order, "assign_player", "target")
        return f"{player}{PLAYS}{kind}" if player and kind else None


class WhichHero(SetUpQuestion, name="which_hero", kw_only=True):
    expects = "creature"
    player: str
    kinds: tuple[str, ...]

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "assign_player", "target")


class AnyoneElse(SetUpQuestion, name="anyone_else", kw_only=True):
    """ "Leo is the knight" answers it too, so it has no fixed choices."""

    expects = "yes_no"

    player: str
    hero: str

    def answer_in(self, order: Order) -> str | None:
        return WhoIsPlaying(rules=self.rules, so_far=1).answer_in(order)


class WhichLevel(SetUpQuestion, name="which_level", kw_only=True):
    expects = "level"

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "set_level", "level")


class WhoseDice(SetUpQuestion, name="whose_dice", kw_only=True):
    expects = "dice_mode"

    def answer_in(self, order: Order) -> str | None:
        return _slot(order, "set_dice", "mode")


class WhoseName(WhichFighter, name="whose_name", kw_only=True):
    pass


class SayName(Question, name="say_name", kw_only=True):
    expects = "text"
    name: str
    said: int
    """How many times it has been said so far."""
