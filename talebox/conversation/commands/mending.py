"""Taking a command back, overruling a refusal, and putting right what was misheard."""

from combat.core.questions import LATER, Question
from talebox.conversation import corrections
from talebox.conversation.command import AnyPlay, Aside, BoxCommand
from talebox.conversation.commands.parties import undo_change_of_party
from talebox.conversation.sitting import Sitting
from talebox.notices import Notice
from talebox.reply import Reply


def declining(question: Question | None) -> str | None:
    """The answer that turns the question down, if it is an offer."""
    return question.fallback if question and question.fallback in ("no", LATER) else None


class Undo(Aside):
    for_grown_up = True

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        if sitting.drop_interview():
            return sitting.tell(Notice("cancelled"), sitting.prompt())
        return undo_change_of_party(sitting) or sitting.match.undo()


class Cancel(Aside):
    """An offer is declined. Any other question is taken back, with the move that led to it."""

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        question = sitting.question
        if (no := declining(question)) and not sitting.interview:
            return sitting.match.answer(no)
        return Undo().run(sitting, play) if question else sitting.tell(Notice("cancelled"))


class Allow(BoxCommand):
    for_grown_up = True

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        return sitting.match.allow()


class Correct(BoxCommand):
    name: str

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        return corrections.with_name(sitting.match, self.name)


class CorrectRoll(BoxCommand):
    roll: int

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        return corrections.with_roll(sitting.match, self.roll)


COMMANDS = {"undo": Undo, "cancel": Cancel, "allow": Allow, "correct": Correct, "correct_roll": CorrectRoll}
