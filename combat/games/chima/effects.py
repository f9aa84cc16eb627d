"""Effects such as Stealth, and the round's notes of who is charging and what has been declared."""

from dataclasses import replace
from typing import Any

from combat.games.chima import events
from combat.games.chima.sheet import ChimaPlay, Plan, Rush, Rusher


def begin_effect(play: ChimaPlay, name: str, effect: str) -> None:
    effects = play[name].sheet.effects
    if effect not in effects:
        play.change_sheet(name, effects=(*effects, effect))
    play.tell(events.EffectBegan(name, effect))


def break_effect(play: ChimaPlay, name: str, effect: str) -> None:
    effects = play[name].sheet.effects
    if effect in effects:
        play.change_sheet(name, effects=tuple(other for other in effects if other != effect))
        play.tell(events.EffectEnded(name, effect))


def change_round(play: ChimaPlay, **fields: Any) -> None:
    play.change_record(round=replace(play.record.round, **fields))


def set_rush(play: ChimaPlay, name: str, rush: Rush | None) -> None:
    if play.record.round.rush_of(name) != rush:
        others = tuple(rusher for rusher in play.record.round.rushers if rusher.actor != name)
        change_round(play, rushers=(*others, Rusher(name, rush)) if rush else others)


def drop_plan(play: ChimaPlay, name: str) -> None:
    if play.record.round.plan_of(name):
        change_round(play, plans=tuple(plan for plan in play.record.round.plans if plan.actor != name))


def declare(play: ChimaPlay, plan: Plan) -> None:
    """Hold a plan until its fighter's go. In a full round it is told to the table."""
    drop_plan(play, plan.actor)
    change_round(play, plans=(*play.record.round.plans, plan))
    target = plan.order.slots.get("target")
    if play.record.round.full:
        play.tell(events.Declared(plan.actor, plan.order.action, None if target is None else str(target)))


def move_to_front(play: ChimaPlay, name: str) -> None:
    waiting = play.record.round.waiting
    if waiting[:1] != (name,):
        change_round(play, waiting=(name, *(other for other in waiting if other != name)))
