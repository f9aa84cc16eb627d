"""Arranging a command's events for the ear: monsters' attacks summed up, and the story's turns noticed."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from combat.core import events
from combat.core.state import State
from talebox.narration.chronicle import Chronicle

MOST_WOUNDS_LISTED = 2
"""Different amounts of damage spelt out in a summary. Past that it only says who was hit."""


@dataclass(frozen=True)
class MonstersAttacked(events.Event, name="monsters_attacked"):
    attackers: tuple[str, ...]
    targets: tuple[str, ...]
    hits: int


@dataclass(frozen=True)
class Wounded(events.Event, name="wounded"):
    """Heroes who each lost `amount` to the monsters' turn; None if the amounts vary."""

    names: tuple[str, ...]
    amount: int | None


@dataclass(frozen=True)
class LastHeart(events.Event, name="last_heart"):
    names: tuple[str, ...]


@dataclass(frozen=True)
class BossAlone(events.Event, name="boss_alone"):
    bosses: tuple[str, ...]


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
            beats.append(Beat(event, depth > 0 and not ends, chronicle.remembered(event)))
            if ends and event == events.FightEnded("won"):
                beats += [Beat(moment) for moment in chronicle.moments(state)]
            elif bosses := _bosses_left_alone(event, state):
                beats.append(Beat(BossAlone(bosses)))
        chronicle = chronicle.after(event)
    runs = (list(run) for _, run in groupby(beats, key=lambda beat: beat.brief))
    return [beat for run in runs for beat in _summed_up(run, state)], chronicle


def _bosses_left_alone(event: events.Event, state: State[Any, Any]) -> tuple[str, ...]:
    leaver = state.find(event.target) if isinstance(event, events.LeftPlay) else None
    left = state.standing("monsters")
    if leaver and leaver.side == "monsters" and not leaver.boss and all(monster.boss for monster in left):
        return tuple(monster.name for monster in left)
    return ()


def _summed_up(beats: Sequence[Beat], state: State[Any, Any]) -> Iterator[Beat]:
    """The monsters' attacks in one stretch of the box's play are told together, in the first's place."""
    monsters = {monster.name for monster in state.side("monsters")}
    attacks = [
        beat.event
        for beat in beats
        if beat.brief and isinstance(beat.event, events.Attacked) and beat.event.actor in monsters
    ]
    for beat in beats:
        if attacks and beat.event is attacks[0]:
            yield from (
                Beat(one, brief=True, sums_up=_told_by(one, attacks)) for one in _summary(attacks, state)
            )
        elif not any(beat.event is attack for attack in attacks):
            yield beat


def _told_by(summary: events.Event, attacks: Sequence[events.Attacked]) -> tuple[events.Event, ...] | None:
    if isinstance(summary, Wounded):
        return tuple(one for one in attacks if one.damage and one.target in summary.names)
    return tuple(one for one in attacks if not one.damage) if isinstance(summary, MonstersAttacked) else None


def _summary(attacks: Sequence[events.Attacked], state: State[Any, Any]) -> Iterator[events.Event]:
    if len(attacks) == 1:
        yield attacks[0]
        return
    lost: Counter[str] = Counter()
    for attack in attacks:
        lost[attack.target] += attack.damage
    attackers = tuple(dict.fromkeys(attack.actor for attack in attacks))
    yield MonstersAttacked(attackers, tuple(lost), sum(attack.hit for attack in attacks))
    amounts = sorted(set(lost.values()) - {0}, reverse=True)
    if len(amounts) > MOST_WOUNDS_LISTED:
        yield Wounded(tuple(+lost), None)
        return
    for amount in amounts:
        yield Wounded(tuple(name for name in lost if lost[name] == amount), amount)
    left = {attack.target: attack.health_left for attack in attacks if attack.hit}
    if nearly_out := tuple(
        hero.name for hero in state.standing("heroes") if left.get(hero.name) == hero.health == 1
    ):
        yield LastHeart(nearly_out)
