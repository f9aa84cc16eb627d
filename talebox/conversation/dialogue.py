"""The box's own questions, which no rule is behind: each is a generator that yields them in turn."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from combat.core.engine import settle
from combat.core.questions import PLACES, Question
from combat.core.references import called
from combat.core.state import Order
from intents.meaning import Decision, Intent
from talebox.notices import DidYouMean, Notice, WhichOne, WhichThing
from talebox.reply import Reply, command_of, order_of

if TYPE_CHECKING:
    from talebox.conversation.session import Session

Talk = Generator[Question, str, Reply]


@dataclass
class Dialogue:
    talk: Talk
    order: Order
    question: Question | None = None
    is_patient: bool = False
    """It outlasts a silence and stray commands, as setting up a party must."""


def clarify(session: "Session", decision: Decision) -> Talk:
    """Ask which of two readings was meant, or whether the only one was."""
    orders = [order_of(intent) for intent in decision.intents]
    match = session.match
    if slot := _only_difference(orders):
        names = tuple(str(order.slots[slot]) for order in orders)
        is_fighter = all(called(match.state, name) for name in names)
        if is_fighter or slot == "item":
            spoken = tuple(_as_spoken(session, name) for name in names) if is_fighter else names
            answer = yield WhichOne(names=spoken) if is_fighter else WhichThing(names=names)
            chosen = names[PLACES[answer]] if answer in PLACES else answer
            return session.obey(replace(decision, intents=(_with(decision, slot, chosen),)))
    settled = command_of(settle(match.game, match.state, orders[0]).order) or {}
    actor, target = (str(settled[slot]) if slot in settled else None for slot in ("actor", "target"))
    words = _words_for(decision)
    if (yield DidYouMean(words=words, action=orders[0].action, actor=actor, target=target)) == "yes":
        return session.obey(decision)
    return match.reply("done", Notice("cancelled"), *filter(None, [match.question]))


def _with(decision: Decision, slot: str, value: str) -> Intent:
    intent = decision.intents[0]
    return replace(intent, slots={**intent.slots, slot: value})


def _as_spoken(session: "Session", name: str) -> str:
    """A group is said with "the", as its only member would be."""
    is_group = session.match.state.find(name) is None and called(session.match.state, name)[0].takes_the
    return f"the {name}" if is_group else name


def _words_for(decision: Decision) -> str:
    """The sentence of the grammar that was nearly heard, rather than the noise that it was heard as."""
    sentence = decision.readings[0][0] if decision.readings else decision.heard
    return sentence.strip(" .,!?")


def _only_difference(orders: list[Order]) -> str | None:
    if (
        len(orders) < 2
        or orders[0].action != orders[1].action
        or orders[0].slots.keys() != orders[1].slots.keys()
    ):
        return None
    differing = [slot for slot, value in orders[0].slots.items() if orders[1].slots[slot] != value]
    return differing[0] if len(differing) == 1 else None
