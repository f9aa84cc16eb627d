"""Asking which of two readings was meant, or whether the only one was."""

from combat.core.engine import Paused, settle
from combat.core.questions import PLACES, Question, WhoIsMeant
from combat.core.references import called
from combat.core.refusals import CalledOff
from combat.core.state import Order
from intents.actions import AT_A_FOE
from talebox.conversation.command import AnyPlay, BoxCommand
from talebox.conversation.match import Match
from talebox.conversation.proposals import proposal
from talebox.conversation.sitting import Sitting
from talebox.notices import DidYouMean, WhichOne, WhichThing

CLARIFY = "clarify"
SAID_IN_WHO = AT_A_FOE | {"use_power", "hero_move", "heal_friend", "help_friend"}


class Clarify(BoxCommand):
    readings: tuple[Order, ...]
    then: tuple[Order, ...]

    def run(self, sitting: Sitting, play: AnyPlay) -> Order:
        match, play.order = sitting.match, self.readings[0]
        if slot := _only_difference(self.readings):
            names = tuple(str(order.slots[slot]) for order in self.readings)
            is_fighter = all(called(match.state, name) for name in names)
            if is_fighter or slot == "item":
                spoken = tuple(_as_spoken(match, name) for name in names) if is_fighter else names
                answer = play.ask(WhichOne(names=spoken) if is_fighter else WhichThing(names=names))
                return play.order.with_slot(slot, names[PLACES[answer]] if answer in PLACES else answer)
        outcome = settle(match.game, match.state, play.order)
        if isinstance(outcome, Paused) and _says_the_move(outcome.question) and not self.then:
            return play.order
        # The names in the question are the ones that "yes" acts on.
        settled = outcome.order
        play.order = Order(settled.action, {**play.order.slots, **settled.slots})
        if play.ask(DidYouMean(words=proposal(match, play.order, *self.then))) == "no":
            play.refuse(CalledOff())
        return play.order


def _says_the_move(question: Question) -> bool:
    """ "Who does Amber attack?" is check enough. "The Knight or the Ranger?" is not."""
    return isinstance(question, WhoIsMeant) and question.slot == "target" and question.action in SAID_IN_WHO


def _as_spoken(match: Match, name: str) -> str:
    """A group is said with "the", as its only member would be."""
    is_group = match.state.find(name) is None and called(match.state, name)[0].takes_the
    return f"the {name}" if is_group else name


def _only_difference(orders: tuple[Order, ...]) -> str | None:
    if (
        len(orders) < 2
        or orders[0].action != orders[1].action
        or orders[0].slots.keys() != orders[1].slots.keys()
    ):
        return None
    differing = [slot for slot, value in orders[0].slots.items() if orders[1].slots[slot] != value]
    return differing[0] if len(differing) == 1 else None
