"""The leader steps in: three ways out of a fight that is going badly (MQ-20), and tokens by decree."""

from dataclasses import replace
from typing import Literal

from combat.core.refusals import NoFight
from combat.core.roster import bring_in
from combat.games.mighty_quest import effects, events, refusals, tactics
from combat.games.mighty_quest.table import Quest, QuestPlay
from combat.shared import checks
from combat.shared.commands.grown_up import GrownUpCommand
from combat.shared.events import ConditionEnded
from combat.shared.items import add_item, carried, remove_item


class RescueWithHealer(GrownUpCommand, action="rescue_with_healer"):
    """The party's healer, or failing that the game's, heals everybody and stays."""

    def run(self, game: Quest, play: QuestPlay) -> None:
        healer = self._healer(game, play)
        amount = game.rules.rescue_hearts
        hurt = [
            hero
            for hero in play.side("heroes")
            if (hero.wounds or not hero.in_play) and hero.sheet.summoner is None
        ]
        for hero in hurt:
            play.put(replace(hero, health=min(hero.health + amount, hero.max_health), in_play=True))
        play.tell(events.HealerArrived(healer, tuple(hero.name for hero in hurt), amount))

    @staticmethod
    def _healer(game: Quest, play: QuestPlay) -> str:
        for hero in play.side("heroes"):
            if hero.sheet.powers.minor_heal:
                return hero.name
        healers = (kind for kind in game.catalogue.creatures if kind.minor_heal and kind.side == "heroes")
        kind = next(healers, None) or play.refuse(refusals.NoSuchRescue())
        return bring_in(game, play, kind.model_copy(update={"count": 1}), "heroes")[0]


class RescueWithRing(GrownUpCommand, action="rescue_with_ring"):
    """A friend's ring if one can be spared, and otherwise a new one."""

    aims_at = "friend"

    target: str | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        target = self.target or tactics.weakest_hero(play).name
        spare = (
            (hero.name, gear)
            for hero in play.side("heroes")
            for gear in carried(game.catalogue, hero.items)
            if gear.hearts and hero.name != target and effects.can_spare(hero, gear)
        )
        new = ((None, gear) for gear in game.catalogue.items if gear.hearts)
        giver, ring = next(spare, None) or next(new, None) or play.refuse(refusals.NoSuchRescue())
        if giver:
            remove_item(game, play, giver, ring.name)
        play.tell(events.RingArrived(target, ring.name, giver))
        add_item(game, play, target, ring.name)


class CallMonstersAway(GrownUpCommand, action="call_monsters_away"):
    """It also turns a fight that has just been lost or fled into a win."""

    def run(self, game: Quest, play: QuestPlay) -> None:
        if play.phase == "between":
            play.refuse(NoFight(escaped=False))
        play.tell(events.CalledAway(tuple(monster.name for monster in play.standing("monsters"))))
        game.end_fight(play, "won")


class AddTokens(GrownUpCommand, action="add_tokens"):
    target: str
    token: Literal["stun", "venom"]
    amount: int = 1

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_fight(play)
        checks.require_standing(play, self.target)
        checks.require_between(play, self.amount, 1, effects.MOST_TOKENS)
        if self.token == "stun":
            play.tell(events.Stunned(self.target, effects.add_stun(play, self.target, self.amount)))
        else:
            effects.envenom(play, [self.target], self.amount)


class ClearTokens(GrownUpCommand, action="clear_tokens"):
    target: str
    token: Literal["stun", "venom"]

    def run(self, game: Quest, play: QuestPlay) -> None:
        if self.token == "stun":
            play.change_sheet(self.target, stun=0)
        else:
            play.change_sheet(self.target, venom=0, fresh_venom=0)
        play.tell(ConditionEnded(self.target, "stunned" if self.token == "stun" else "poisoned"))
