"""Arranging a command's events for the ear: the monsters' turn as story, and the story's turns noticed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from combat.core import events
from combat.core.questions import Answer, RollQueried
from combat.core.state import Order, State
from combat.shared.events import CanGrow, EndingTold, PowerHinted
from talebox.narration import monsters
from talebox.narration.chronicle import Chronicle


class NumberHeard(events.Event, name="number_heard"):
    """What a real die showed, said back so that the child knows that it was heard."""

    numbers: tuple[int, ...]


class GrowOrGoOn(events.Event, name="grow_or_go_on"):
    """Two offers after a fight, made as one."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Beat:
    event: events.Event
    brief: bool = False
    remembered: Mapping[str, object] = field(default_factory=dict)
    is_aside: bool = False
    """It is said to the table, and is no part of the story."""
    sums_up: tuple[events.Event, ...] | None = None

    @property
    def about(self) -> tuple[events.Event, ...]:
        return (self.event,) if self.sums_up is None else self.sums_up


def beats_of(
    happened: Sequence[events.Event], told: int, state: State[Any, Any], chronicle: Chronicle
) -> tuple[list[Beat], Chronicle]:
    """The beats for the events after the first `told`, and the chronicle after them all."""
    beats: list[Beat] = []
    depth = 0
    for place, event in enumerate(happened):
        step = isinstance(event, events.BoxTurnBegan) - isinstance(event, events.BoxTurnEnded)
        depth += step
        if place >= told and not step:
            ends = isinstance(event, events.FightEnded)
            is_aside = isinstance(event, PowerHinted | CanGrow)
            beats.append(Beat(event, depth > 0 and not ends, chronicle.remembered(event), is_aside))
            if isinstance(event, events.FightEnded):
                moments = chronicle.moments(state)
                beats += [Beat(one) for one in moments if event.result == "won" or one.idea]
            elif bosses := monsters.bosses_left_alone(event, state):
                beats.append(Beat(monsters.BossAlone(bosses)))
        chronicle = chronicle.after(event)
    return _ending_first(beats), chronicle


def number_heard(order: Order, answers: Sequence[Answer]) -> list[Beat]:
    """For a command whose latest words were a roll."""
    latest = answers[-1] if answers else order.slots.get("roll")
    numbers = (latest,) if isinstance(latest, int) else latest
    return [Beat(NumberHeard(numbers), sums_up=())] if numbers and isinstance(numbers, tuple) else []


def staged(beats: Sequence[Beat], state: State[Any, Any], *, sums: bool) -> list[Beat]:
    """With the monsters' attacks summed up, and a word from one of them."""
    told: list[Beat] = []
    for _, run in groupby(beats, key=lambda beat: beat.brief):
        has_spoken = any(isinstance(beat.event, monsters.MonsterSpoke) for beat in told)
        told += _summed_up(list(run), state, sums=sums, may_speak=not has_spoken)
    names = {beat.event.event_name for beat in beats}
    queried = any(isinstance(beat.event, RollQueried) for beat in beats) or names & _SAY_THE_NUMBER
    result = []
    for beat in _one_offer(told):
        if not (queried and isinstance(beat.event, NumberHeard)):
            result.append(beat)
        # An adventure's author has already given the monsters their entrance.
        if not (beat.brief or "told" in names) and (entrance := monsters.entrance(beat.event, state)):
            result.append(Beat(entrance, sums_up=()))
        if not (beat.brief or sums) and (flagging := monsters.flagging(beat.event, state)):
            result.append(Beat(flagging, sums_up=()))
    return result


_SAY_THE_NUMBER = frozenset({"sum_asked", "sum_answered", "dice_rolled", "second_chance"})
"""Events whose own lines say the number, or put another in its place."""


def _ending_first(beats: list[Beat]) -> list[Beat]:
    """What was stolen comes back before the heroes take their bows."""
    kinds = [type(beat.event) for beat in beats]
    if EndingTold in kinds and events.FightEnded in kinds:
        beats.insert(kinds.index(events.FightEnded) + 1, beats.pop(kinds.index(EndingTold)))
    return beats


def _one_offer(beats: list[Beat]) -> list[Beat]:
    growing = [beat.event for beat in beats if isinstance(beat.event, CanGrow)]
    if not (growing and isinstance(beats[-1].event, events.NoFightYet)):
        return beats
    rest = [beat for beat in beats[:-1] if beat.event is not growing[0]]
    return [*rest, Beat(GrowOrGoOn(growing[0].names), is_aside=True, sums_up=beats[-1].about)]


def _summed_up(
    beats: Sequence[Beat], state: State[Any, Any], *, sums: bool, may_speak: bool
) -> Iterator[Beat]:
    """The monsters' attacks in one stretch of the box's play are told together, in the first's place."""
    theirs = {monster.name for monster in state.side("monsters")}
    attacks = [
        beat.event
        for beat in beats
        if beat.brief and isinstance(beat.event, events.Attacked) and beat.event.actor in theirs
    ]
    for beat in beats:
        if attacks and beat.event is attacks[0]:
            for event, about in monsters.summary(attacks, state, sums=sums):
                yield Beat(event, brief=True, sums_up=about)
        elif not any(beat.event is attack for attack in attacks):
            yield beat
    # Nobody crows over a hero who has been knocked out.
    if attacks and may_speak and not any(isinstance(beat.event, events.LeftPlay) for beat in beats):
        yield Beat(monsters.remark(attacks, state), sums_up=())
