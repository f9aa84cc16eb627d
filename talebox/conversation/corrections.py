"""Making the last move again: with another name, another roll, or a helping hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from combat.core import events
from combat.core.binding import slots_of
from combat.core.engine import Paused, command_for
from combat.core.questions import RollQueried, RollWanted
from combat.core.references import called, other_than
from combat.core.state import Order, State
from talebox.conversation.match import Match
from talebox.notices import Declined, Notice
from talebox.reply import Reply
from talebox.store.records import Attempt

Help = Callable[[State[Any, Any], Attempt], tuple[State[Any, Any], Attempt]]


def play_again(match: Match, order: Order, helped: Help, opening: events.Event) -> Reply:
    """Make the last move again. Going back to before it is a step, so undo can reach the first try."""
    attempt, move = match.history.waiting or match.history.step.attempt, match.last_order
    before = (match.history.step, match.history.snapshot) if match.paused else match.history.previous()
    if not (attempt and move and before):
        return match.reply("refused", Declined("nothing_to_correct"))
    same_faces = match.given(attempt, replacing=match.paused is None).loaded
    new_faces = match.faces.to_come[len(match.paused.box_faces) if match.paused else 0 :]
    match.drop_question()
    state, attempt = helped(before[1].state, replace(attempt, order=move, said="", then=()))
    match.step_to(order, replace(before[1], state=state))
    match.faces.to_come = same_faces if state.dice == before[1].state.dice else new_faces
    return match.attempt(attempt, opening=opening)


def with_name(match: Match, name: str) -> Reply:
    """Do the last command again with `name` in place of whoever was misheard, and the same dice."""
    attempt, order = match.history.waiting or match.history.step.attempt, match.last_order
    slot = order and _slot_for(match, order, name)
    if not (attempt and order and slot):
        return match.reply("refused", Declined("nothing_to_correct"))
    if wrong := match.state.find(str(order.slots[slot])):
        name = other_than(match.state, wrong, name)
    rolls = tuple(answer for answer in attempt.answers if isinstance(answer, tuple))
    again = replace(attempt, order=order.with_slot(slot, name), answers=rolls, allowed=False, said="")
    return match.attempt(again, replacing=match.paused is None, opening=Notice("corrected"))


def with_roll(match: Match, number: int) -> Reply:
    """Do the last command again with `number` in place of the latest roll that could have shown it."""
    attempt, replacing = match.history.waiting or match.history.step.attempt, match.paused is None
    before = match.history.previous() if replacing else (None, match.history.snapshot)
    if attempt is None or before is None:
        return match.reply("refused", Declined("nothing_to_correct"))
    rolls = [place for place, answer in enumerate(attempt.answers) if isinstance(answer, tuple)]
    if isinstance(match.question, RollWanted) and not rolls and "roll" not in attempt.order.slots:
        return match.answer((number,))  # Nothing has been called out yet, so there is nothing to mend.
    mended = [replace(attempt, answers=(*attempt.answers[:place], (number,))) for place in reversed(rolls)]
    command = command_for(match.game, attempt.order.action)
    if command and "roll" in slots_of(command) and ("roll" in attempt.order.slots or not mended):
        mended.append(replace(attempt, order=attempt.order.with_slot("roll", number), answers=()))
    if not mended:
        return match.reply("refused", Declined("nothing_to_correct"))

    def fits(one: Attempt) -> bool:
        outcome, _ = match.referee.apply(before[1], one.order, match.given(one, replacing=replacing))
        return not (isinstance(outcome, Paused) and isinstance(outcome.question, RollQueried))

    again = replace(next(filter(fits, mended), mended[0]), said="")
    return match.attempt(again, replacing=replacing, opening=Notice("corrected"))


def _slot_for(match: Match, order: Order, name: str) -> str | None:
    sides = {fighter.side for fighter in called(match.state, name)}
    present = [slot for slot in ("target", "actor") if slot in order.slots]
    for slot in present:
        if any(fighter.side in sides for fighter in called(match.state, str(order.slots[slot]))):
            return slot
    return next(iter(present), None)
