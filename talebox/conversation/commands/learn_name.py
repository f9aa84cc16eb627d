""" "Learn my name": keeping the spellings that the recogniser comes up with as a player says it."""

from dataclasses import replace

from combat.core.references import called
from combat.core.state import Order
from talebox.conversation.command import AnyPlay, BoxCommand
from talebox.conversation.sitting import Sitting
from talebox.notices import SayName, WhoseName
from talebox.reply import Reply

TIMES_SAID = 3


class LearnName(BoxCommand):
    """The invited hero's, unless another is named. A hero who has a player goes by the player's name."""

    aims_at = "friend"

    target: str | None = None

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        # It brings numpy with it, which typed play otherwise starts without.
        from intents.parse.names_heard import spellings_worth_keeping

        match = sitting.match
        if match.is_mid_command:
            return sitting.decline("answer_first", match.prompt())
        heroes = match.state.side("heroes")
        said = self.target or match.game.whose_go(match.state) or (heroes[0].name if len(heroes) == 1 else "")
        while not (said and (named := called(match.state, said))):
            said = play.ask(WhoseName())
        fighter = named[0]
        name = fighter.player or fighter.group
        heard = [play.ask(SayName(name=name, said=times)) for times in range(TIMES_SAID)]
        others = [other for other in match.state.fighters if other.group != fighter.group]
        taken = [form for other in others for form in (other.group, other.player, *other.sounds_like) if form]
        spellings = ",".join(spellings_worth_keeping(name, heard, taken))
        reply = match.carry_out(Order("add_spellings", {"target": fighter.name, "spellings": spellings}))
        return replace(reply, order=play.order.with_slot("target", fighter.name))


COMMANDS = {"learn_name": LearnName}
