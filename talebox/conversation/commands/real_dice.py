"""Which die to roll, and dice that the family does not have."""

from combat.core.dice import D6, DiceError, parse_dice
from combat.core.events import Event
from combat.core.questions import RollWanted
from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.sitting import Sitting
from talebox.reply import Reply
from talebox.store.household import PartyField

MISSING_DICE = PartyField("missing_dice", tuple[int, ...])
"""Their sides. The box rolls these until the family says that it has them."""


class DieDescribed(Event, name="die_described"):
    sides: int
    count: int


class DieMissing(Event, name="die_missing"):
    sides: int


class DieFound(Event, name="die_found"):
    sides: int


def _sides(sitting: Sitting, dice: str | None) -> int:
    question = sitting.question
    usual = question.sides if isinstance(question, RollWanted) else sitting.match.game.die_sides
    try:
        named = parse_dice(dice or "").sides
    except DiceError:
        return usual
    return usual if named == D6.sides else named  # "The dice" is understood as a d6.


class WhichDie(Aside):
    dice: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        question = sitting.question
        count = question.count if isinstance(question, RollWanted) and not self.dice else 1
        return sitting.tell(DieDescribed(_sides(sitting, self.dice), count), *filter(None, [question]))


class LackDie(Aside):
    dice: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        sides, snapshot = _sides(sitting, self.dice), sitting.match.history.snapshot
        missing = tuple(sorted({*(MISSING_DICE.of(snapshot) or ()), sides}))
        return sitting.match.step_to(play.order, MISSING_DICE.set(snapshot, missing), DieMissing(sides))


class HaveDie(Aside):
    dice: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        sides, snapshot = _sides(sitting, self.dice), sitting.match.history.snapshot
        missing = tuple(one for one in MISSING_DICE.of(snapshot) or () if one != sides)
        return sitting.match.step_to(play.order, MISSING_DICE.set(snapshot, missing or None), DieFound(sides))


def is_for_the_box_to_roll(sitting: Sitting) -> bool:
    question = sitting.question
    missing = MISSING_DICE.of(sitting.match.history.snapshot) or ()
    return isinstance(question, RollWanted) and question.sides in missing


COMMANDS = {"which_die": WhichDie, "lack_die": LackDie, "have_die": HaveDie}
