"""Beginning an adventure, putting it aside, and fitting it into the time that is left."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from combat.shared import checks
from talebox.adventures import events
from talebox.adventures.engine.fighting import give_way_to_bedtime
from talebox.adventures.engine.move import Move
from talebox.adventures.engine.prompts import retell, show_what_is_here, story_so_far
from talebox.adventures.engine.standing import Standing
from talebox.adventures.engine.telling import Telling
from talebox.adventures.journey import Journey, Source
from talebox.adventures.model import Outcome, key_of

MOST_MINUTES = 600
MOST_BOOKMARKS = 12


def beginning(source: Source) -> Callable[[Telling], None]:
    return partial(_begin, source=source)


def _begin(telling: Telling, source: Source) -> None:
    old, adventure = telling.journey, telling.adventure
    left = [replace(old, bookmarks=())] if old.source and not old.ended else []
    marks = {one.source: one for one in (*old.bookmarks, *left)}
    mark, first = marks.pop(source, None), adventure.scenes[0].name
    if mark and all(key_of(scene.name) != key_of(mark.scene) for scene in adventure.scenes):
        mark = None
    remembered = tuple(flag for flag in map(key_of, adventure.earlier) if flag in old.lore)
    telling.journey = replace(
        mark or Journey(source=source, scene=first, flags=remembered),
        choosers=old.choosers,
        minutes_left=old.minutes_left,
        sitting=old.sitting,
        finished=old.finished,
        lore=old.lore,
        bookmarks=tuple(marks.values())[-MOST_BOOKMARKS:],
    )
    if mark:
        take_up(telling)
        return
    _clear_the_table(telling)
    telling.play.tell(events.AdventureBegan(adventure.name))
    telling.follow(Outcome(to=first))
    show_what_is_here(telling)


def take_up(telling: Telling) -> None:
    """Back to an adventure that was put aside. A fight in it starts afresh."""
    telling.change(is_aside=False)
    _clear_the_table(telling)
    telling.play.tell(story_so_far(telling.standing))
    retell(telling)
    if telling.scene.fight:
        telling.set_the_stage()
        show_what_is_here(telling)


def _clear_the_table(telling: Telling) -> None:
    telling.call_off_the_fight()
    telling.play.seat(telling.play.side("heroes"))
    telling.play.encounter = None


class PutAside(Move):
    def run(self, telling: Telling) -> None:
        _clear_the_table(telling)
        telling.change(is_aside=True)
        telling.play.tell(events.StoryNotice("put_aside"))


class TimeLeft(Move):
    amount: int = 5

    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return standing.is_choosing or standing.fight is not None

    def run(self, telling: Telling) -> None:
        checks.require_between(telling.play, self.amount, 0, MOST_MINUTES)
        telling.change(minutes_left=float(self.amount))
        telling.play.tell(events.TimeNoted(self.amount))
        give_way_to_bedtime(telling)
