"""The table as it stands at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from combat.core.questions import RollWanted
from combat.core.state import Fighter, Phase, Side
from talebox.conversation.session import Session
from talebox.screen.picture.portraits import Portrait, creature_portrait, portraits_of
from talebox.screen.picture.tale import Tale, adventure_in, tale_of
from talebox.store.inventions import INVENTIONS

INVENTIONS_SHOWN = 4


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str
    side: Side
    health: int
    max_health: int
    in_play: bool
    row: int
    boss: bool
    player: str | None
    portrait: Portrait
    conditions: tuple[str, ...]
    counters: Mapping[str, int]
    """Tokens that everybody may see, such as Darkness."""


@dataclass(frozen=True)
class Invented:
    name: str
    portrait: Portrait | None
    """None for an item."""


@dataclass(frozen=True, kw_only=True)
class Board:
    step: str
    """Changes whenever the game or its open question does. A tap names the one that it was made at."""
    game: str
    title: str
    encounter: str | None
    phase: Phase
    ending: str | None
    """How the last fight ended, until the next one is set: won, escaped or lost."""
    whose_go: str | None
    fighters: tuple[Card, ...]
    """With the last fight's monsters, between fights."""
    adventure: Tale | None
    inventions: tuple[Invented, ...]
    """The latest that the family has made up."""

    @property
    def present(self) -> tuple[Card, ...]:
        return tuple(card for card in self.fighters if card.side == "heroes" or self.phase != "between")


def board_of(session: Session, step: str) -> Board:
    match = session.match
    state, game = match.state, match.game
    # A move that waits for an answer was played from before any face that has been chosen since.
    faces = {one.name: one.face for one in match.history.snapshot.state.fighters}
    wearing = [replace(one, face=faces.get(one.name, one.face)) for one in state.fighters]

    def card(fighter: Fighter[Any], portrait: Portrait) -> Card:
        conditions = (*game.conditions(state, fighter), *(["away"] if fighter.away else []))
        return Card(
            name=fighter.name,
            side=fighter.side,
            health=fighter.health,
            max_health=fighter.max_health,
            in_play=fighter.in_play,
            row=fighter.row,
            boss=fighter.boss,
            player=fighter.player,
            portrait=portrait,
            conditions=tuple(dict.fromkeys(one.replace("_", " ") for one in conditions)),
            counters=game.counters(state, fighter),
        )

    adventure = adventure_in(session)
    inventions = list(match.history.household[INVENTIONS].values())[-INVENTIONS_SHOWN:]
    return Board(
        step=step,
        game=match.loaded.rules,
        title=game.title,
        encounter=None if state.phase == "between" else state.encounter,
        phase=state.phase,
        ending=state.result,
        whose_go=_asked(session) or game.whose_go(state) or (adventure.chooser if adventure else None),
        adventure=tale_of(adventure) if adventure else None,
        inventions=tuple(
            Invented(one.name, None if one.kind == "item" else creature_portrait(one.name, one.looks))
            for one in inventions
        ),
        fighters=tuple(map(card, state.fighters, portraits_of(wearing))),
    )


def _asked(session: Session) -> str | None:
    """Whoever must roll or answer comes before whoever was invited."""
    question, state = session.question, session.match.state
    asked = state.find(question.by if isinstance(question, RollWanted) else getattr(question, "actor", None))
    return asked.name if asked else None
