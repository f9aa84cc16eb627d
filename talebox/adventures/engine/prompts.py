"""What the table is asked, and the answers to "where are we?" and its like. None of it changes anything."""

from collections.abc import Sequence

from num2words import num2words

from combat.core.events import Event
from combat.core.game import AnyGame
from combat.shared.events import CanGrow
from combat.shared.money import coins_of
from combat.shared.rewards import wins_to_next_growth
from combat.shared.taking_part import party
from talebox.adventures import events
from talebox.adventures.engine.move import Query
from talebox.adventures.engine.standing import Standing
from talebox.adventures.engine.telling import Telling
from talebox.adventures.model import WAYS, Choice, Fight
from talebox.narration.wording import joined, with_article

RECAPS_TOLD = 2


def prompt(game: AnyGame, standing: Standing, *, is_nudge: bool = False) -> Event:
    if not standing.is_choosing:
        return game.prompt(standing.state)
    offered = standing.offered
    if standing.scene.riddle:
        return events.GuessInvited(standing.chooser, _either(offered), is_nudge)
    return events.ChoicesOffered(standing.chooser, _either(offered), len(offered), is_nudge)


def _either(choices: Sequence[Choice]) -> str:
    *others, last = [choice.say.rstrip(".!?") for choice in choices] or [""]
    return f"{', '.join(others)}, or {last}" if others else last


def ways_offered(fight: Fight, *, in_full: bool) -> events.WaysOffered:
    approaches = map(fight.approach, WAYS if in_full else WAYS[:2])
    return events.WaysOffered(", ".join(f"or {one.idea}" for one in approaches if one and one.idea))


def show_what_is_here(telling: Telling, *, in_full: bool = False) -> None:
    standing = telling.standing
    if standing.fight:
        telling.play.tell(ways_offered(standing.fight, in_full=in_full))
    if standing.journey.ended:
        ready = [
            one.name for one in party(standing.state) if wins_to_next_growth(one) <= 0 and not one.by_box
        ]
        telling.play.events += [CanGrow(tuple(ready))] if ready else []
    if standing.wares:
        tags = [f"{with_article(ware.item)} for {num2words(ware.price)}" for ware in standing.wares]
        telling.play.tell(events.WaresShown(joined(tags), coins_of(telling.game, standing.state)))


def retell(telling: Telling) -> None:
    scene = telling.scene
    telling.say(scene.again if telling.journey.visit.is_return and scene.again else scene.say)
    if scene.riddle and scene.riddle.ask:
        telling.play.tell(events.Told(telling.worded(scene.riddle.ask)))
    show_what_is_here(telling)


def story_so_far(standing: Standing) -> events.AdventureResumed:
    """How it began, what happened last, and the latest thing that a child did."""
    journey = standing.journey
    before = [one for one in journey.recaps if one != standing.scene.recap]
    recaps = before if len(before) <= RECAPS_TOLD else [before[0], *before[1 - RECAPS_TOLD :]]
    return events.AdventureResumed(standing.adventure.name, " ".join([*recaps, *journey.deeds[-1:]]))


def cliffhanger(standing: Standing) -> events.Cliffhanger:
    return events.Cliffhanger(standing.worded(standing.scene.cliffhanger))


class WhereAreWe(Query):
    def run(self, telling: Telling) -> None:
        telling.play.tell(events.Whereabouts(telling.adventure.name, telling.journey.place))
        retell(telling)


class WhatNext(Query):
    def run(self, telling: Telling) -> None:
        riddle = telling.scene.riddle
        if riddle and riddle.ask:
            telling.play.tell(events.Told(telling.worded(riddle.ask)))
        elif riddle:
            retell(telling)
        show_what_is_here(telling, in_full=True)


class Help(WhatNext):
    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return standing.is_choosing or standing.fight is not None

    def run(self, telling: Telling) -> None:
        standing = telling.standing
        about = "fight_help" if standing.fight else "riddle_help" if standing.scene.riddle else "scene_help"
        telling.play.tell(events.StoryNotice(about))
        super().run(telling)


class WhoseTurn(Query):
    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return standing.is_choosing

    def run(self, telling: Telling) -> None:
        """The prompt says it all."""


class Browse(WhatNext):
    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return bool(standing.wares)


class Recap(Query):
    def run(self, telling: Telling) -> None:
        telling.play.tell(story_so_far(telling.standing))
        retell(telling)
