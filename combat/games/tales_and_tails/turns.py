"""Playing on until a person must decide."""

from typing import TYPE_CHECKING, Literal

from combat.core.play import Refuse
from combat.core.state import Order
from combat.games.tales_and_tails import events, tactics
from combat.games.tales_and_tails.changes import change_record, remove_conditions
from combat.games.tales_and_tails.goes import begin_go, end_go, wearing_off
from combat.games.tales_and_tails.initiative import settle_order
from combat.games.tales_and_tails.rewards import give_rewards
from combat.games.tales_and_tails.sheet import TalesPlay, is_active
from combat.shared.companions import left_to_the_box

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails

MOST_ROUNDS_SLEPT = 2
"""A player who would sleep through more rounds on end than this is woken, so that the table gets a say."""


def advance(game: "TalesAndTails", play: TalesPlay) -> None:
    if play.phase == "fighting" and _result(play) is None:
        settle_order(play, game.rules)
        _play_on(game, play)
    if play.phase in ("ready", "fighting") and (result := _result(play)):
        game.end_fight(play, result)
        if result == "won":
            give_rewards(game, play)


def _result(play: TalesPlay) -> Literal["won", "lost"] | None:
    sides = {fighter.side for fighter in play.fighters if fighter.in_play}
    if "monsters" not in sides:
        return "won"
    return None if "heroes" in sides else "lost"


def _play_on(game: "TalesAndTails", play: TalesPlay) -> None:
    wake_after = play.record.round + MOST_ROUNDS_SLEPT
    name = _next_go(play)
    while name is not None:
        if left_to_the_box(play, play[name]):
            with play.box_turn():
                while name is not None and left_to_the_box(play, play[name]):
                    _box_go(game, play, name)
                    name = _next_go(play)
            continue
        if play.record.round > wake_after:
            remove_conditions(play, name, "sleepy")
        if not _dozes(play, name) and not _follows_plan(game, play, name):
            return
        name = _next_go(play)


def _next_go(play: TalesPlay) -> str | None:
    """Whose go it is, begun if it had not been. None when the fight is over."""
    if _result(play):
        return None
    record = play.record
    waiting = (*([record.go.name] if record.go else []), *record.order)
    for name in waiting:
        if name not in record.acted and name in play and is_active(play[name]):
            if record.go is None or record.go.name != name:
                begin_go(play, name)
            return name
    change_record(play, round=record.round + 1, acted=(), go=None, plan=None)
    return _next_go(play)


def _dozes(play: TalesPlay, name: str) -> bool:
    if "sleepy" not in play[name].sheet.conditions:
        return False
    play.tell(events.Dozed(name))
    end_go(play, name, wearing_off(play[name]))
    return True


def _box_go(game: "TalesAndTails", play: TalesPlay, name: str) -> None:
    if _dozes(play, name) or _follows_plan(game, play, name):
        return
    order = tactics.choose(game, play, play[name])
    if order.action == "skip":
        play.tell(events.HeldBack(name))
        end_go(play, name, wearing_off(play[name]))
    else:
        game.turn_command(order).take(game, play)


def _follows_plan(game: "TalesAndTails", play: TalesPlay, name: str) -> bool:
    plan = play.record.plan
    if plan is None or plan.slots["actor"] != name:
        return False
    change_record(play, plan=None)
    if not _still_possible(game, play, plan):
        play.tell(events.PlanDropped(name))
        return False
    if plan is not play.order:
        play.tell(events.PlanBegun(name))
    game.turn_command(plan).take(game, play)
    return True


def _still_possible(game: "TalesAndTails", play: TalesPlay, plan: Order) -> bool:
    if "target" in plan.slots and plan.slots["target"] not in play:
        return False
    if "item" in plan.slots and game.catalogue.items.find(str(plan.slots["item"])) is None:
        return False
    try:
        game.turn_command(plan).check(game, play)
    except Refuse:
        return False
    return True
