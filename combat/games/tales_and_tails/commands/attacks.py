"""Attacks, magic and creatures' special abilities."""

from typing import ClassVar

from combat.core.dice import parse_dice
from combat.core.state import other_side
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.attacks import Blow, is_turned_aside, strike, weapon_blow
from combat.games.tales_and_tails.effects import add_condition, change_progress
from combat.games.tales_and_tails.rolls import Attempt, defence, defensive_roll, roll_d20, roll_event
from combat.games.tales_and_tails.sheet import (
    DIFFICULTIES,
    Condition,
    DamageType,
    Difficulty,
    Style,
    TalesPlay,
    is_active,
)
from combat.games.tales_and_tails.stats import are_close, points_lost, special_is_ready
from combat.games.tales_and_tails.table import Tales
from combat.shared.commands.abilities import UsePower
from combat.shared.moves import NO_FIGHT, AtFoe, Move, point_at
from combat.shared.rolls import roll_amount
from combat.shared.taking_part import fair_game

MAGIC_DAMAGE: dict[events.Casting, str] = {"cantrip": "1d4", "spell": "2d6"}


def _require_spell(game: Tales, play: TalesPlay, actor: str) -> None:
    if play[actor].sheet.progress.spells_cast >= game.rules.spells:
        play.object_to(refusals.NoSpellsLeft(actor))


def _use_spell(play: TalesPlay, actor: str) -> None:
    change_progress(play, actor, spells_cast=play[actor].sheet.progress.spells_cast + 1)


class Attack(AtFoe, action="attack"):
    style: Style | None = None

    def check(self, game: Tales, play: TalesPlay) -> None:
        super().check(game, play)
        sheet = play[self.actor].sheet
        far = not are_close(play.record, self.actor, self.target)
        if far and not sheet.can_move and (self.style or sheet.build.style) == "melee":
            play.object_to(refusals.CannotMove(self.actor, stuck="stuck" in sheet.conditions))

    def perform(self, game: Tales, play: TalesPlay) -> None:
        point_at(play, self.actor, self.target)
        strike(game, play, weapon_blow(play[self.actor], self.target, self.style), self.roll)


class Cantrip(AtFoe, action="cantrip"):
    casting: ClassVar[events.Casting] = "cantrip"

    element: DamageType | None = None

    def perform(self, game: Tales, play: TalesPlay) -> None:
        self.cast(game, play)

    def cast(self, game: Tales, play: TalesPlay) -> bool:
        point_at(play, self.actor, self.target)
        blow = Blow(
            actor=self.actor,
            target=self.target,
            style="magic",
            damage=MAGIC_DAMAGE[self.casting],
            damage_type=self.element or play[self.actor].sheet.build.magic,
            casting=self.casting,
        )
        return strike(game, play, blow, self.roll)


class Spell(Cantrip, action="spell"):
    casting = "spell"

    condition: Condition | None = None

    def check(self, game: Tales, play: TalesPlay) -> None:
        super().check(game, play)
        _require_spell(game, play, self.actor)

    def perform(self, game: Tales, play: TalesPlay) -> None:
        _use_spell(play, self.actor)
        if self.cast(game, play) and self.condition and is_active(play[self.target]):
            add_condition(play, self.target, self.condition, by=self.actor)


class WorkMagic(Move, action="work_magic"):
    """Magic aimed at nobody. A cantrip simply works unless it is given a difficulty."""

    free_in = NO_FIGHT

    casting: events.Casting = "cantrip"
    difficulty: Difficulty | None = None
    roll: int | None = None

    def check(self, game: Tales, play: TalesPlay) -> None:
        if self.casting == "spell":
            _require_spell(game, play, self.actor)

    def perform(self, game: Tales, play: TalesPlay) -> None:
        if self.casting == "spell":
            _use_spell(play, self.actor)
        attempt = Attempt(
            actor=self.actor,
            purpose=self.casting,
            stat="clever",
            dc=DIFFICULTIES[self.difficulty or "normal"],
            called=self.roll,
        )
        if self.casting == "spell" or self.difficulty:
            result = roll_d20(play, game.rules, attempt)
            if is_turned_aside(play, self.actor, result):
                return
            play.tell(roll_event(events.StatRolled, attempt, result))
            if not result.passed:
                return
        play.tell(events.MagicWorked(self.actor))


class UseSpecial(Move, action="special"):
    """With no target named, the healthiest hero."""

    aims_at = "foe"

    target: str | None = None

    def run(self, game: Tales, play: TalesPlay) -> None:
        if play[self.actor].side == "heroes":
            UsePower(self.actor, target=self.target).run(game, play)
        else:
            super().run(game, play)

    def check(self, game: Tales, play: TalesPlay) -> None:
        creature = play[self.actor]
        if self.target:
            game.require_target(play, self.actor, self.target)
        elif not self._victims(play):
            play.refuse(refusals.CharmedByTarget(self.actor, creature.sheet.charmed_by or self.actor))
        if not special_is_ready(creature, play.record.round):
            every, used = creature.sheet.build.special.every, creature.sheet.special_used_in or 0
            play.object_to(refusals.SpecialNotReady(self.actor, every and used + every - play.record.round))

    def perform(self, game: Tales, play: TalesPlay) -> None:
        special, victims = play[self.actor].sheet.build.special, self._victims(play)
        play.change_sheet(self.actor, special_used_in=play.record.round)
        play.tell(events.SpecialUsed(self.actor, special.name, victims))
        dc = DIFFICULTIES[special.difficulty]
        caught = [
            one for one in victims if not defensive_roll(play, game.rules, defence(one, special.defence, dc))
        ]
        if caught and special.damage:
            damage_roll = roll_amount(play, parse_dice(special.damage), self.actor, "damage")
            for name in caught:
                lost = points_lost(
                    game.rules, play[name], damage_roll, play[self.actor].sheet.build.damage_type
                )
                left = max(0, play[name].health - lost)
                play.tell(events.Buffeted(name, lost, left))
                play.note_attacker(name, self.actor)
                game.wound(play, name, lost, self.actor)
        for name in caught:
            if special.condition and is_active(play[name]):
                add_condition(play, name, special.condition, by=self.actor)

    def _victims(self, play: TalesPlay) -> tuple[str, ...]:
        creature = play[self.actor]
        heroes = [
            one for one in play.standing(other_side(creature.side)) if one.name != creature.sheet.charmed_by
        ]
        if creature.sheet.build.special.everyone and heroes:
            return tuple(hero.name for hero in fair_game(heroes) or heroes)
        if self.target:
            return (self.target,)
        return (max(heroes, key=lambda hero: hero.health).name,) if heroes else ()
