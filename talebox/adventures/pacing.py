"""How long an adventure takes. These are estimates from its words and rolls; nothing here reads a clock."""

import heapq
import random
from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import lru_cache
from statistics import median

from talebox.adventures.model import Adventure, Line, Outcome, Scene, flags_after, key_of

WORDS_A_MINUTE = 150
CHOICE_MINUTES = 0.5
"""The box offers, the children talk it over, and one of them answers."""
ASKING_MINUTES = 0.1
"""The dice and the invitation that every step adds to the author's words."""
CHECK_MINUTES = 0.2
RIDDLE_MINUTES = 1.2
FIGHT_MINUTES = 4.0
WALKS = 51
LONGEST_WALK = 300


def minutes_to_say(lines: Iterable[Line], flags: Collection[str]) -> float:
    return sum(len(line.say.split()) for line in lines if line.holds(flags)) / WORDS_A_MINUTE


def minutes_to_play(scene: Scene) -> float:
    if scene.fight:
        return FIGHT_MINUTES
    return RIDDLE_MINUTES if scene.riddle else CHOICE_MINUTES if scene.choices else 0.0


@lru_cache(maxsize=8)
def minutes_to_the_end(adventure: Adventure) -> dict[str, float]:
    """From the start of each scene, by the quickest way, as if every condition held."""
    before = defaultdict(list)
    for scene in adventure.scenes:
        for outcome in scene.outcomes():
            if outcome.to and outcome is not scene.idea and outcome is not scene.search:
                before[key_of(outcome.to)].append(scene)
    least: dict[str, float] = {}
    waiting = [(minutes_to_say(scene.say, ()), scene.key) for scene in adventure.scenes if scene.end]
    heapq.heapify(waiting)
    while waiting:
        minutes, key = heapq.heappop(waiting)
        if key not in least:
            least[key] = minutes
            for scene in before[key]:
                spent = minutes_to_say(scene.say, ()) + minutes_to_play(scene)
                heapq.heappush(waiting, (minutes + spent, scene.key))
    return least


def playing_time(adventure: Adventure) -> float:
    """Minutes for the middle one of many parties that choose at random and win their fights."""
    return median(_walk(adventure, random.Random(seed)) for seed in range(WALKS))


def _walk(adventure: Adventure, chance: random.Random) -> float:
    minutes, flags, outcome = 0.0, set[str](), Outcome(to=adventure.scenes[0].name)
    scene = adventure.scenes[0]
    for _ in range(LONGEST_WALK):
        minutes += minutes_to_say(outcome.say, flags)
        flags = flags_after(outcome, flags)
        if outcome.to:
            scene = adventure[outcome.to]
            minutes += minutes_to_say(scene.again if scene.key in flags and scene.again else scene.say, flags)
            flags = flags_after(scene, flags | {scene.key})
        minutes += minutes_to_play(scene)
        if scene.fight:
            outcome = scene.fight.won
        elif scene.riddle:
            outcome = scene.riddle.to
        elif choices := scene.open_choices(flags):
            choice = chance.choice(choices)
            flags |= {scene.used(choice)} if choice.is_used_up else set()
            minutes += CHECK_MINUTES if choice.check else 0
            outcome = choice.failure if choice.check and chance.random() < 1 / 3 else choice.outcome
        elif routes := [route for route in scene.to if route.holds(flags)]:
            outcome = routes[0]
        else:
            break
    return minutes
