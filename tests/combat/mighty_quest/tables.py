"""Small Mighty Quest tables. The grown-up plays the monsters unless a test says otherwise."""

import json

from combat.core.engine import Paused, Refused
from tests.support.rules import Fight


def _inline(entry):
    entry = {"name": entry} if isinstance(entry, str) else entry
    return "{ " + ", ".join(f"{key} = {json.dumps(value)}" for key, value in entry.items()) + " }"


def table_text(heroes, monsters, **keys):
    keys = {"monster_turns": "leader", "heroes": heroes, "monsters": monsters, **keys}
    lines = []
    for key, value in keys.items():
        if isinstance(value, list):
            lines.append(f"{key} = [{', '.join(map(_inline, value))}]")
        else:
            lines.append(f"{key} = {_inline(value) if isinstance(value, dict) else json.dumps(value)}")
    return "\n".join(lines)


def one(name, *items, **keys):
    return {"name": name, **({"items": items} if items else {}), **keys}


DUMMY = one("Dummy", armour=5, hearts=50)


class Quest(Fight):
    def __init__(self, heroes, monsters, seed=1, **keys):
        super().__init__("mighty-quest", table_text(heroes, monsters, **keys), seed)

    def attack(self, actor, target, *dice, **keys):
        return self.do("attack", actor=actor, target=target, dice=dice, **keys)

    def use(self, actor, item, **keys):
        return self.do("use_item", actor=actor, item=item, **keys)

    def give(self, actor, item, target, **keys):
        return self.do("give_item", actor=actor, item=item, target=target, **keys)

    def leave_with(self, name, hearts):
        self.do("set_health", target=name, amount=hearts)

    def pass_until(self, side):
        """End turns until a new one of `side` begins."""
        self.do("end_turn")
        if self.turn != side:
            self.do("end_turn")
        assert self.turn == side

    @property
    def turn(self):
        return self.state.record.turn

    @property
    def invited(self):
        return self.game.whose_go(self.state)

    @property
    def refusal(self):
        assert isinstance(self.outcome, Refused), self.outcome
        return self.outcome.refusal

    @property
    def question(self):
        assert isinstance(self.outcome, Paused), self.outcome
        return self.outcome.question

    def the(self, kind):
        (event,) = self.told(kind)
        return event
