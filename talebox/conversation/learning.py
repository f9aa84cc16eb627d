""" "Learn my name": keeping the spellings that the recogniser comes up with as a player says it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from combat.core.references import called
from combat.core.state import Order
from talebox.conversation.dialogue import Talk
from talebox.notices import Declined, SayName, WhoseName

if TYPE_CHECKING:
    from talebox.conversation.session import Session

TIMES_SAID = 3


def learn_name(session: "Session", order: Order) -> Talk:
    """The invited hero's, unless another is named. A hero who has a player goes by the player's name."""
    # It brings numpy with it, which typed play otherwise starts without.
    from intents.parse.names_heard import spellings_worth_keeping

    match = session.match
    if match.is_mid_command:
        return match.reply("refused", Declined("answer_first"), match.prompt())
    heroes = match.state.side("heroes")
    said = (
        order.slots.get("target")
        or match.game.whose_go(match.state)
        or (heroes[0].name if len(heroes) == 1 else "")
    )
    while not (named := called(match.state, str(said))) or not said:
        said = yield WhoseName()
    fighter = named[0]
    name = fighter.player or fighter.group
    heard = []
    for times in range(TIMES_SAID):
        heard.append((yield SayName(name=name, said=times)))
    others = [other for other in match.state.fighters if other.group != fighter.group]
    taken = [form for other in others for form in (other.group, other.player, *other.sounds_like) if form]
    spellings = ",".join(spellings_worth_keeping(name, heard, taken))
    reply = match.carry_out(Order("add_spellings", {"target": fighter.name, "spellings": spellings}))
    return replace(reply, order=order.with_slot("target", fighter.name))
