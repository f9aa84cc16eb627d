"""One step of an adventure being told: a working copy of the journey, beside the rules' `Play`."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from combat.core.game import AnyGame
from combat.core.play import Play
from combat.core.table import MOST_ITEMS
from combat.shared.money import add_coins
from talebox.adventures import events
from talebox.adventures.engine.placing import place_monsters
from talebox.adventures.engine.standing import Standing, child_of
from talebox.adventures.journey import Journey, Visit
from talebox.adventures.model import (
    Adventure,
    Difficulty,
    Effects,
    Knack,
    Line,
    Outcome,
    Scene,
    flags_after,
    key_of,
)
from talebox.adventures.pacing import (
    FIGHT_MINUTES,
    minutes_to_play,
    minutes_to_say,
    minutes_to_the_end,
)
from talebox.adventures.paths import MOST_POSITIONS

HURRIED_PACE = 0.75
SHORTEST_LAST_ACT = 5
"""Minutes that are kept for it, since the children may not take its quickest way."""
MOST_DEEDS_KEPT = 60
MOST_DEEDS_AT_THE_END = 5
EASIER: dict[Difficulty, Difficulty] = {"hard": "normal", "normal": "easy", "easy": "easy"}


class Telling:
    def __init__(self, game: AnyGame, play: Play[Any, Any], adventure: Adventure, journey: Journey) -> None:
        self.game, self.play, self.adventure, self.journey = game, play, adventure, journey

    @property
    def standing(self) -> Standing:
        return Standing(self.adventure, self.journey, self.play.state)

    @property
    def scene(self) -> Scene:
        return self.adventure[self.journey.scene]

    @property
    def hero(self) -> str:
        return self.standing.hero.name

    def change(self, **fields: Any) -> None:
        self.journey = replace(self.journey, **fields)

    def note(self, **fields: Any) -> None:
        self.change(visit=replace(self.journey.visit, **fields))

    def remember(self, flag: str) -> None:
        self.change(flags=tuple(sorted({*self.journey.flags, flag})))

    def spend(self, minutes: float) -> None:
        if self.journey.minutes_left is not None:
            self.change(minutes_left=self.journey.minutes_left - minutes)

    def take_turn(self, actor: str | None) -> str:
        """The hero who was named, or else the one who was invited, has had their share."""
        is_hero = actor is not None and self.play[actor].side == "heroes"
        hero = self.play[actor if actor and is_hero else self.standing.chooser]
        others = (child for child in self.journey.choosers if child != child_of(hero))
        self.change(hero=hero.name, choosers=(*others, child_of(hero)))
        return hero.name

    def check(self, actor: str, knack: Knack | None, difficulty: Difficulty) -> bool:
        if self.journey.is_lucky:
            self.change(is_lucky=False)
            difficulty = EASIER[difficulty]
        return self.game.story_check(self.play, actor, knack, difficulty)

    def worded(self, text: str) -> str:
        return self.standing.worded(text)

    def say(self, lines: Iterable[Line]) -> None:
        for line in (line for line in lines if line.holds(self.journey.flags)):
            self.spend(minutes_to_say([line], self.journey.flags))
            character = self.adventure.character(line.who) if line.who else None
            if character is None:
                self.play.tell(events.Told(self.worded(line.say)))
                continue
            if not self._is_introduced(character.name, line.say):
                self.play.tell(events.SpeakerNamed(character.name))
            self.play.tell(
                events.Told(self.worded(line.say), character.name, character.voice, character.picture)
            )

    def _is_introduced(self, name: str, speech: str) -> bool:
        told = (event for event in reversed(self.play.events) if not isinstance(event, events.SceneEntered))
        last = next(told, None)
        if isinstance(last, events.Told) and (last.who == name or (not last.who and name in last.text)):
            return True
        return name in speech

    def gain(self, effects: Effects) -> None:
        self.change(flags=tuple(sorted(flags_after(effects, self.journey.flags))))
        self.record(self.worded(effects.deed))
        given = f"@{self.scene.key} gave {effects.coins} {key_of(' '.join(effects.treasure))}"
        if (effects.treasure or effects.coins) and given not in self.journey.flags:
            self.remember(given)
            add_coins(self.game, self.play, effects.coins)
            things = tuple(self.hand_over(name) for name in effects.treasure)
            self.play.tell(events.TreasureFound(self.hero, things, effects.coins))

    def record(self, deed: str) -> None:
        if deed and deed not in self.journey.deeds:
            self.change(deeds=(*self.journey.deeds, deed)[-MOST_DEEDS_KEPT:])

    def hand_over(self, name: str) -> str:
        """What this game has no rules for is only remembered."""
        self.remember(key_of(name))
        item, hero = self.game.catalogue.items.find(name), self.play[self.hero]
        if item is None or self.adventure.keepsake(name):
            return self.adventure.keepsake(name) or name
        if len(hero.items) < MOST_ITEMS:
            self.play.put(self.game.equipped(hero, (*hero.items, item.name)))
        return str(item.name)

    def follow(self, outcome: Outcome) -> None:
        """Tell the story on, as far as the next thing that the table is asked."""
        onward: Outcome | None = outcome
        for _ in range(MOST_POSITIONS):
            if onward is None:
                return
            self.say(onward.say)
            self.gain(onward)
            if onward.to is None:
                return
            scene = self.adventure[onward.to]
            onward = self.shortcut_past(scene) or self.enter(scene)

    def shortcut_past(self, scene: Scene) -> Outcome | None:
        """It is taken as late as it can be, so that the time that there is gets used."""
        shortcut, left = self.adventure.shortcut, self.journey.minutes_left
        if left is None or not (shortcut and shortcut.to) or key_of(shortcut.to) in self.journey.flags:
            return None
        ahead = minutes_to_the_end(self.adventure)
        by_shortcut = ahead.get(key_of(shortcut.to), 0.0)
        is_shorter = ahead.get(scene.key, 0.0) > by_shortcut + 1
        spare = left - max(by_shortcut * HURRIED_PACE, SHORTEST_LAST_ACT)
        return shortcut if is_shorter and spare < min(minutes_to_play(scene), FIGHT_MINUTES / 2) else None

    def enter(self, scene: Scene) -> Outcome | None:
        """The way on, if the scene goes straight on."""
        is_return = scene.key in self.journey.flags
        place = scene.place or self.journey.place
        picture = scene.picture or (self.journey.picture if place == self.journey.place else "")
        self.change(scene=scene.name, place=place, picture=picture, visit=Visit(is_return=is_return))
        self.play.tell(events.SceneEntered(scene.name, place, picture))
        self.say(scene.again if is_return and scene.again else scene.say)
        self.remember(scene.key)
        self.gain(scene)
        if (recap := self.worded(scene.recap)) and not is_return:
            self.change(recaps=(*self.journey.recaps, recap))
        if scene.rest and any(hero.wounds for hero in self.play.side("heroes")):
            self._rest()
        if scene.end:
            self._end()
        self.set_the_stage()
        return next((route for route in scene.to if route.holds(self.journey.flags)), None)

    def _rest(self) -> None:
        """By the game's rules, but without its ceremony, since the scene has its own words for it."""
        told = len(self.play.events)
        self.game.commands["rest"]().run(self.game, self.play)
        self.play.events[told:] = [events.StoryNotice("rested")]

    def set_the_stage(self) -> None:
        scene, left = self.scene, self.journey.minutes_left
        if scene.riddle and scene.riddle.ask:
            self.play.tell(events.Told(self.worded(scene.riddle.ask)))
        if scene.fight:
            is_hurried = left is not None and left < minutes_to_the_end(self.adventure).get(scene.key, 0.0)
            place_monsters(self.game, self.play, self.adventure, scene.fight, is_hurried=is_hurried)
            self.game.advance(self.play)

    def call_off_the_fight(self) -> None:
        """The monsters stay on the table, out of play, so that what is said of them can still name them."""
        if self.play.state.in_fight:
            self.game.tidy_up(self.play)
        for monster in self.play.standing("monsters"):
            self.play.change(monster.name, in_play=False)
        self.play.phase, self.play.last_target = "between", None

    def _end(self) -> None:
        journey, title = self.journey, self.adventure.name
        lore = {*journey.lore, *(flag for flag in journey.flags if not flag.startswith("@"))}
        finished = (*(name for name in journey.finished if name != title), title)
        self.change(ended=True, minutes_left=None, finished=finished, lore=tuple(sorted(lore)))
        self.play.tell(events.AdventureEnded(title, " ".join(self._a_deed_each())))

    def _a_deed_each(self) -> list[str]:
        deeds: list[str] = []
        for hero in self.standing.players[:MOST_DEEDS_AT_THE_END]:
            name = re.compile(rf"\b{re.escape(child_of(hero))}\b")
            deeds += [deed for deed in self.journey.deeds if name.search(deed) and deed not in deeds][-1:]
        return sorted(deeds, key=self.journey.deeds.index)
