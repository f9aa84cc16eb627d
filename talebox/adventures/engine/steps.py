"""The one way in. An order is an adventure's own move, or the game's, after which the story may go on."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from combat.core import engine, refusals
from combat.core.binding import bind
from combat.core.engine import Done, Outcome, Paused, Refused
from combat.core.events import FightEnded, Inventory
from combat.core.game import AnyGame
from combat.core.play import Given, Pause, Play, Refuse
from combat.core.state import Order
from talebox.adventures import events
from talebox.adventures.engine import exploring, fighting, prompts, riddles, steering
from talebox.adventures.engine.move import Move
from talebox.adventures.engine.standing import Standing
from talebox.adventures.engine.telling import Telling
from talebox.adventures.journey import Journey
from talebox.adventures.pacing import ASKING_MINUTES

MOVES: dict[str, tuple[type[Move], ...]] = {
    "choose": (exploring.Choose,),
    "search": (exploring.Search,),
    "talk_to": (exploring.TalkTo,),
    "try_something": (exploring.TryIdea,),
    "skip": (exploring.Pass,),
    "buy": (exploring.Buy,),
    "shop": (prompts.Browse,),
    "guess": (riddles.Guess,),
    "give_up": (riddles.GiveUp, prompts.Help),
    "hint": (riddles.Hint, exploring.Suggest, prompts.Help),
    "tip": (riddles.Hint, exploring.Suggest),
    "suggest": (riddles.Hint, exploring.Suggest),
    "win_over": (fighting.WinOver,),
    "where_are_we": (prompts.WhereAreWe,),
    "what_next": (prompts.WhatNext,),
    "help": (prompts.Help,),
    "whose_turn": (prompts.WhoseTurn,),
    "recap": (prompts.Recap,),
    "time_left": (steering.TimeLeft,),
    "leave_adventure": (steering.PutAside,),
}
"""By action. The first that applies is taken."""

TOLD_BETWEEN_STORIES = frozenset({"coins_found", "money_shared", "spark_earned", "trophy_won", "can_grow"})
"""A win earns these as ever, but a story that is moving on does not stop to count them."""
KINDNESSES = frozenset({"break_darkness", "charm"})
"""Where the game has no use for a hug, the story has."""


def move_for(standing: Standing, action: str) -> type[Move] | None:
    return next((move for move in MOVES.get(action, ()) if move.applies(standing)), None)


def apply(game: AnyGame, standing: Standing, order: Order, given: Given) -> tuple[Outcome, Journey]:
    if move := move_for(standing, order.action):
        return _make_move(game, standing, move, order, given)
    outcome = engine.apply(game, standing.state, order, given)
    if isinstance(outcome, Done):
        return _after_the_game(game, standing, outcome)
    if isinstance(outcome, Refused) and standing.fight and order.action in KINDNESSES:
        kindness = Order("win_over", {**order.slots, "way": "kindness"})
        return _make_move(game, standing, fighting.WinOver, kindness, given)
    if (
        isinstance(outcome, Refused)
        and standing.is_choosing
        and isinstance(outcome.refusal, refusals.NoFight)
    ):
        return replace(outcome, refusal=events.NotInTheStory("no_fight")), standing.journey
    return outcome, standing.journey


def tell(
    game: AnyGame, standing: Standing, order: Order, given: Given, part: Callable[[Telling], None]
) -> tuple[Outcome, Journey]:
    play = Play(standing.state, order, given)
    telling = Telling(game, play, standing.adventure, standing.journey)
    try:
        part(telling)
    except Pause as pause:
        paused = Paused(play.order, play.state, tuple(play.events), tuple(play.box_faces), pause.question)
        return paused, standing.journey
    except Refuse as refuse:
        return Refused(play.order, refuse.refusal, refuse.allowable), standing.journey
    return Done(play.order, play.state, tuple(play.events), tuple(play.box_faces)), telling.journey


def _make_move(
    game: AnyGame, standing: Standing, move: type[Move], order: Order, given: Given
) -> tuple[Outcome, Journey]:
    def part(telling: Telling) -> None:
        play = telling.play
        if not (standing.is_fighting or move.is_query):
            play.seat(play.side("heroes"))
        bind(game, play, move).run(telling)
        _carry_on(telling, standing)

    slots = {"ware" if slot == "item" else slot: said for slot, said in order.slots.items()}
    if str(slots.get("actor", "")).startswith("@"):
        del slots["actor"]
    outcome, journey = tell(game, standing, Order(order.action, slots), given, part)
    return outcome, standing.journey if move.is_query else journey


def _after_the_game(game: AnyGame, standing: Standing, done: Done) -> tuple[Outcome, Journey]:
    command = engine.command_for(game, done.order.action)
    if command and command.is_query:
        lists_bags = standing.keepsakes and any(isinstance(event, Inventory) for event in done.events)
        extra = (events.KeepsakesHeld(standing.keepsakes),) if lists_bags else ()
        return replace(done, events=(*done.events, *extra)), standing.journey
    if standing.journey.ended:
        return done, replace(standing.journey, is_aside=done.state.phase in ("ready", "fighting"))

    def part(telling: Telling) -> None:
        telling.play.events += done.events
        actor = done.state.find(str(done.order.slots.get("actor")))
        if standing.is_fighting and actor and actor.side == "heroes":
            telling.change(hero=actor.name)
        _carry_on(telling, standing)

    after, journey = tell(game, replace(standing, state=done.state), done.order, Given(unattended=True), part)
    assert isinstance(after, Done)
    return replace(after, box_faces=done.box_faces + after.box_faces), journey


def _carry_on(telling: Telling, before: Standing) -> None:
    """After any move: see to a fight that it has ended, and show what a new scene holds."""
    play: Play[Any, Any] = telling.play
    telling.spend(ASKING_MINUTES)
    stayed = not any(isinstance(event, events.SceneEntered) for event in play.events)
    if stayed and before.is_fighting and not telling.journey.is_aside:
        results = [event.result for event in play.events if isinstance(event, FightEnded)]
        is_over = not telling.standing.is_fighting
        if before.fight and (is_over or play.state != before.state):
            fighting.after_a_go(telling, (results or ["won"])[-1] if is_over else None, play.order.action)
        elif is_over:
            telling.call_off_the_fight()
    if any(isinstance(event, events.SceneEntered) for event in play.events):
        play.events[:] = [event for event in play.events if event.event_name not in TOLD_BETWEEN_STORIES]
        prompts.show_what_is_here(telling)
