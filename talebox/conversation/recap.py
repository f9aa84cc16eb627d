""" "What happened last time?"."""

from collections.abc import Iterator, Sequence
from typing import Any

from combat.core.events import Event, LeftPlay
from combat.core.state import State
from talebox.narration.script import every_event
from talebox.narration.wording import with_article
from talebox.notices import LastTime, PastFight
from talebox.store.history import History
from talebox.store.records import Step

MOST_FIGHTS_TOLD = 3
MOST_HEROES_TOLD = 5


class PastIdea(Event, name="past_idea"):
    actor: str
    idea: str


class PastDeed(Event, name="past_deed"):
    actor: str
    foe: str
    """As it is said, since it has long left the table."""


def recap(history: History) -> list[Event]:
    """The last night before this one that had a fight, or failing that this one. Empty if there was none."""
    tonight = history.snapshot.sitting
    for sitting in sorted(history.save.sittings(), key=lambda number: (number == tonight, -number)):
        night = [step for _, step in history.save.steps(sitting)]
        steps = [step for step in night if step.result]
        fights = [step for step in steps if step.result != "unfinished" or step is steps[-1]]
        if fights:
            heroes = tuple(hero.name for hero in history.snapshot.state.side("heroes"))
            told = [PastFight(fight.foes, str(fight.result)) for fight in fights[-MOST_FIGHTS_TOLD:]]
            deeds = list(_who_did_what(night, history.snapshot.state))[:MOST_HEROES_TOLD]
            return [LastTime(heroes, len(fights), tonight=sitting == tonight), *told, *deeds]
    return []


def _who_did_what(night: Sequence[Step], state: State[Any, Any]) -> Iterator[Event]:
    """For each hero, their latest idea, or else the last monster that they sent home."""
    happened = [event for step in reversed(night) for event in reversed(step.events)]
    heroes = [hero.name for hero in state.side("heroes")]
    leavings = {LeftPlay.event_name, *(kind.event_name for kind in every_event(LeftPlay))}
    left = [one for one in happened if one["event"] in leavings and one["target"] not in heroes]
    for hero in heroes:
        if idea := next(
            (one["idea"] for one in happened if one.get("actor") == hero and one.get("idea")), None
        ):
            yield PastIdea(hero, str(idea))
        elif foe := next((str(one["target"]) for one in left if one.get("by") == hero), None):
            yield PastDeed(hero, _as_it_was_said(foe, night))


def _as_it_was_said(name: str, night: Sequence[Step]) -> str:
    """ "Goblin 2" was a Goblin, and the Orc took "the" where King Clatter did not."""
    group = name.rstrip("0123456789 ")
    if group != name:
        return with_article(group)
    takes_the = any(f"the {name}".lower() in step.attempt.said.lower() for step in night if step.attempt)
    return f"the {name}" if takes_the else name
