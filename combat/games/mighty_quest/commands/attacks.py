"""Attacking, healing a friend and summoning one."""

from combat.core.command import Command
from combat.core.state import Side
from combat.games.mighty_quest import attacks, effects, refusals, stats, tactics
from combat.games.mighty_quest.table import Character, Quest, QuestPlay
from combat.shared import checks
from combat.shared.commands.abilities import HealFriend as UseHealing
from combat.shared.commands.abilities import healing_ability
from combat.shared.first_aid import heal_from_the_bag
from combat.shared.moves import AtFoe, Move


class Attack(AtFoe, action="attack"):
    def check(self, game: Quest, play: QuestPlay) -> None:
        super().check(game, play)
        _require_reach(game, play, play[self.actor], play[self.target])

    def perform(self, game: Quest, play: QuestPlay) -> None:
        play.last_target = self.target
        attacks.attack(game, play, self.actor, self.target, self.roll)


def _require_reach(game: Quest, play: QuestPlay, actor: Character, target: Character) -> None:
    friends = play.standing(actor.side)
    if target.sheet.powers.ethereal:
        holder, item = effects.light_bearer(game, friends) or (None, None)
        play.refuse(refusals.PassesThrough(target.name, holder, item))
    if stats.stuck_behind(game.rules, actor, friends):
        play.object_to(refusals.StuckBehind(actor.name))
    if actor.side == target.side:
        return
    in_reach = tuple(foe.name for foe in stats.open_to_attack(game.rules, actor, play.standing(target.side)))
    if target.name not in in_reach:
        archers = [friend for friend in friends if friend.sheet.powers.ranged]
        ready = [archer for archer in archers if stats.has_a_go(play.record, archer)]
        archer = next((archer.name for archer in ready or archers), None)
        play.object_to(refusals.RowInTheWay(target.name, in_reach, archer, bool(ready)))


class HealFriend(Command, action="heal_friend"):
    """A Minor Heal is free, once an encounter. A brew takes the healer's action."""

    aims_at = "friend"

    actor: str | None = None
    target: str | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        healer = play[self.actor or _a_healer(play, "heroes") or tactics.weakest_hero(play).name]
        target = self.target or _most_hurt(play, healer)
        abilities = healer.sheet.powers
        checks.require_standing(play, healer.name)
        if not (abilities.minor_heal or abilities.brew):
            if healing_ability(game, healer):
                UseHealing(healer.name, target=target).run(game, play)
                return
            if heal_from_the_bag(game, play, healer.name, self.target):
                return
            play.object_to(refusals.NotAHealer(healer.name, _a_healer(play, healer.side)))
        checks.require_friend(play, healer.name, target)
        game.require_healable(play, target)
        if abilities.brew and not effects.has_minor_heal(healer):
            checks.require_fight(play)
            game.claim_go(play, healer.name)
            effects.heal(play, target, abilities.brew, healer.name, "brew")
            game.spend_action(play, healer.name)
            return
        if healer.sheet.stun:
            play.object_to(refusals.TooStunned(healer.name, game.whose_go(play.state)))
        if healer.sheet.minor_heal_used:
            play.object_to(refusals.HealIsSpent(healer.name))
        effects.minor_heal(play, healer.name, target)


def _a_healer(play: QuestPlay, side: Side) -> str | None:
    healers = [friend for friend in play.standing(side) if friend.sheet.powers.minor_heal]
    return next((healer.name for healer in sorted(healers, key=lambda one: one.sheet.minor_heal_used)), None)


def _most_hurt(play: QuestPlay, healer: Character) -> str:
    if healer.side == "heroes":
        return tactics.weakest_hero(play).name
    return max(play.standing("monsters") or [healer], key=lambda friend: friend.wounds).name


class Summon(Move, action="summon"):
    creature: str | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        if not (known := self._known(game, play)):
            (play.object_to if self.creature else play.refuse)(refusals.NotASummoner(self.actor))
        if self.creature not in (None, *known):
            play.object_to(refusals.CannotSummonThat(self.actor, known))
        super().run(game, play)

    def perform(self, game: Quest, play: QuestPlay) -> None:
        if not effects.has_room_to_summon(play, play[self.actor]):
            play.object_to(refusals.EnoughSummoned(self.actor, play[self.actor].sheet.powers.most_summons))
        effects.summon(game, play, self.actor, self.creature or self._known(game, play)[0])

    def _known(self, game: Quest, play: QuestPlay) -> tuple[str, ...]:
        return tuple(filter(game.catalogue.creatures.find, play[self.actor].sheet.powers.summons))
