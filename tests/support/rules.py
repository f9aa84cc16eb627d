"""Playing a game through the engine alone, with no words."""

from pathlib import Path

from combat.core.engine import Done, Paused, apply
from combat.core.play import Given
from combat.core.state import Order
from talebox.tables import starter_table, table_from_text


class Fight:
    """`Fight("chima", toml).do("attack", actor="Rogo", target="Wolf", dice=[3, 4])`."""

    def __init__(self, rules, toml=None, seed=1):
        self.loaded = table_from_text(toml, Path("table.toml"), rules) if toml else starter_table(rules)
        self.game = self.loaded.game
        self.state = self.loaded.first_state(seed)
        self.outcome = None

    def __getitem__(self, name):
        return self.state.find(name)

    def do(self, action, *, dice=(), answers=(), allowed=False, unattended=False, **slots):
        """Give an order. `dice` are the box's next faces; `answers` are values, or tuples for real dice."""
        given = Given(answers=tuple(answers), loaded=tuple(dice), allowed=allowed, unattended=unattended)
        self.outcome = apply(self.game, self.state, Order(action, slots), given)
        if isinstance(self.outcome, Done):
            self.state = self.outcome.state
        return self.outcome

    def told(self, kind):
        """The last order's events of one class."""
        assert isinstance(self.outcome, Done | Paused), self.outcome
        return [event for event in self.outcome.events if isinstance(event, kind)]
