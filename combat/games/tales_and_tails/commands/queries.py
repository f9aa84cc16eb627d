"""Questions about sheets and turns. They change nothing."""

from typing import Literal

from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.rewards import coins
from combat.games.tales_and_tails.sheet import STYLE_STATS, Character, StatName, TalesPlay, is_active
from combat.games.tales_and_tails.table import Tales
from combat.shared import checks
from combat.shared.commands.queries import Query

Part = Literal[
    "level",
    "spark",
    "hope",
    "specks",
    "money",
    "spells",
    "abilities",
    "darkness",
    "weakness",
    "attack",
    "dodge",
    "mettle",
]
ABOUT_CREATURES = ("darkness", "weakness")


class ReadSheet(Query, action="read_sheet"):
    """With nobody named, everybody whom the part is about."""

    part: Part | StatName
    target: str | None = None

    def run(self, game: Tales, play: TalesPlay) -> None:
        if self.target:
            fighters = [play[self.target]]
        elif self.part in ABOUT_CREATURES:
            checks.require_fight(play)
            fighters = play.standing("monsters")
        else:
            fighters = play.side("heroes")
        for fighter in fighters:
            play.tell(self._reading(game, fighter))

    def _reading(self, game: Tales, fighter: Character) -> events.SheetRead | events.MoneyHeld:
        sheet, progress = fighter.sheet, fighter.sheet.progress
        if self.part == "money":
            return events.MoneyHeld(*coins(progress.drops), fighter.name)
        stat = sheet.stats[STYLE_STATS[sheet.build.style]]
        numbers: dict[str, int] = {
            **vars(sheet.stats),
            "level": progress.level,
            "spark": progress.spark,
            "hope": progress.hope,
            "specks": progress.specks,
            "spells": max(0, game.rules.spells - progress.spells_cast),
            "abilities": len(progress.abilities),
            "darkness": sheet.darkness,
            "weakness": len(sheet.build.weaknesses),
            "attack": stat if sheet.build.attack is None else sheet.build.attack,
            "dodge": sheet.dodge,
            "mettle": sheet.build.mettle,
        }
        return events.SheetRead(
            fighter.name, self.part, numbers[self.part], progress.abilities, sheet.build.weaknesses
        )


class TellTurnOrder(Query, action="turn_order"):
    def run(self, game: Tales, play: TalesPlay) -> None:
        checks.require_fight(play)
        names = [name for name in play.record.order if name in play and is_active(play[name])]
        for place, name in enumerate(names, start=1):
            play.tell(events.PlaceInOrder(name, place))
        if not names:
            play.tell(events.OrderUnsettled())
