"""Using and trading items. Neither costs an action."""

from combat.core.references import Reference
from combat.games.mighty_quest import effects, events, refusals
from combat.games.mighty_quest.table import Gear, Quest, QuestPlay
from combat.shared import checks
from combat.shared.commands import items
from combat.shared.items import hand_over, remove_item
from combat.shared.moves import WithItem


class UseItem(WithItem, action="use_item"):
    def run(self, game: Quest, play: QuestPlay) -> None:
        self.perform(game, play)

    def perform(self, game: Quest, play: QuestPlay) -> None:
        gear = game.catalogue.items[self.item]
        checks.require_item(play, self.actor, self.item)
        if not play[self.actor].in_play:
            play.object_to(refusals.NeedsAFriend(self.actor, self.item))
        _require_steady_hands(play, self.actor)
        if gear.banishes:
            self._shine(game, play, gear)
        elif not gear.consumable:
            play.refuse(refusals.AlwaysAtWork(self.item))
        elif gear.thrown:
            self._throw(game, play, gear)
        else:
            target = self.target or self.actor
            checks.require_friend(play, self.actor, target)
            _require_some_good(game, play, gear, target)
            effects.consume(game, play, self.actor, gear, target)

    def _throw(self, game: Quest, play: QuestPlay, gear: Gear) -> None:
        checks.require_fight(play)
        target = self.target or Reference(game, play, "target", "foe").settle(None)
        play.order = play.order.with_slot("target", target)
        checks.require_foe(play, self.actor, target)
        play.last_target = target
        effects.consume(game, play, self.actor, gear, target)

    def _shine(self, game: Quest, play: QuestPlay, gear: Gear) -> None:
        play.tell(events.LightShone(self.actor, gear.name))
        if gear.consumable:
            remove_item(game, play, self.actor, gear.name)
        if play.in_fight:
            for foe in play.foes_of(self.actor):
                if foe.sheet.powers.ethereal and self.target in (None, foe.name):
                    effects.banish(play, foe.name, self.actor)


def _require_steady_hands(play: QuestPlay, name: str) -> None:
    if play[name].sheet.stun:
        play.object_to(refusals.HandsAreStunned(name))


def _require_some_good(game: Quest, play: QuestPlay, gear: Gear, name: str) -> None:
    """An item that would be wasted is kept."""
    target = play[name]
    if not gear.heal:
        checks.require_in_play(play, name)
    only_cures = gear.cures_venom and not (gear.heal or gear.boosts)
    if (gear.needs_venom or only_cures) and not target.sheet.venom:
        play.object_to(refusals.NoVenom(name, gear.name))
    does_more = gear.boosts or (gear.cures_venom and target.sheet.venom)
    if gear.heal and not (does_more and target.in_play):
        game.require_healable(play, name)


class GiveItem(items.GiveItem, action="give_item"):
    """A consumable that is given to somebody who could not hold it is used on them instead."""

    def run(self, game: Quest, play: QuestPlay) -> None:
        gear, giver, taker = game.catalogue.items[self.item], play[self.actor], play[self.target]
        checks.require_item(play, self.actor, self.item)
        checks.require_friend(play, self.actor, self.target)
        helps = gear.consumable and not gear.thrown and giver.side == taker.side
        if helps and (taker.companion or (gear.heal and not taker.in_play)):
            UseItem(self.actor, self.item, self.target).run(game, play)
            return
        _require_steady_hands(play, self.actor)
        _require_steady_hands(play, self.target)
        if taker.companion:
            play.object_to(refusals.CarriesNothing(self.target))
        if play.phase == "fighting" and not game.rules.trade_in_fights:
            play.object_to(refusals.NoTradingNow())
        if self.item in giver.items and not effects.can_spare(giver, gear):
            play.object_to(refusals.NeedsThatHeart(self.actor, self.item))
        hand_over(game, play, self.actor, self.item, self.target)
