"""The round's bookkeeping: the Speed Roll, whose go it is, and what has been declared."""

from dataclasses import replace
from typing import Any

from combat.core.dice import D6
from combat.games.chima import events, sums
from combat.games.chima.sheet import ChimaFighter, ChimaPlay, ChimaState, Plan, Rush, Rusher
from combat.games.chima.storyteller import box_rolls_speed
from combat.games.chima.table import ChimaGame


def change_round(play: ChimaPlay, **fields: Any) -> None:
    play.record = replace(play.record, round=replace(play.record.round, **fields))


def set_rush(play: ChimaPlay, name: str, rush: Rush | None) -> None:
    if play.record.round.rush_of(name) != rush:
        others = tuple(rusher for rusher in play.record.round.rushers if rusher.actor != name)
        change_round(play, rushers=(*others, Rusher(name, rush)) if rush else others)


def hold(play: ChimaPlay, plan: Plan) -> None:
    drop_plan(play, plan.actor)
    change_round(play, plans=(*play.record.round.plans, plan))


def drop_plan(play: ChimaPlay, name: str) -> None:
    if play.record.round.plan_of(name):
        change_round(play, plans=tuple(plan for plan in play.record.round.plans if plan.actor != name))


def declare(play: ChimaPlay, plan: Plan) -> None:
    hold(play, plan)
    target = plan.order.slots.get("target")
    play.tell(events.Declared(plan.actor, plan.order.action, None if target is None else str(target)))


def move_to_front(play: ChimaPlay, name: str) -> None:
    waiting = play.record.round.waiting
    if waiting[:1] != (name,):
        change_round(play, waiting=(name, *(other for other in waiting if other != name)))


def end_go(play: ChimaPlay, name: str) -> None:
    drop_plan(play, name)
    change_round(play, waiting=tuple(other for other in play.record.round.waiting if other != name))
    if play[name].sheet.downed or play[name].sheet.spare_attacks:
        play.change_sheet(name, downed=False, spare_attacks=0)


def roll_speed(game: ChimaGame, play: ChimaPlay) -> None:
    """Heroes roll, then monsters. A charger rolls only to be placed among other chargers."""
    fighters = [*play.standing("heroes"), *play.standing("monsters")]
    rushing = {fighter.name for fighter in fighters if play.record.round.rush_of(fighter.name)}
    speeds = {one.name: _speed_roll(game, play, one) for one in fighters if rushing != {one.name}}

    def place(fighter: ChimaFighter) -> tuple[int, ...]:
        agility = fighter.sheet.agility if game.rules.speed_ties == "agility" else 0
        return (fighter.name not in rushing, -speeds.get(fighter.name, 0), -agility)

    order = tuple(fighter.name for fighter in sorted(fighters, key=place))
    change_round(play, waiting=order, stage="declaring" if play.record.round.full else "acting")
    play.tell(events.OrderSettled(order, tuple(speeds[name] for name in order if name in speeds)))


def _speed_roll(game: ChimaGame, play: ChimaPlay, fighter: ChimaFighter) -> int:
    by_box = box_rolls_speed(game, play.record)
    die = play.box_die(D6.sides) if by_box else play.roll(D6, fighter.name, "speed")[0]
    rolled = events.SpeedRolled(fighter.name, die, sum(sums.speed(fighter.sheet).values()))
    play.tell(rolled)
    return rolled.total


def next_to_declare(state: ChimaState) -> str | None:
    this_round = state.record.round
    for name in reversed(this_round.waiting):
        fighter = state.find(name)
        if fighter and fighter.in_play and not fighter.sheet.stunned and not this_round.plan_of(name):
            return name
    return None


def whose_go(state: ChimaState) -> str | None:
    if state.phase not in ("ready", "fighting"):
        return None
    this_round = state.record.round
    if this_round.stage == "declaring" and (name := next_to_declare(state)):
        return name
    if this_round.waiting and state.find(this_round.waiting[0]):
        return this_round.waiting[0]

    def drawbacks(hero: ChimaFighter) -> tuple[int, ...]:
        """Before the Speed Roll, the hero likeliest to win it is invited."""
        has_plan = this_round.plan_of(hero.name) is not None
        return (not hero.in_play, has_plan, hero.companion, -sum(sums.speed(hero.sheet).values()))

    return min(state.side("heroes"), key=drawbacks).name
