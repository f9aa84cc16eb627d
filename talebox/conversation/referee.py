"""The rules in force for a party: its game's, and those of the adventure that it is in."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from combat.core import engine
from combat.core.events import Event
from combat.core.play import Given
from combat.core.state import Order
from talebox.adventures.engine import prompts, steering, steps
from talebox.adventures.engine.move import Move
from talebox.adventures.engine.standing import Standing
from talebox.adventures.events import SequelOffered
from talebox.adventures.generator.baking import bake
from talebox.adventures.generator.recipes import Recipe
from talebox.adventures.journey import Journey, Source
from talebox.adventures.library import Book, find_adventure, next_on_shelf
from talebox.adventures.model import Adventure, key_of
from talebox.errors import UserError
from talebox.store.household import PartyField
from talebox.store.records import Snapshot
from talebox.tables import LoadedTable

JOURNEY = PartyField("journey", Journey)
RECIPES = TypeAdapter(Recipe)
BEGIN, TAKE_UP = "start_adventure", "resume_adventure"


def journey_of(snapshot: Snapshot[Any]) -> Journey:
    journey = JOURNEY.of(snapshot) or Journey()
    if journey.sitting == snapshot.sitting:
        return journey
    return replace(journey, minutes_left=None, sitting=snapshot.sitting)


class Referee:
    def __init__(self, loaded: LoadedTable) -> None:
        self.game, self.rules = loaded.game, loaded.rules
        self._adventures: dict[Source, Adventure | None] = {}
        """A file is read once in a sitting, so that a parent can edit it while it is being played."""
        self._chosen: dict[str, Source] = {}
        self._bedtime: float | None = None
        """By the clock, for a family that is slower than the engine's count supposes."""

    def order_to_begin(self, book: Book) -> Order:
        self._adventures[book.source], self._chosen[book.source.name] = book.adventure, book.source
        return Order(BEGIN, {"adventure": book.source.name})

    def adventure(self, source: Source) -> Adventure | None:
        """None if its file has gone, or is no longer sound. The party's place is kept for when it is back."""
        if source not in self._adventures:
            try:
                self._adventures[source] = (
                    bake(RECIPES.validate_json(source.recipe), self.game)
                    if source.recipe
                    else find_adventure(
                        Path(source.path) if source.path else source.name, self.game
                    ).adventure
                )
            except UserError:
                self._adventures[source] = None
        return self._adventures[source]

    def standing(self, snapshot: Snapshot[Any], *, even_aside: bool = False) -> Standing | None:
        """In an adventure that is under way or has just ended."""
        journey = journey_of(snapshot)
        is_shown = journey.source and (even_aside or not journey.is_aside)
        adventure = self.adventure(journey.source) if journey.source and is_shown else None
        return Standing.nearest(adventure, journey, snapshot.state) if adventure else None

    def move_for(self, snapshot: Snapshot[Any], action: str) -> type[Move] | None:
        standing = self.standing(snapshot) if action in steps.MOVES else None
        return steps.move_for(standing, action) if standing else None

    def prompt(self, snapshot: Snapshot[Any]) -> Event:
        standing = self.standing(snapshot)
        if standing and standing.journey.ended and not standing.is_fighting:
            sequel = next_on_shelf(self.rules, standing.journey.finished)
            is_sequel = sequel and key_of(sequel.cover.follows or "") == key_of(standing.adventure.name)
            return SequelOffered(sequel.cover.name if sequel and is_sequel else "")
        return prompts.prompt(self.game, standing) if standing else self.game.prompt(snapshot.state)

    def _by_the_clock(self, standing: Standing) -> Standing:
        counted = standing.journey.minutes_left
        if counted is None or self._bedtime is None:
            return standing
        left = min(counted, round((self._bedtime - time.monotonic()) / 60 + 0.5))
        return replace(standing, journey=replace(standing.journey, minutes_left=left))

    def apply(
        self, snapshot: Snapshot[Any], order: Order, given: Given
    ) -> tuple[engine.Outcome, Snapshot[Any]]:
        """The outcome, and the snapshot that follows from it."""
        standing, journey = self.standing(snapshot, even_aside=order.action == TAKE_UP), None
        source = self._chosen.get(str(order.slots.get("adventure"))) if order.action == BEGIN else None
        if source and (adventure := self.adventure(source)):
            standing = Standing(adventure, journey_of(snapshot), snapshot.state)
            outcome, journey = steps.tell(self.game, standing, order, given, steering.beginning(source))
        elif standing and order.action == TAKE_UP:
            outcome, journey = steps.tell(self.game, standing, order, given, steering.take_up)
        elif standing:
            outcome, journey = steps.apply(self.game, self._by_the_clock(standing), order, given)
            if order.action == "time_left" and journey.minutes_left is not None:
                self._bedtime = time.monotonic() + journey.minutes_left * 60
        else:
            outcome = engine.apply(self.game, snapshot.state, order, given)
        if isinstance(outcome, engine.Refused):
            return outcome, snapshot
        after = replace(snapshot, state=outcome.state)
        return outcome, after if journey is None or journey == journey_of(snapshot) else JOURNEY.set(
            after, journey
        )
