"""Bringing a fight to a calm ending in time for bed. An adventure steers itself."""

import time
from dataclasses import dataclass, replace
from typing import Any

from combat.core.events import Event
from combat.core.state import Order
from combat.shared import checks
from combat.shared.taking_part import left_to_the_box
from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.match import Match
from talebox.conversation.sitting import Sitting
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.store.household import PartyField
from talebox.store.records import Snapshot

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


class BedtimeSet(Event, name="bedtime_set"):
    minutes: int


def _set(sitting: Sitting, order: Order, minutes: int) -> Reply:
    match = sitting.match
    if not match.state.in_fight:
        return sitting.tell(Notice("good_place_to_stop"))
    snapshot = _with_last_goes(match.history.snapshot, None)
    goes = max(len(_players(match)), minutes * 60 // SECONDS_A_GO)
    bedtime = Bedtime(snapshot.sitting, goes, time.time() + minutes * 60 if minutes else None)
    return match.step_to(order, BEDTIME.set(snapshot, bedtime), BedtimeSet(minutes), sitting.prompt())


class LastRound(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        in_a_story = Order("time_left", {"amount": 1})
        return in_a_story if sitting.match.is_for_the_story(in_a_story) else _set(sitting, play.order, 0)


class TimeLeft(Aside):
    amount: int = 5

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        checks.require_between(play, self.amount, 0, MOST_MINUTES)
        return _set(sitting, play.order, self.amount)


COMMANDS = {"last_round": LastRound, "time_left": TimeLeft}


def toward_bed(sitting: Sitting, reply: Reply, goes: int) -> Reply:
    """Count the heroes' goes that `reply` tells of, down to the last round. The rules end that."""
    match = sitting.match
    snapshot = match.history.snapshot
    bedtime = BEDTIME.of(snapshot)
    if bedtime is None or match.is_mid_command or snapshot.state.last_goes is not None:
        return reply
    if bedtime.sitting != snapshot.sitting:
        match.history.amend(BEDTIME.set(snapshot, None))
        return reply
    if not match.state.in_fight:
        if sitting.question:
            return reply
        match.history.amend(BEDTIME.set(snapshot, None))
        return reply.followed_by(sitting.tell(Notice("goodnight")))
    players = _players(match)
    is_late = bedtime.until is not None and time.time() > bedtime.until
    left = max(0 if is_late else bedtime.goes_left - goes, len(players))
    snapshot = BEDTIME.set(snapshot, replace(bedtime, goes_left=left))
    match.history.amend(_with_last_goes(snapshot, players) if left == len(players) else snapshot)
    return reply.with_remark(match.say(BedtimeSet(0))) if left == len(players) < bedtime.goes_left else reply


def _players(match: Match) -> tuple[str, ...]:
    state = match.state
    return tuple(hero.name for hero in state.standing("heroes") if not left_to_the_box(state, hero))


def _with_last_goes(snapshot: Snapshot[Any], names: tuple[str, ...] | None) -> Snapshot[Any]:
    return replace(snapshot, state=replace(snapshot.state, last_goes=names))
