"""Adventures for tests: the smallest whole one, and a party that plays the engine with no words."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from bench.adventures import table_text
from combat.core.engine import Done
from combat.core.play import Given
from combat.core.state import Order
from talebox.adventures.engine import steering, steps
from talebox.adventures.engine.standing import Standing
from talebox.adventures.journey import Journey, Source
from talebox.tables import table_from_text

CAKE = """\
name = "The Missing Cake"

[[scenes]]
name = "kitchen"
say = "The birthday cake is gone! Crumbs lead to the cellar, and paw prints to the garden."
choices = [
    { say = "follow the crumbs to the cellar", to = "cellar" },
    { say = "follow the paw prints to the garden", to = "garden" },
]

[[scenes]]
name = "cellar"
say = "A door with a face asks: what has keys, but opens no locks?"
riddle = { answers = ["piano"], hint = "It makes music.", to = "party" }

[[scenes]]
name = "garden"
say = "Two goblins are licking the icing!"
fight = { monsters = [{ name = "Goblin", count = 2 }], won = "party", lost = "kitchen" }

[[scenes]]
name = "party"
say = "The cake is back, and everybody gets a slice."
end = true
"""
CRUMBS, PAW_PRINTS = "follow the crumbs to the cellar", "follow the paw prints to the garden"
PAGE = Path(__file__).parents[2] / "docs" / "writing-adventures.md"
DOCS_CAKE = re.search(r"```toml\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1]


def written(folder, text=CAKE, name="cake.toml"):
    path = folder / name
    path.write_text(text, encoding="utf-8")
    return path


@cache
def table_of(rules, heroes):
    return table_from_text(table_text(rules, heroes), Path("table.toml"))


class Party:
    """Each step gives a new party, so that a test can try every way on from one place."""

    def __init__(self, game, standing, events=()):
        self.game, self.standing, self.events = game, standing, events

    @classmethod
    def setting_out(cls, table, adventure, *, seed=0, **journey):
        standing = Standing(adventure, Journey(**journey), table.first_state(seed))
        part = steering.beginning(Source(name=adventure.name))
        return cls(table.game, standing)._after(
            steps.tell(table.game, standing, Order("begin"), Given(), part)
        )

    def do(self, action, faces=(), **slots):
        given = Given(loaded=faces, unattended=True)
        return self._after(steps.apply(self.game, self.standing, Order(action, slots), given))

    def _after(self, step):
        outcome, journey = step
        assert isinstance(outcome, Done), outcome
        return Party(self.game, replace(self.standing, journey=journey, state=outcome.state), outcome.events)
