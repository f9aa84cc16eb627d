"""Attacks, magic and creatures' special abilities."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from combat.core.state import other_side
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.blows import Blow, strike, weapon_blow
from combat.games.tales_and_tails.changes import add_condition, change_progress
from combat.games.tales_and_tails.commands.base import TurnCommand, point_at
from combat.games.tales_and_tails.harm import points_lost, roll_dice, set_hit_points
from combat.games.tales_and_tails.rolls import Attempt, check, defence, defensive_roll
from combat.games.tales_and_tails.sheet import (
    DIFFICULTIES,
    Character,
    Condition,
    DamageType,
    Difficulty,
    Style,
    TalesPlay,
    is_active,
    melee_pair,
)
from combat.games.tales_and_tails.tactics import special_is_ready
from combat.shared import checks

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails

MAGIC_DAMAGE: dict[events.Casting, str] = {"cantrip": "1d4", "spell": "2d6"}


def require_target(play: TalesPlay, actor: str, target: str) -> None:
    checks.require_foe(play, actor, target)
    if not play[target].health:
        play.refuse(refusals.NeedsAHug(target))
    if play[actor].sheet.charmed_by == target:
        play.object_to(refusals.CharmedByTarget(actor, target))


def _require_spell(game: "TalesAndTails", play: TalesPlay, actor: str) -> None:
    if play[actor].sheet.progress.spells_cast >= game.rules.spells:
        play.object_to(refusals.NoSpellsLeft(actor))


def _use_spell(play: TalesPlay, actor: str) -> None:
    change_progress(play, actor, spells_cast=play[actor].sheet.progress.spells_cast + 1)


@dataclass(frozen=True)
class AtFoe(TurnCommand):
    aims_at = "foe"

    target: str
    roll: int | None = None

    @classmethod
    def suits(cls, fighter: Character) -> bool:
        return is_active(fighter)

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_target(play, self.actor, self.target)


@dataclass(frozen=True)
class Attack(AtFoe):
    style: Style | None = None

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        super().check(game, play)
        sheet = play[self.actor].sheet
        far = melee_pair(self.actor, self.target) not in play.record.melees
        if far and not sheet.can_move and (self.style or sheet.build.style) == "melee":
            play.object_to(refusals.CannotMove(self.actor, stuck="stuck" in sheet.conditions))

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        point_at(play, self.actor, self.target)
        strike(play, game.rules, weapon_blow(play[self.actor], self.target, self.style), self.roll)


@dataclass(frozen=True)
class Cantrip(AtFoe):
    casting: ClassVar[events.Casting] = "cantrip"

    element: DamageType | None = None

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        self.cast(game, play)

    def cast(self, game: "TalesAndTails", play: TalesPlay) -> bool:
        point_at(play, self.actor, self.target)
        blow = Blow(
            actor=self.actor,
            target=self.target,
            style="magic",
            damage=MAGIC_DAMAGE[self.casting],
            damage_type=self.element or play[self.actor].sheet.build.magic,
            casting=self.casting,
        )
        return strike(play, game.rules, blow, self.roll)


@dataclass(frozen=True)
class Spell(Cantrip):
    casting = "spell"

    condition: Condition | None = None

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        super().check(game, play)
        _require_spell(game, play, self.actor)

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        _use_spell(play, self.actor)
        if self.cast(game, play) and self.condition and is_active(play[self.target]):
            add_condition(play, self.target, self.condition, by=self.actor)


@dataclass(frozen=True)
class WorkMagic(TurnCommand):
    """Magic aimed at nobody. A cantrip simply works unless it is given a difficulty."""

    needs_fight = False

    casting: events.Casting = "cantrip"
    difficulty: Difficulty | None = None
    roll: int | None = None

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if self.casting == "spell":
            _require_spell(game, play, self.actor)

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        if self.casting == "spell":
            _use_spell(play, self.actor)
        attempt = Attempt(
            actor=self.actor,
            purpose=self.casting,
            stat="clever",
            dc=DIFFICULTIES[self.difficulty or "normal"],
            hindered=play.record.terrain == "mirrors",
            called=self.roll,
        )
        if (self.casting == "cantrip" and self.difficulty is None) or check(play, game.rules, attempt):
            play.tell(events.MagicWorked(self.actor))


@dataclass(frozen=True)
class UseSpecial(TurnCommand):
    """With no target named, the healthiest hero."""

    aims_at = "foe"

    target: str | None = None

    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        creature = play[self.actor]
        if creature.side != "monsters":
            play.refuse(refusals.OnlyForCreatures(self.actor))
        if self.target:
            require_target(play, self.actor, self.target)
        elif not self._victims(play):
            play.refuse(refusals.CharmedByTarget(self.actor, creature.sheet.charmed_by or self.actor))
        if not special_is_ready(creature, play.record.round):
            every, used = creature.sheet.build.special.every, creature.sheet.special_used_in or 0
            play.object_to(refusals.SpecialNotReady(self.actor, every and used + every - play.record.round))

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        special, victims = play[self.actor].sheet.build.special, self._victims(play)
        play.change_sheet(self.actor, special_used_in=play.record.round)
        play.tell(events.SpecialUsed(self.actor, special.name, victims))
        dc = DIFFICULTIES[special.difficulty]
        caught = [
            one for one in victims if not defensive_roll(play, game.rules, defence(one, special.defence, dc))
        ]
        if caught and special.damage:
            damage_roll = roll_dice(play, special.damage, self.actor, "damage")
            for name in caught:
                lost = points_lost(
                    game.rules, play[name], damage_roll, play[self.actor].sheet.build.damage_type
                )
                left = max(0, play[name].health - lost)
                play.tell(events.Buffeted(name, lost, left))
                set_hit_points(play, game.rules, name, left, self.actor)
        for name in caught:
            if special.condition and is_active(play[name]):
                add_condition(play, name, special.condition, by=self.actor)

    def _victims(self, play: TalesPlay) -> tuple[str, ...]:
        creature = play[self.actor]
        heroes = [
            one for one in play.standing(other_side(creature.side)) if one.name != creature.sheet.charmed_by
        ]
        if creature.sheet.build.special.everyone and heroes:
            return tuple(hero.name for hero in heroes)
        if self.target:
            return (self.target,)
        return (max(heroes, key=lambda hero: hero.health).name,) if heroes else ()
