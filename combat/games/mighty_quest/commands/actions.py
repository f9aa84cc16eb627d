"""What a fighter can do with a go."""

from dataclasses import dataclass

from combat.core.command import Command
from combat.core.events import Skipped
from combat.core.refusals import AlreadyWell, TargetIsOut
from combat.core.state import Side
from combat.games.mighty_quest import attacks, effects, items, powers, refusals, stats, tactics, turns
from combat.games.mighty_quest.table import Character, Quest, QuestPlay
from combat.shared import checks


@dataclass(frozen=True)
class Attack(Command):
    aims_at = "foe"

    actor: str
    target: str
    roll: int | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_fight(play)
        checks.require_standing(play, self.actor)
        checks.require_foe(play, self.actor, self.target)
        turns.claim_go(game, play, self.actor)
        _require_reach(game, play, play[self.actor], play[self.target])
        play.last_target = self.target
        attacks.attack(game, play, self.actor, self.target, self.roll)
        turns.spend_action(play, self.actor)


def _require_reach(game: Quest, play: QuestPlay, actor: Character, target: Character) -> None:
    friends = play.standing(actor.side)
    if target.sheet.powers.ethereal:
        holder, item = items.light_bearer(game, friends) or (None, None)
        play.refuse(refusals.PassesThrough(target.name, holder, item))
    if stats.stuck_behind(game.rules, actor, friends):
        play.object_to(refusals.StuckBehind(actor.name))
    if actor.side == target.side:
        return
    in_reach = tuple(foe.name for foe in stats.open_to_attack(game.rules, actor, play.standing(target.side)))
    if target.name not in in_reach:
        archers = [friend for friend in friends if friend.sheet.powers.ranged]
        ready = [archer for archer in archers if turns.has_a_go(play.record, archer)]
        archer = next((archer.name for archer in ready or archers), None)
        play.object_to(refusals.RowInTheWay(target.name, in_reach, archer, bool(ready)))


@dataclass(frozen=True)
class Skip(Command):
    actor: str

    def run(self, game: Quest, play: QuestPlay) -> None:
        checks.require_fight(play)
        checks.require_standing(play, self.actor)
        side = play[self.actor].side
        turns.begin(play, side)
        if play.record.turn != side:
            play.refuse(refusals.OutOfTurn(play.record.turn or side, game.whose_go(play.state)))
        if self.actor in play.record.done:
            play.refuse(refusals.HadAGo(self.actor, game.whose_go(play.state)))
        play.tell(Skipped(self.actor))
        turns.end_go(play, self.actor)


def require_healable(game: Quest, play: QuestPlay, name: str) -> None:
    patient = play[name]
    if not patient.in_play and (patient.side == "monsters" or patient.sheet.summoner):
        play.refuse(TargetIsOut(name, tuple(friend.name for friend in play.standing(patient.side))))
    if patient.in_play and not patient.wounds:
        play.object_to(AlreadyWell(name))
    if source := stats.source_of_sickness(play):
        play.object_to(refusals.TooSickToHeal(source))
    if not patient.in_play and not game.rules.healing_revives:
        play.object_to(refusals.OutUntilTheEnd(name))


@dataclass(frozen=True)
class HealFriend(Command):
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
            play.object_to(refusals.NotAHealer(healer.name, _a_healer(play, healer.side)))
        checks.require_friend(play, healer.name, target)
        require_healable(game, play, target)
        if abilities.brew and not powers.has_minor_heal(healer):
            turns.claim_go(game, play, healer.name)
            effects.heal(play, target, abilities.brew, healer.name, "brew")
            turns.spend_action(play, healer.name)
            return
        if healer.sheet.stun:
            play.object_to(refusals.TooStunned(healer.name, game.whose_go(play.state)))
        if healer.sheet.minor_heal_used:
            play.object_to(refusals.HealIsSpent(healer.name))
        powers.minor_heal(play, healer.name, target)


def _a_healer(play: QuestPlay, side: Side) -> str | None:
    healers = [friend for friend in play.standing(side) if friend.sheet.powers.minor_heal]
    return next((healer.name for healer in sorted(healers, key=lambda one: one.sheet.minor_heal_used)), None)


def _most_hurt(play: QuestPlay, healer: Character) -> str:
    if healer.side == "heroes":
        return tactics.weakest_hero(play).name
    return max(play.standing("monsters") or [healer], key=lambda friend: friend.wounds).name


@dataclass(frozen=True)
class Summon(Command):
    actor: str
    creature: str | None = None

    def run(self, game: Quest, play: QuestPlay) -> None:
        summoner = play[self.actor]
        known = tuple(name for name in summoner.sheet.powers.summons if game.catalogue.creatures.find(name))
        if not known:
            (play.object_to if self.creature else play.refuse)(refusals.NotASummoner(self.actor))
        creature = self.creature or known[0]
        if creature not in known:
            play.object_to(refusals.CannotSummonThat(self.actor, known))
        turns.claim_go(game, play, self.actor)
        if not powers.has_room_to_summon(play, summoner):
            play.object_to(refusals.EnoughSummoned(self.actor, summoner.sheet.powers.most_summons))
        powers.summon(game, play, self.actor, creature)
        turns.spend_action(play, self.actor)
