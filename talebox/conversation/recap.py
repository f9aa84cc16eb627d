""" "What happened last time?"."""

from combat.core.events import Event
from talebox.notices import LastTime, PastFight
from talebox.store.history import History

MOST_FIGHTS_TOLD = 3


def recap(history: History) -> list[Event]:
    """The last night before this one that had a fight, or failing that this one. Empty if there was none."""
    tonight = history.snapshot.sitting
    for sitting in sorted(history.save.sittings(), key=lambda number: (number == tonight, -number)):
        steps = [step for _, step in history.save.steps(sitting) if step.result]
        fights = [step for step in steps if step.result != "unfinished" or step is steps[-1]]
        if fights:
            heroes = tuple(hero.name for hero in history.snapshot.state.side("heroes"))
            told = [PastFight(fight.foes, str(fight.result)) for fight in fights[-MOST_FIGHTS_TOLD:]]
            return [LastTime(heroes, len(fights), tonight=sitting == tonight), *told]
    return []
