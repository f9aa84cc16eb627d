"""Every way that an adventure can go, with what the party remembers on the way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from talebox.adventures.model import Adventure, Outcome, Scene, flags_after, key_of

MOST_POSITIONS = 20_000

Position = tuple[str, frozenset[str]]
"""A scene that has just been told, and the flags that can still change where the story goes."""
NodeT = TypeVar("NodeT")


class TooTangledError(Exception):
    pass


@dataclass(frozen=True)
class Paths:
    reached: Mapping[Position, list[Position]]
    """Each position, and where a party that finds nothing hidden and has no coins can go from it."""
    trapped: list[Position]
    """From these there is no sure way to an ending."""


def explore(adventure: Adventure) -> Paths:
    """Every scene that is named must exist. Raises `TooTangledError` past `MOST_POSITIONS`."""
    live = live_flags(adventure)

    def arrive(name: str, flags: Iterable[str]) -> Position:
        scene = adventure[name]
        return scene.key, frozenset(flags_after(scene, {*flags, scene.key}) & live[scene.key])

    earlier = [key_of(flag) for flag in adventure.earlier]
    waiting = [
        arrive(adventure.scenes[0].name, flags) for flags in ([], earlier, *([one] for one in earlier))
    ]
    sure: dict[Position, list[Position]] = {}
    while waiting:
        if (position := waiting.pop()) in sure:
            continue
        if len(sure) >= MOST_POSITIONS:
            raise TooTangledError
        key, flags = position
        sure[position] = []
        for outcome, used, is_sure in _moves(adventure, adventure[key], flags):
            after = flags_after(outcome, flags) | used
            onward = arrive(outcome.to, after) if outcome.to else (key, frozenset(after & live[key]))
            waiting.append(onward)
            if is_sure:
                sure[position].append(onward)
    free = leading_to([position for position in sure if adventure[position[0]].end], sure)
    return Paths(sure, [position for position in sure if position not in free])


def leading_to(goals: Iterable[NodeT], onward: Mapping[NodeT, Iterable[NodeT]]) -> set[NodeT]:
    """The goals, and everything from which one of them can be reached."""
    backward = defaultdict(list)
    for node, followers in onward.items():
        for follower in followers:
            backward[follower].append(node)
    found, waiting = set(), list(goals)
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            waiting += backward[node]
    return found


def _moves(
    adventure: Adventure, scene: Scene, flags: frozenset[str]
) -> Iterator[tuple[Outcome, set[str], bool]]:
    """Each outcome, the choice that it uses up, and whether the party can count on being offered it."""
    if scene.end:
        return
    if scene.to:
        yield from [(route, set[str](), True) for route in scene.to if route.holds(flags)][:1]
        return
    for choice in scene.open_choices(flags):
        used = {scene.used(choice)} if choice.is_used_up else set()
        yield choice.outcome, used, True
        if choice.check:
            yield choice.failure, used, True
    bare = scene.model_copy(update={"choices": (), "search": None, "idea": None})
    yield from ((outcome, set(), True) for outcome in bare.outcomes())
    bought = (Outcome.model_construct(treasure=(ware.item,)) for ware in scene.shop)
    shortcut = adventure.shortcut if scene is adventure.scenes[0] else None
    yield from (
        (outcome, set(), False) for outcome in (scene.search, scene.idea, shortcut, *bought) if outcome
    )


def live_flags(adventure: Adventure) -> dict[str, set[str]]:
    """For each scene, the flags that are asked about there or later. The rest cannot trap anybody."""
    onward = {scene.key: [key_of(one.to) for one in scene.outcomes() if one.to] for scene in adventure.scenes}
    if adventure.shortcut and adventure.shortcut.to:
        onward[adventure.scenes[0].key].append(key_of(adventure.shortcut.to))
    gates = {
        scene.key: {key_of(flag) for one in scene.gates for flag in one.asks_about}
        for scene in adventure.scenes
    }
    gating = set().union(*gates.values())
    live: dict[str, set[str]] = {key: set() for key in onward}
    for scene in adventure.scenes:
        asked = gates[scene.key] | {
            scene.used(choice)
            for choice in scene.choices
            if choice.is_used_up and (_matters(choice.outcome, gating) or _matters(choice.failure, gating))
        }
        for key in leading_to([scene.key], onward) if asked else ():
            live[key] |= asked
    return live


def _matters(outcome: Outcome, gating: set[str]) -> bool:
    changed = map(key_of, (*outcome.remember, *outcome.forget, *outcome.treasure))
    return bool(outcome.to) or not gating.isdisjoint(changed)
