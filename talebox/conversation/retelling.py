"""What a command did, as the table hears it and as the save keeps it."""

from dataclasses import asdict, replace
from typing import Any

from combat.core import events
from combat.core.engine import Done, Paused
from combat.core.questions import Question
from talebox.adventures.events import Invitation
from talebox.narration.beats import Beat, beats_of, number_heard
from talebox.narration.chronicle import Chronicle
from talebox.narration.facts import Facts
from talebox.narration.narrator import Narration, Narrator
from talebox.narration.script import event_names
from talebox.narration.wording import Wording
from talebox.store.records import Attempt, FightResult, Snapshot, Step


def beats_said(said: tuple[events.Event, ...]) -> list[Beat]:
    return [
        Beat(one, is_aside=isinstance(one, Question | Invitation | events.Invited | events.NoFightYet))
        for one in said
    ]


def retold(
    narrator: Narrator,
    before: Snapshot[Any],
    attempt: Attempt,
    outcome: Done | Paused,
    told: int,
    around: tuple[events.Event | None, events.Event | None],
) -> tuple[Narration, Chronicle]:
    """The events after the first `told`, with whatever is said to open and to close."""
    beats, chronicle = beats_of(outcome.events, told, outcome.state, before.chronicle)
    opening, closing = ([Beat(one, is_aside=True)] if one else [] for one in around)
    beats = [*opening, *number_heard(attempt.order, attempt.answers), *beats, *closing]
    # Somebody who has left the table in this very command still has to be named.
    gone = tuple(fighter for fighter in before.state.fighters if not outcome.state.find(fighter.name))
    everyone = replace(outcome.state, fighters=outcome.state.fighters + gone)
    return narrator.narrate(beats, everyone, before.preferences), chronicle


def step_of(attempt: Attempt, done: Done, why: str) -> Step:
    ended = [event.result for event in done.events if isinstance(event, events.FightEnded)]
    under_way: FightResult | None = "unfinished" if done.state.phase == "fighting" else None
    monsters = tuple(monster.name for monster in done.state.side("monsters"))
    return Step(
        attempt=replace(attempt, order=done.order),
        events=tuple({"event": event_names(type(event))[0], **asdict(event)} for event in done.events),
        why=why,
        foes=Wording({}, Facts(events.Returned(monsters), done.state)).phrase("{monsters:a}"),
        result=ended[-1] if ended else under_way,
        encounter=done.state.encounter,
    )
