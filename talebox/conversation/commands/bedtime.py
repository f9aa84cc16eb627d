"""Bringing a fight to a calm ending in time for bed. An adventure steers itself."""

import time
from dataclasses import dataclass, replace

from combat.core.events import Event
from combat.core.state import Order
from combat.shared import checks
from combat.shared.taking_part import party
from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.match import Match
from talebox.conversation.sitting import Sitting
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.store.household import PartyField

SECONDS_A_GO = 45
"""With the monsters' answer, and a tired child's pace."""
MOST_MINUTES = 120


@dataclass(frozen=True)
class Bedtime:
    sitting: int
    goes_left: int
    until: float | None = None
    """By the clock, for a family that is slower than the count of goes supposes."""


BEDTIME = PartyField("bedtime", Bedtime)


@dataclass(frozen=True)
class BedtimeSet(Event, name="bedtime_set"):
    minutes: int


def _set(sitting: Sitting, order: Order, minutes: int) -> Reply:
    match = sitting.match
    if not match.state.in_fight:
        return sitting.tell(Notice("good_place_to_stop"))
    snapshot = match.history.snapshot
    goes = max(_a_round(match), minutes * 60 // SECONDS_A_GO)
    bedtime = Bedtime(snapshot.sitting, goes, time.time() + minutes * 60 if minutes else None)
    reply = match.step_to(order, BEDTIME.set(snapshot, bedtime), BedtimeSet(minutes), sitting.prompt())
    _ease_off(match, goes <= _a_round(match))
    return reply


@dataclass(frozen=True)
class LastRound(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        in_a_story = Order("time_left", {"amount": 1})
        return in_a_story if sitting.match.is_for_the_story(in_a_story) else _set(sitting, play.order, 0)


@dataclass(frozen=True)
class TimeLeft(Aside):
    amount: int = 5

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        checks.require_between(play, self.amount, 0, MOST_MINUTES)
        return _set(sitting, play.order, self.amount)


COMMANDS = {"last_round": LastRound, "time_left": TimeLeft}


def toward_bed(sitting: Sitting, reply: Reply, goes: int) -> Reply:
    """Count the heroes' goes that `reply` tells of, and end the fight after the last."""
    match = sitting.match
    bedtime = BEDTIME.of(match.history.snapshot)
    if bedtime is None or sitting.question:
        return reply
    if bedtime.sitting != match.history.snapshot.sitting:
        _keep(match, None)
        return reply
    is_late = bedtime.until is not None and time.time() > bedtime.until
    left = min(bedtime.goes_left, _a_round(match)) if is_late else bedtime.goes_left
    left -= goes
    if match.state.in_fight and left > 0:
        _keep(match, replace(bedtime, goes_left=left))
        if left <= _a_round(match) < bedtime.goes_left:
            _ease_off(match, True)
            return reply.with_remark(match.say(BedtimeSet(0)))
        return reply
    if match.state.in_fight:
        reply = reply.followed_by(match.carry_out(Order("calm_ending")))
    _keep(match, None)
    _ease_off(match, False)
    return reply if sitting.question else reply.followed_by(sitting.tell(Notice("goodnight")))


def _a_round(match: Match) -> int:
    return max(1, sum(hero.in_play for hero in party(match.state)))


def _keep(match: Match, bedtime: Bedtime | None) -> None:
    match.history.amend(BEDTIME.set(match.history.snapshot, bedtime))


def _ease_off(match: Match, is_last_round: bool) -> None:
    """Nobody is knocked out just before bed."""
    snapshot = match.history.snapshot
    if is_last_round or not snapshot.state.in_fight:
        fighters = (
            replace(one, spared=is_last_round and one.side == "heroes") for one in snapshot.state.fighters
        )
        match.history.amend(replace(snapshot, state=replace(snapshot.state, fighters=tuple(fighters))))
