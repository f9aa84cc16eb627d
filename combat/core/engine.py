"""The one way in: an order and a state give a new state and events, a question, or a refusal."""

from dataclasses import dataclass
from typing import Any

from combat.core.binding import bind
from combat.core.command import Command
from combat.core.events import Event
from combat.core.game import AnyGame
from combat.core.play import Given, Pause, Play, Refuse
from combat.core.questions import Question
from combat.core.references import ALL, all_meant
from combat.core.refusals import NoFight, NotInThisGame, Refusal
from combat.core.state import Order, Side, State


@dataclass(frozen=True)
class Done:
    order: Order
    """The order with exact names, as far as they were settled."""
    state: State[Any, Any]
    events: tuple[Event, ...]
    box_faces: tuple[int, ...]


@dataclass(frozen=True)
class Paused:
    """`state` shows the events so far. It is for display: the answer is applied to the original state."""

    order: Order
    state: State[Any, Any]
    events: tuple[Event, ...]
    box_faces: tuple[int, ...]
    question: Question


@dataclass(frozen=True)
class Refused:
    order: Order
    refusal: Refusal
    allowable: bool


Outcome = Done | Paused | Refused


def command_for(game: AnyGame, action: str) -> type[Command] | None:
    return game.commands.get(action)


def apply(game: AnyGame, state: State[Any, Any], order: Order, given: Given | None = None) -> Outcome:
    return _attempt(game, Play(state, order, given or Given()), carry_out=True)


def settle(game: AnyGame, state: State[Any, Any], order: Order) -> Outcome:
    """Work out whom an order means, without asking whether the rules allow it."""
    return _attempt(game, Play(state, order, Given()), carry_out=False)


def _attempt(game: AnyGame, play: Play[Any, Any], *, carry_out: bool) -> Outcome:
    try:
        kind = command_for(game, play.order.action) or play.refuse(NotInThisGame(play.order.action))
        if kind.for_all and str(play.order.slots.get("target")).startswith(ALL):
            if carry_out:
                _run_for_each(game, play, kind, kind.for_all)
        else:
            command = bind(game, play, kind)
            if carry_out:
                command.run(game, play)
        if carry_out and not kind.is_query:
            game.advance(play)
    except Pause as pause:
        return Paused(play.order, play.state, tuple(play.events), tuple(play.box_faces), pause.question)
    except Refuse as refuse:
        return Refused(play.order, refuse.refusal, refuse.allowable)
    return Done(play.order, play.state, tuple(play.events), tuple(play.box_faces))


def _run_for_each(game: AnyGame, play: Play[Any, Any], kind: type[Command], side: Side) -> None:
    """It is refused only if it is refused for them all."""
    order, refused = play.order, []
    targets = all_meant(play.state, str(order.slots["target"]), side)
    for target in targets:
        play.order = order.with_slot("target", target.name)
        try:
            bind(game, play, kind).run(game, play)
        except Refuse as refuse:
            refused.append(refuse)
    play.order = order
    if not targets:
        play.refuse(NoFight(escaped=play.phase == "escaped"))
    if len(refused) == len(targets):
        raise refused[0]
