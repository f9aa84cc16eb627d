"""Potions and other belongings."""

from combat.core.names import name_key
from combat.core.refusals import NoFight
from combat.games.chima import events, refusals
from combat.games.chima.commands.flight import TakeOff
from combat.games.chima.effects import begin_effect
from combat.games.chima.rolls import roll_amount
from combat.games.chima.sheet import ChimaFighter, ChimaPlay
from combat.games.chima.stats import as_dice
from combat.games.chima.table import ChimaGame, ChimaItem
from combat.shared import checks
from combat.shared.items import remove_item
from combat.shared.moves import WithItem


def _would_help(item: ChimaItem, target: ChimaFighter) -> bool:
    new_effect = item.effect and name_key(item.effect) not in target.sheet.effects
    return bool((item.heals and target.wounds) or item.speed > target.sheet.haste or new_effect)


class UseItem(WithItem, action="use_item"):
    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        item = game.catalogue.items[self.item]
        if item.flight and not item.used_up:
            checks.require_item(play, self.actor, self.item)
            TakeOff(self.actor).run(game, play)
        else:
            super().run(game, play)

    def check(self, game: ChimaGame, play: ChimaPlay) -> None:
        item, target = game.catalogue.items[self.item], play[self.target or self.actor]
        if play.phase == "between" and target.side == "monsters":
            play.refuse(NoFight(escaped=False))
        checks.require_item(play, self.actor, self.item)
        checks.require_friend(play, self.actor, target.name)
        if item.used_up and not _would_help(item, target):
            play.object_to(refusals.WouldBeWasted(target.name, self.item))
        if not item.used_up and item.gear.model_fields_set:
            play.refuse(refusals.WorksByItself(self.item))

    def perform(self, game: ChimaGame, play: ChimaPlay) -> None:
        item, target = game.catalogue.items[self.item], play[self.target or self.actor]
        play.tell(events.BelongingUsed(self.actor, self.item, target.name))
        if item.heals:
            amount = roll_amount(play, as_dice(item.heals), self.actor, "healing")
            game.set_health(play, target.name, min(target.max_health, target.health + amount))
        if item.speed:
            play.change_sheet(target.name, haste=max(item.speed, target.sheet.haste))
            play.tell(events.Hastened(target.name, item.speed))
        if item.effect:
            begin_effect(play, target.name, name_key(item.effect))
        if item.used_up:
            remove_item(game, play, self.actor, self.item)
