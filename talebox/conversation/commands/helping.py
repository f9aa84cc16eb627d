"""Help for a child who has just missed, is scared or does not know what to do."""

from dataclasses import replace
from typing import Any

from combat.core.events import Event
from combat.core.play import Given, Play, Refuse
from combat.core.questions import Answer, WhoIsMeant, YesOrNo
from combat.core.references import ME
from combat.core.state import Order, State
from combat.shared.commands.care import MOST_BOOST
from talebox.conversation.command import AnyPlay, BoxCommand
from talebox.conversation.corrections import Help, play_again
from talebox.conversation.match import Match
from talebox.conversation.proposals import proposal
from talebox.conversation.sitting import Sitting
from talebox.notices import Notice
from talebox.reply import Reply
from talebox.store.records import Attempt

CONSOLATION = 2
"""For the next roll, when the one to roll again has gone by."""


class SecondChance(Event, name="second_chance"):
    target: str
    how: str


class Offered(YesOrNo, name="offered", kw_only=True):
    lapses = True
    words: str
    action: str
    actor: str | None = None
    target: str | None = None
    player: str | None = None


class Helping(BoxCommand):
    aims_at = "friend"
    for_grown_up = True


def _who_missed(match: Match, target: str | None) -> str | None:
    """The hero whose roll has just failed, if that is the one who is meant."""
    tries = (event for event in match.last_events if "hit" in event or "passed" in event)
    for event in tries:
        actor = match.state.find(event.get("actor"))
        if actor and actor.side == "heroes" and target in (None, actor.name):
            return None if event.get("hit", event.get("passed")) else actor.name
    return None


def _again(sitting: Sitting, order: Order, name: str, helped: Help) -> Reply:
    order = order.with_slot("target", name)
    return replace(play_again(sitting.match, order, helped, SecondChance(name, order.action)), order=order)


def _rolls(attempt: Attempt) -> tuple[Answer, ...]:
    return tuple(answer for answer in attempt.answers if isinstance(answer, tuple))


def _with_new_dice(state: State[Any, Any], attempt: Attempt) -> tuple[State[Any, Any], Attempt]:
    dice = replace(state.dice, rolled=state.dice.rolled + len(attempt.faces) + 1)
    slots = {slot: value for slot, value in attempt.order.slots.items() if slot != "roll"}
    again = replace(attempt, order=Order(attempt.order.action, slots), answers=_rolls(attempt)[:-1], faces=())
    return replace(state, dice=dice), again


def _with_same_dice(name: str, *, boost: int = 0, sure: bool = False) -> Help:
    def helped(state: State[Any, Any], attempt: Attempt) -> tuple[State[Any, Any], Attempt]:
        fighters = (
            replace(one, boost=one.boost + boost, sure=sure) if one.name == name else one
            for one in state.fighters
        )
        return replace(state, fighters=tuple(fighters)), replace(attempt, answers=_rolls(attempt))

    return helped


def _for_next_time(sitting: Sitting, order: Order) -> Reply:
    """A hero who is about to roll is helped with that roll."""
    match = sitting.match
    rolling = match.last_order.slots.get("actor") if match.question and match.last_order else None
    return match.slip_in(Order(order.action, {"target": rolling or ME, **order.slots}))


class Reroll(Helping):
    target: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        match = sitting.match
        actor = match.state.find(str(match.last_order.slots.get("actor"))) if match.last_order else None
        rolled = any("faces" in event for event in match.last_events)
        if actor and rolled and self.target in (None, actor.name):
            return _again(sitting, play.order, actor.name, _with_new_dice)
        order = Order("give_bonus", {**play.order.slots, "amount": CONSOLATION})
        return replace(
            sitting.tell(Notice("roll_gone_by")).followed_by(_for_next_time(sitting, order)), order=play.order
        )


class MakeItHit(Helping):
    target: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        if name := _who_missed(sitting.match, self.target):
            return _again(sitting, play.order, name, _with_same_dice(name, sure=True))
        return _for_next_time(sitting, play.order)


class GiveBonus(Helping):
    """It mends a miss that was only just made, if it is enough to. Otherwise it is for the next roll."""

    target: str | None = None
    amount: int = CONSOLATION

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        name = _who_missed(sitting.match, self.target)
        if name and self.amount <= MOST_BOOST and self._is_enough(sitting.match, name):
            return _again(sitting, play.order, name, _with_same_dice(name, boost=self.amount))
        return _for_next_time(sitting, play.order.with_slot("target", name) if name else play.order)

    def _is_enough(self, match: Match, name: str) -> bool:
        roll = next(event for event in match.last_events if event.get("actor") == name and "needed" in event)
        return bool(roll["needed"] and sum(roll["faces"]) + roll["bonus"] + self.amount >= roll["needed"])


class Scared(BoxCommand):
    """It cannot wait for an answer or a die."""

    aims_at = "foe"
    interrupts = True

    target: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        match = sitting.match
        match.drop_question()
        if match.preferences.level == "brave":
            gentler = replace(match.preferences, level="gentle")
            match.history.amend(replace(match.history.snapshot, preferences=gentler))
        return match.carry_out(play.order)


class Away(BoxCommand):
    """A child may leave with the die in her hand, and then her half-made move is taken back."""

    aims_at = "friend"

    target: str

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        match = sitting.match
        if match.question and match.last_order and match.last_order.slots.get("actor") == self.target:
            match.drop_question()
        return match.slip_in(play.order)


class Suggest(BoxCommand):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply | Order:
        match = sitting.match
        if match.is_mid_command:
            return sitting.tell(match.prompt())
        order = _sensible_move(match)
        actor = match.state.find(str(order.slots.get("actor")))
        target = order.slots.get("target")
        offer = Offered(
            words=proposal(match, order),
            action=order.action,
            actor=actor.name if actor else None,
            target=str(target) if target else None,
            player=actor.player if actor else None,
        )
        return order if play.ask(offer) == "yes" else sitting.tell(Notice("take_your_time"))


def _sensible_move(match: Match) -> Order:
    question, asked = match.question, match.last_order
    if isinstance(question, WhoIsMeant) and asked:
        return asked.with_slot(question.slot, question.likely[0])
    if not match.state.in_fight:
        return Order("start_fight")
    hero = match.game.whose_go(match.state)
    try:
        order = match.game.sensible_order(Play(match.state, Order("carry_on"), Given(unattended=True)))
    except Refuse:
        order = Order("skip")
    return order if "actor" in order.slots or not hero else Order("attack", {"actor": hero, "target": "@any"})


COMMANDS = {
    "reroll": Reroll,
    "make_it_hit": MakeItHit,
    "give_bonus": GiveBonus,
    "scared": Scared,
    "away": Away,
    "suggest": Suggest,
}
