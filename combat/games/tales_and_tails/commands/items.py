"""Using an item, which is an Action, and handing one over, which is a Quick Action."""

from combat.core.dice import parse_dice
from combat.core.events import Healed
from combat.core.refusals import AlreadyWell
from combat.games.tales_and_tails import refusals
from combat.games.tales_and_tails.commands.kindness import require_darkness
from combat.games.tales_and_tails.commands.turns import require_quick_action, use_quick_action
from combat.games.tales_and_tails.effects import add_condition, break_darkness, remove_conditions
from combat.games.tales_and_tails.rolls import Attempt, check
from combat.games.tales_and_tails.sheet import DIFFICULTIES, TalesPlay, is_active
from combat.games.tales_and_tails.table import Gear, Tales
from combat.shared import checks
from combat.shared.commands.items import GiveItem
from combat.shared.events import ConditionEnded, ItemUsed
from combat.shared.items import remove_item
from combat.shared.moves import Move, WithItem, pick_target, point_at
from combat.shared.rolls import roll_amount


class UseItem(WithItem, action="use_item"):
    """A magical item needs a Clever roll, and is kept if that fails."""

    def check(self, game: Tales, play: TalesPlay) -> None:
        checks.require_item(play, self.actor, self.item)
        item = game.catalogue.items[self.item]
        if item.is_for_foes:
            checks.require_fight(play)
            foes = play.foes_of(self.actor)
            target = self.target or next(iter(self._foes(play, item)), foes[0].name)
            (require_darkness if item.calms else game.require_target)(play, self.actor, target)
            return
        target = self.target or self.actor
        checks.require_friend(play, self.actor, target)
        if play[target].side == "monsters":
            checks.require_standing(play, target)
        if item.heals and not (item.cures or item.condition or play[target].wounds):
            play.object_to(AlreadyWell(target))
        if item.cures and not (item.heals or item.condition or play[target].sheet.conditions):
            play.object_to(refusals.NothingToCure(target))

    def perform(self, game: Tales, play: TalesPlay) -> None:
        item = game.catalogue.items[self.item]
        target = self.target or self.actor
        if item.is_for_foes:
            target = self.target or pick_target(play, self._foes(play, item), "item")
            point_at(play, self.actor, target)
        play.tell(ItemUsed(self.actor, self.item, target))
        attempt = Attempt(actor=self.actor, purpose="magic_item", stat="clever", dc=DIFFICULTIES["normal"])
        if item.magical and not check(play, game.rules, attempt):
            return
        if not item.reusable:
            remove_item(game, play, self.actor, self.item)
        self._take_effect(play, item, target)

    def _foes(self, play: TalesPlay, item: Gear) -> list[str]:
        foes = play.foes_of(self.actor)
        return [foe.name for foe in foes if (foe.sheet.darkness if item.calms else is_active(foe))]

    def _take_effect(self, play: TalesPlay, item: Gear, target: str) -> None:
        if item.heals:
            amount = max(
                0, min(roll_amount(play, parse_dice(item.heals), self.actor, "healing"), play[target].wounds)
            )
            play.change(target, health=play[target].health + amount)
            play.tell(Healed(target, amount, play[target].health))
        if item.cures:
            for condition in play[target].sheet.conditions:
                if condition != "inspired":
                    remove_conditions(play, target, condition)
                    play.tell(ConditionEnded(target, condition))
        if item.condition:
            add_condition(play, target, item.condition, by=self.actor)
        if item.calms:
            break_darkness(play, self.actor, target, item.calms)


class HandOver(Move, action="give_item"):
    aims_at = "friend"
    is_action = False

    item: str
    target: str

    def run(self, game: Tales, play: TalesPlay) -> None:
        (super().run if play.phase == "fighting" else self._give)(game, play)

    def check(self, game: Tales, play: TalesPlay) -> None:
        require_quick_action(play, self.actor)

    def perform(self, game: Tales, play: TalesPlay) -> None:
        use_quick_action(play)
        self._give(game, play)

    def _give(self, game: Tales, play: TalesPlay) -> None:
        GiveItem(self.actor, self.item, self.target).run(game, play)
