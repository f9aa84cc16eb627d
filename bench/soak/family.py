"""A family that never tires: the next thing that it would say, in any of the games."""

import random

from combat.core.state import Fighter, other_side
from talebox.conversation.session import Session

ASIDES = ("who is left", "whose turn is it", "undo", "roll a die", "heal {hero} by two")
ASIDE_SHARE = 0.15
MOST_MONSTERS = 7


class Family:
    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)
        self._last_attacked_in: object = None

    def next_command(self, session: Session) -> str:
        state, chance = session.match.state, self._chance
        if session.is_paused:
            return "wake up"
        if question := session.question:
            return chance.choice(question.offered or ("yes", "no", "never mind"))
        if state.phase == "between":
            return chance.choice(("start a new fight", "we sleep for the night"))
        actor = state.find(session.match.game.whose_go(state)) or state.side("heroes")[0]
        foes = state.standing(other_side(actor.side))
        if not foes or chance.random() < ASIDE_SHARE:
            return chance.choice(ASIDES).format(hero=_called(chance.choice(state.side("heroes"))))
        foe = state.find(session.suggestion()[1]) or foes[0]
        was_no_use, self._last_attacked_in = state == self._last_attacked_in, state
        if was_no_use or not foe.health:
            return chance.choice((f"{_called(foe)} runs away", "start a new fight"))
        return f"{_called(actor)} attacks {_called(foe)}"

    def next_roster_change(self, session: Session) -> str:
        """It brings in a creature that is not at the table, if there is room for one."""
        state = session.match.state
        if len(monsters := state.standing("monsters")) >= MOST_MONSTERS:
            return f"{_called(self._chance.choice(monsters))} runs away"
        present = {fighter.kind for fighter in state.fighters}
        kinds = [one.name for one in session.match.game.catalogue.creatures if one.side == "monsters"]
        return f"add a {self._chance.choice([kind for kind in kinds if kind not in present] or kinds)}"


def _called(fighter: Fighter[object]) -> str:
    return f"the {fighter.group}" if fighter.takes_the else fighter.group
