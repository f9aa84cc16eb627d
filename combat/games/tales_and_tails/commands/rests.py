"""Snack Breaks and Story Rests, and the fights that must come after one."""

from typing import Any

from combat.core.command import Command
from combat.core.dice import D6
from combat.core.events import Rested
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.effects import change_progress, set_specks
from combat.games.tales_and_tails.sheet import TalesPlay
from combat.games.tales_and_tails.stats import sits_out
from combat.games.tales_and_tails.table import Tales
from combat.shared import abilities, checks
from combat.shared.commands.fights import ReturnToFight, StartFight
from combat.shared.commands.new_fights import MakeFight

MOST_SNACK_BREAKS = 2


class SnackBreak(Command, action="snack_break"):
    def run(self, game: Tales, play: TalesPlay) -> None:
        checks.require_peace(play)
        if play.record.snack_breaks >= MOST_SNACK_BREAKS:
            play.object_to(refusals.NoSnacksLeft())
        play.change_record(snack_breaks=play.record.snack_breaks + 1)
        play.tell(events.SnackBreakTaken(max(0, MOST_SNACK_BREAKS - play.record.snack_breaks)))
        for hero in play.side("heroes"):
            if hero.wounds:
                amount = min(sum(play.roll(D6, hero.name, "snack")), hero.wounds)
                play.change(hero.name, health=hero.health + amount)
                play.tell(events.Snacked(hero.name, amount, hero.health + amount))
            if (specks := hero.sheet.progress.specks) and game.rules.rests_clear_specks:
                play.tell(events.SpeckRemoved(hero.name, specks - 1))
                set_specks(play, game.rules, hero.name, specks - 1)


class StoryRest(Command, action="rest"):
    """Where rests leave Specks alone, a Story Rest still brings back whoever is sitting out."""

    def run(self, game: Tales, play: TalesPlay) -> None:
        checks.require_peace(play)
        play.change_record(snack_breaks=0)
        most_specks = 0 if game.rules.rests_clear_specks else game.rules.specks_to_sit_out - 1
        for hero in play.side("heroes"):
            change_progress(
                play, hero.name, spells_cast=0, specks=min(hero.sheet.progress.specks, most_specks)
            )
            play.change(hero.name, health=hero.max_health, in_play=True)
        abilities.refresh(play)
        play.tell(Rested())


class LongRest(StoryRest, action="story_rest"):
    pass


def _require_a_hero(game: Tales, play: TalesPlay) -> None:
    heroes = play.side("heroes")
    if all(sits_out(game.rules, hero) for hero in heroes):
        play.object_to(refusals.PartyNeedsRest())
        for hero in heroes:
            set_specks(play, game.rules, hero.name, game.rules.specks_to_sit_out - 1)


class StartIfRested(StartFight, action="start_fight"):
    def run(self, game: Any, play: TalesPlay) -> None:
        _require_a_hero(game, play)
        super().run(game, play)


class ReturnIfRested(ReturnToFight, action="return_to_fight"):
    def run(self, game: Any, play: TalesPlay) -> None:
        _require_a_hero(game, play)
        super().run(game, play)


class MakeIfRested(MakeFight, action="make_fight"):
    def run(self, game: Any, play: TalesPlay) -> None:
        _require_a_hero(game, play)
        super().run(game, play)
