"""Loose ends in an adventure, each as a sentence with its cure."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pydantic import ValidationError
from rapidfuzz import fuzz, process

from combat.core.catalogue import ContentError
from combat.core.game import AnyGame
from talebox.adventures.casting import entry_for, stat_names
from talebox.adventures.model import Adventure, Conditional, Effects, Line, Monster, Outcome, Scene, key_of
from talebox.adventures.paths import MOST_POSITIONS, Paths, TooTangledError, explore

PLACEHOLDERS = ("hero", "heroes")
CLOSE_SPELLING = 70
MOST_NAMED = 6


def problems_in(adventure: Adventure, games: Sequence[AnyGame]) -> Iterator[str]:
    """`games` are those that it can be played in."""
    names = _Names(adventure, games)
    is_whole = True
    for problem in _loose_links(adventure):
        is_whole = False
        yield problem
    for scene in adventure.scenes:
        yield from (f'scene "{scene.name}": {problem}' for problem in names.unknown_in(scene))
    yield from names.unknown_outside_scenes()
    if is_whole:
        yield from _lost_ways(adventure)


def _guess(name: str, known: Iterable[str]) -> str:
    found = process.extractOne(
        name, list(known), scorer=fuzz.ratio, processor=key_of, score_cutoff=CLOSE_SPELLING
    )
    return f'did you mean "{found[0]}"? If not, ' if found else ""


def _quoted(names: Sequence[str]) -> str:
    more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(f'"{name}"' for name in names[:MOST_NAMED]) + more


def _loose_links(adventure: Adventure) -> Iterator[str]:
    names = [scene.name for scene in adventure.scenes]
    for key, count in Counter(scene.key for scene in adventure.scenes).items():
        if count > 1:
            yield f'{count} scenes are called "{adventure[key].name}"; give each a name of its own'
    holders = [(f'scene "{scene.name}"', list(scene.outcomes())) for scene in adventure.scenes]
    for holder, outcomes in [*holders, ("the shortcut", [adventure.shortcut] if adventure.shortcut else [])]:
        for to in dict.fromkeys(one.to for one in outcomes if one.to and not adventure.find(one.to)):
            yield f'{holder} leads to an unknown scene "{to}"; {_guess(to, names)}add a scene of that name'
    if adventure.shortcut and not adventure.shortcut.to:
        yield 'the shortcut leads nowhere; add to = "a scene near the end"'
    for scene in adventure.scenes:
        yield from (f'scene "{scene.name}" {problem}' for problem in _misshapen(scene))


def _misshapen(scene: Scene) -> Iterator[str]:
    ways = [key for key in ("choices", "riddle", "fight", "to", "end") if getattr(scene, key)]
    if not ways:
        yield "is a dead end; give it choices, a riddle, a fight, a to, or end = true"
    elif len(ways) > 1 and ways != ["choices", "riddle"]:
        yield f"has both {ways[0]} and {ways[-1]}; keep one, and move the other to a scene of its own"
    elif ways == ["choices"] and not any(one.outcome.to or one.failure.to for one in scene.choices):
        yield 'is a dead end, since no choice leaves it; add to = "another scene" to one'
    exits = [*scene.to, *([scene.riddle.to] if scene.riddle else [])]
    if not all(one.to for one in (*exits, *([scene.fight.won, scene.fight.lost] if scene.fight else []))):
        yield 'has an outcome that is a dead end; add to = "another scene" to it'
    if scene.to and scene.to[-1].asks_about:
        yield 'is a dead end if no condition holds; end its "to" with a scene that has no if or unless'
    if not (scene.choices or scene.riddle) and (scene.shop or scene.search or scene.idea):
        yield "gives the party no time to shop, search or have an idea; give it choices"
    for choice in (choice for choice in scene.choices if choice.failed and not choice.check):
        yield f'has no roll by which "{choice.say}" could fail; add check = "agility", or another knack'
    offered = Counter((key_of(one.say), one.needs, one.unless) for one in scene.choices)
    for (say, _, _), count in offered.items():
        if count > 1:
            yield f'offers "{say}" twice; word each choice differently'


def _lost_ways(adventure: Adventure) -> Iterator[str]:
    try:
        paths = explore(adventure)
    except TooTangledError:
        yield (
            f"its scenes and flags make more than {MOST_POSITIONS:,} combinations, too many to check; "
            "put fewer conditions on choices"
        )
        return
    reached = {key for key, _ in paths.reached}
    if unreached := [scene.name for scene in adventure.scenes if scene.key not in reached]:
        one = len(unreached) == 1
        yield (
            f"{'scene' if one else 'scenes'} {_quoted(unreached)} {'is' if one else 'are'} unreachable; "
            f'add a choice with to = "{unreached[0]}" that can be taken, or remove {"it" if one else "them"}'
        )
    if not any(scene.end for scene in adventure.scenes):
        yield "no scene is an ending; add end = true to the last"
    yield from _traps(adventure, paths)


def _traps(adventure: Adventure, paths: Paths) -> Iterator[str]:
    stuck = {position[0] for position in paths.trapped if set(paths.reached[position]) <= {position}}
    stuck = {
        key for key in stuck if not any(key_of(one.to or "") == key for one in adventure[key].outcomes())
    }
    for scene in (scene for scene in adventure.scenes if scene.key in stuck):
        yield (
            f'scene "{scene.name}" is a dead end when its choices are used up or their conditions fail; '
            "add one that leaves and has no if, unless or once"
        )
    if paths.trapped and not stuck:
        # Scenes that only lead into the loop are peeled away, so that the loop itself is named.
        loop = set(paths.trapped)
        while (inner := {onward for one in loop for onward in paths.reached[one]}) != loop:
            loop = inner
        keys = {key for key, _ in loop}
        names = _quoted([scene.name for scene in adventure.scenes if scene.key in keys])
        yield f"there is a loop with no way out through {names}; add a choice that leads to an ending"


def lines_of(scene: Scene) -> Iterator[Line]:
    yield from (*scene.say, *scene.again)
    yield from (line for outcome in scene.outcomes() for line in outcome.say)


class _Names:
    def __init__(self, adventure: Adventure, games: Sequence[AnyGame]) -> None:
        self.adventure, self.games = adventure, games
        self.stats = sorted({name for game in games for name in stat_names(game)})
        self.flags = {key_of(name): name for name in adventure.earlier}
        for scene in adventure.scenes:
            effects: list[Effects] = [scene, *scene.outcomes(), adventure.shortcut or Outcome()]
            names = [scene.name, *(name for one in effects for name in (*one.remember, *one.treasure))]
            self.flags |= {key_of(name): name for name in (*names, *(ware.item for ware in scene.shop))}

    def unknown_in(self, scene: Scene) -> Iterator[str]:
        effects: list[Effects] = [scene, *scene.outcomes()]
        found = [
            *self._unknown(list(lines_of(scene)), effects, scene.gates),
            *self._items(ware.item for ware in scene.shop),
            *_misspelt_placeholders([scene.recap, scene.cliffhanger]),
        ]
        for monster in scene.fight.monsters if scene.fight else ():
            found += [f'monster "{monster.name}": {problem}' for problem in self._monster(monster)]
        yield from dict.fromkeys(found)

    def unknown_outside_scenes(self) -> Iterator[str]:
        for one in self.adventure.characters:
            yield from (f'character "{one.name}": {problem}' for problem in self._unknown(one.chat, [], []))
        if shortcut := self.adventure.shortcut:
            yield from (f"the shortcut: {problem}" for problem in self._unknown(shortcut.say, [shortcut], []))

    def _unknown(
        self, lines: Sequence[Line], effects: Sequence[Effects], gates: Sequence[Conditional]
    ) -> Iterator[str]:
        asked = [flag for one in (*lines, *gates) for flag in one.asks_about]
        for flag in (*asked, *(flag for one in effects for flag in one.forget)):
            if key_of(flag) not in self.flags:
                guess = _guess(flag, self.flags.values())
                yield f'unknown flag "{flag}"; {guess}add remember = "{flag}" where it happens'
        for who in (line.who for line in lines if line.who and not self.adventure.character(line.who)):
            guess = _guess(who, (one.name for one in self.adventure.characters))
            yield f'unknown character "{who}"; {guess}add [[characters]] with name = "{who}"'
        yield from self._items(item for one in effects for item in one.treasure)
        yield from _misspelt_placeholders([*(line.say for line in lines), *(one.deed for one in effects)])

    def _items(self, names: Iterable[str]) -> Iterator[str]:
        for name in names:
            if not (
                self.adventure.keepsake(name) or any(one.catalogue.items.find(name) for one in self.games)
            ):
                known = [item.name for game in self.games for item in game.catalogue.items]
                guess = _guess(name, [*self.adventure.keepsakes, *known])
                yield f'unknown item "{name}"; {guess}add keepsakes = ["{name}"] at the top of the file'

    def _monster(self, monster: Monster) -> Iterator[str]:
        extra = monster.model_extra or {}
        for key in (key for key in extra if key not in self.stats):
            yield f'unknown key "{key[:60]}"; {_guess(key, self.stats)}remove it'
        like = extra.get("like")
        if isinstance(like, str) and not any(game.catalogue.creatures.find(like) for game in self.games):
            known = [creature.name for game in self.games for creature in game.catalogue.creatures]
            yield f'unknown creature "{like[:60]}"; {_guess(like, known)}leave "like" out'
        for key in ("items", "treasure"):
            held = extra.get(key, [])
            yield from self._items(str(name)[:60] for name in (held if isinstance(held, list) else [held]))
        for game in self.games:
            try:
                game.make_fighter(entry_for(game, monster), "monsters")
            except ValidationError as error:
                problem = error.errors()[0]
                yield f"{problem['loc'][-1]} will not do in {game.title}: {problem['msg'].lower()}"
            except ContentError as error:
                yield str(error)


def _misspelt_placeholders(texts: Iterable[str]) -> Iterator[str]:
    """Other words in curly brackets are only words."""
    for word in (word for text in texts for word in re.findall(r"\{([^{}]{1,20})\}", text)):
        if word.strip().lower() not in PLACEHOLDERS and _guess(word, PLACEHOLDERS):
            yield f"unknown name {{{word}}}; write {{hero}} or {{heroes}}"
