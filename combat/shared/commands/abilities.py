"""A hero's special ability. It takes the go, needs no roll to hit, and comes back when the fight ends."""

from typing import Any

from combat.core.catalogue import Catalogue
from combat.core.command import Aim
from combat.core.names import name_key
from combat.core.play import Play
from combat.core.state import Fighter, Order
from combat.core.table import Ability
from combat.shared import checks, events, refusals
from combat.shared.abilities import abilities_of, is_ready, worth_using
from combat.shared.commands.queries import Query
from combat.shared.first_aid import heal_from_the_bag
from combat.shared.frame import AnyFrame
from combat.shared.moves import NO_FIGHT, Move, point_at
from combat.shared.rolls import roll_amount


class UsePower(Move, action="use_power"):
    """With none named, the one that suits the moment. The box picks any targets beyond the first."""

    free_in = NO_FIGHT

    power: str | None = None
    target: str | None = None

    @classmethod
    def aim(cls, catalogue: Catalogue[Any, Any], order: Order) -> Aim:
        ability = catalogue.abilities.find(str(order.slots.get("power")))
        return "friend" if ability and ability.is_for_friends else "foe"

    def ability(self, game: AnyFrame, play: Play[Any, Any]) -> Ability:
        hero = play[self.actor]
        own = sorted(abilities_of(game, hero), key=lambda ability: not is_ready(hero, ability))
        if self.power is None and self.target:
            own.sort(key=lambda one: one.is_for_friends != (play[self.target or ""].side == hero.side))
        elif self.power is None and (best := worth_using(game, play, hero)):
            return best
        for ability in own:
            if self.power is None or _is_called(ability, self.power):
                return ability
        owners = (
            one
            for one in play.side(hero.side)
            if any(_is_called(its, self.power or "") for its in abilities_of(game, one))
        )
        names = tuple(ability.name for ability in own)
        return play.refuse(refusals.NoSuchPower(self.actor, names, next((one.name for one in owners), None)))

    def check(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        ability = self.ability(game, play)
        if "heal" not in ability.effects:
            checks.require_fight(play)
        if not is_ready(play[self.actor], ability):
            play.object_to(refusals.PowerIsSpent(self.actor, ability.name))
        if self.target and ability.is_for_friends:
            checks.require_friend(play, self.actor, self.target)
        elif self.target:
            checks.require_foe(play, self.actor, self.target)
        first = next((one.name for one in self._targets(game, play, ability)), None)
        if first is None or self.target not in (None, first):
            play.object_to(refusals.PowerCannotReach(self.actor, ability.name, first))
        elif "heal" in ability.effects:
            game.require_healable(play, first)

    def perform(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        ability = self.ability(game, play)
        play.change(self.actor, abilities_used=(*play[self.actor].abilities_used, ability.name))
        play.tell(events.PowerUsed(self.actor, ability.name, ability.about))
        targets = self._targets(game, play, ability)
        for target in targets:
            has_darkness = "calm" in game.stunt_effects(target)
            for effect in ability.effects if has_darkness else _calming_once(ability.effects):
                self._take_effect(game, play, play[target.name], effect)
        if "inspire" in ability.effects:
            game.inspire(
                play, *(target.name for target in targets if play[target.name].in_play or len(targets) == 1)
            )

    def _targets(self, game: AnyFrame, play: Play[Any, Any], ability: Ability) -> list[Fighter[Any]]:
        if ability.is_for_friends:
            friends = [one for one in play.side(play[self.actor].side) if not one.away]
            line = sorted(friends, key=lambda one: (one.health / one.max_health, one.name == self.actor))
        else:
            foes, state = play.foes_of(self.actor), play.state
            if "wound" in ability.effects and not play.given.allowed:
                foes = [foe for foe in foes if game.can_reach(state, play[self.actor], foe)]
            line = sorted(foes, key=lambda foe: (not foe.health, foe.name != play.last_target, foe.row))
        return sorted(line, key=lambda one: one.name != self.target)[: ability.targets]

    def _take_effect(self, game: AnyFrame, play: Play[Any, Any], target: Fighter[Any], effect: str) -> None:
        if effect == "heal":
            if target.wounds:
                amount = roll_amount(play, game.healing, self.actor, "healing")
                game.set_health(play, target.name, min(target.health + amount, target.max_health))
        elif target.in_play and effect != "inspire":
            point_at(play, self.actor, target.name)
            game.affect_somehow(play, self.actor, target.name, effect)


class HealFriend(UsePower, action="heal_friend"):
    """Whichever of the hero's abilities heals."""

    @classmethod
    def aim(cls, catalogue: Catalogue[Any, Any], order: Order) -> Aim:
        return "friend"

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        has_magic = healing_ability(game, play[self.actor])
        if has_magic or not heal_from_the_bag(game, play, self.actor, self.target):
            super().run(game, play)

    def ability(self, game: AnyFrame, play: Play[Any, Any]) -> Ability:
        if ability := healing_ability(game, play[self.actor]):
            return ability
        healers = (one.name for one in play.standing(play[self.actor].side) if healing_ability(game, one))
        return play.refuse(refusals.NoHealingPower(self.actor, next(healers, None)))


class ListPowers(Query, action="list_powers"):
    aims_at = "friend"

    target: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        heroes = [play[self.target]] if self.target else play.side("heroes")
        for hero in heroes:
            for ability in abilities_of(game, hero):
                play.tell(
                    events.PowerTold(hero.name, ability.name, ability.effects[0], is_ready(hero, ability))
                )
        if not play.events:
            play.refuse(refusals.NoSuchPower(heroes[0].name, (), None))


def healing_ability(game: AnyFrame, hero: Fighter[Any]) -> Ability | None:
    healing = [ability for ability in abilities_of(game, hero) if "heal" in ability.effects]
    return min(healing, key=lambda ability: not is_ready(hero, ability), default=None)


def _calming_once(effects: tuple[str, ...]) -> list[str]:
    return [one for place, one in enumerate(effects) if one != "calm" or "calm" not in effects[:place]]


def _is_called(ability: Ability, name: str) -> bool:
    return name_key(name.removeprefix("?")) in map(name_key, (ability.name, *ability.sounds_like))
