"""Several commands in one breath: "we all attack the king", "I drink my potion and hit him"."""

from itertools import takewhile

from combat.core.binding import slots_of
from combat.core.engine import command_for
from combat.core.references import ME, called
from combat.core.state import Order
from combat.shared.taking_part import left_to_the_box
from talebox.conversation.match import Match
from talebox.reply import Reply

EVERYONE = "@all"
SAME = "@same"
"""Whoever made the move before, though by now it may be somebody else's go."""


def spelt_out(match: Match, orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """With a command for each hero in place of one for them all."""
    speaker_began = orders[0].slots.get("actor", ME) == ME
    spelt: list[Order] = []
    for order in orders:
        actor = order.slots.get("actor")
        if not _has_an_actor(match, order):
            spelt.append(order)
        elif actor == EVERYONE:
            spelt += [order.with_slot("actor", hero) for hero in _players(match)] or [
                order.with_slot("actor", ME)
            ]
        elif spelt and (actor is None or (actor == ME and speaker_began)):
            spelt.append(order.with_slot("actor", SAME))
        else:
            spelt.append(order)
    return tuple(spelt)


def still_to_do(match: Match, before: Reply | None, orders: tuple[Order, ...]) -> tuple[Order, ...]:
    """A group goes in the order that the rules allow, and stops when nobody is left to aim at or to try."""
    if not orders:
        return ()
    first, last = orders[0], before.order if before else None
    if first.slots.get("actor") == SAME:
        return (first.with_slot("actor", last.slots.get("actor", ME) if last else ME), *orders[1:])
    group = list(takewhile(lambda order: _but_for_actor(order) == _but_for_actor(first), orders))
    ready = sorted(group, key=lambda order: not _can_act(match, order))
    if before and last and last.action == first.action:
        is_stuck = before.outcome == "refused" and not _can_act(match, ready[0])
        if is_stuck or _is_spent(match, first):
            return still_to_do(match, before, orders[len(group) :])
    return (*ready, *orders[len(group) :])


def _has_an_actor(match: Match, order: Order) -> bool:
    command = command_for(match.game, order.action)
    return command is not None and "actor" in slots_of(command) and not match.is_for_the_story(order)


def _players(match: Match) -> list[str]:
    return [hero.name for hero in match.state.standing("heroes") if not left_to_the_box(match.state, hero)]


def _but_for_actor(order: Order) -> Order:
    return order.with_slot("actor", "")


def _can_act(match: Match, order: Order) -> bool:
    actor = match.state.find(str(order.slots.get("actor")))
    return actor is not None and match.game.can_act(match.state, actor)


def _is_spent(match: Match, order: Order) -> bool:
    command = command_for(match.game, order.action)
    if command is None or command.aim(match.game.catalogue, order) != "foe":
        return False
    targets = called(match.state, str(order.slots.get("target", ME)))
    return match.state.phase != "fighting" or (bool(targets) and not any(one.in_play for one in targets))
