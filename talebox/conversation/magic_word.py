"""What a table keeps for its grown-up, when it has a magic word."""

from combat.core.engine import command_for
from combat.core.questions import Answer, Question
from combat.core.state import Order
from talebox.conversation.commands import BOX_COMMANDS
from talebox.conversation.commands.mending import declining
from talebox.conversation.match import Match


def needs_magic_word(match: Match, order: Order, question: Question | None, answer: Answer | None) -> bool:
    """`answer` is what the order amounts to for the open question, if anything."""
    if not match.loaded.table.magic_word:
        return False
    if question and answer is not None:
        return question.for_grown_up and answer != "no"
    if declining(question) and order.action == "cancel":
        return False
    if question and order.action in ("undo", "cancel"):
        return question is match.question and match.is_mid_command
    if order.action in ("correct", "correct_roll"):
        last = match.history.waiting or match.history.step.attempt
        if last and (last.allowed or _is_kept(match, last.order)):
            return True
    return _is_kept(match, order)


def _is_kept(match: Match, order: Order) -> bool:
    command = BOX_COMMANDS.get(order.action) or command_for(match.game, order.action)
    names_the_roll = "roll" in order.slots and match.state.options.dice == "box"
    return names_the_roll or (command is not None and command.for_grown_up)
