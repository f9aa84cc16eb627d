"""All that the children's view is told. A secret cannot reach it, because there is no field to hold one."""

from dataclasses import dataclass
from typing import Any

from combat.core import events
from combat.core.dice import parse_dice
from combat.core.state import Fighter, Phase, Side
from talebox.conversation.match import Match
from talebox.reply import Reply
from talebox.screen.portraits import portrait_of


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
    portrait: str
    conditions: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Roll:
    number: int
    """Counts up, so that the same face twice running is still a new roll."""
    by: str | None
    faces: tuple[int, ...]
    sides: int
    bonus: int
    result: str | None
    """hit, miss, passed or failed."""


@dataclass(frozen=True, kw_only=True)
class Board:
    game: str
    title: str
    encounter: str | None
    phase: Phase
    whose_go: str | None
    fighters: tuple[Card, ...]
    roll: Roll | None
    caption: str
    won: bool


def board_of(match: Match, reply: Reply | None, before: Board | None) -> Board:
    """The table as it stands. The die and the caption stay until a reply brings new ones."""
    state, game = match.state, match.loaded.rules
    happened = reply.events if reply else ()
    starts_afresh = any(isinstance(event, events.FightSet) for event in happened)
    is_undone = reply and reply.order and reply.order.action == "undo" and reply.outcome == "done"
    kept = before if before and before.game == game and not (starts_afresh or is_undone) else None
    last_roll = kept.roll if kept else None
    just_won = events.FightEnded("won") in happened
    present = state.side("heroes") if state.phase == "between" else state.fighters
    return Board(
        game=game,
        title=match.game.title,
        encounter=None if state.phase == "between" else state.encounter,
        phase=state.phase,
        whose_go=match.game.whose_go(state),
        fighters=tuple(_card(match, fighter) for fighter in present),
        roll=(reply and _roll_in(reply, match.game.die_sides, last_roll.number + 1 if last_roll else 1))
        or last_roll,
        caption=(reply.said if reply else "") or (before.caption if before else ""),
        won=state.phase == "between" and (just_won or (kept is not None and kept.won)),
    )


def _card(match: Match, fighter: Fighter[Any]) -> Card:
    conditions = match.game.conditions(match.state, fighter) if fighter.in_play else ()
    return Card(
        name=fighter.name,
        side=fighter.side,
        health=fighter.health,
        max_health=fighter.max_health,
        in_play=fighter.in_play,
        row=fighter.row,
        boss=fighter.boss,
        player=fighter.player,
        portrait=portrait_of(fighter.group, fighter.kind, fighter.side),
        conditions=tuple(condition.replace("_", " ") for condition in conditions),
    )


def _roll_in(reply: Reply, sides: int, number: int) -> Roll | None:
    """Of a reply's rolls, the table's own outrank the box's, and an attack outranks what follows from it."""
    latest: dict[tuple[bool, bool], Roll] = {}
    by_the_box = False
    for event in reply.events:
        by: str | None
        match event:
            case events.BoxTurnBegan() | events.BoxTurnEnded():
                by_the_box = isinstance(event, events.BoxTurnBegan)
                continue
            case events.Attacked() if event.faces:
                by, result = event.actor, "hit" if event.hit else "miss"
            case events.Checked() if event.faces:
                by, result = event.actor, "passed" if event.passed else "failed"
            case events.DiceRolled() if reply.order:
                by, result = None, ""
                sides = parse_dice(str(reply.order.slots.get("dice", "1d6"))).sides
            case _:
                continue
        latest[not by_the_box, isinstance(event, events.Attacked)] = Roll(
            number=number, by=by, faces=event.faces, sides=sides, bonus=event.bonus, result=result or None
        )
    return latest[max(latest)] if latest else None
