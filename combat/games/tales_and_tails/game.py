"""Tales & Tails, as the engine sees it."""

from collections.abc import Mapping
from typing import get_args

from combat.core.dice import Dice
from combat.core.game import KNACKS
from combat.core.refusals import Refusal
from combat.core.state import Order, Side
from combat.games.tales_and_tails import attacks, events, making, refusals, rewards, stats, tactics
from combat.games.tales_and_tails.effects import (
    add_condition,
    break_darkness,
    change_progress,
    remove_conditions,
)
from combat.games.tales_and_tails.questions import PickOutcome
from combat.games.tales_and_tails.rolls import Attempt, check
from combat.games.tales_and_tails.sheet import (
    DIFFICULTIES,
    GROWTH,
    SPARK_A_LEVEL,
    STATS,
    Character,
    Condition,
    Record,
    Sheet,
    StatName,
    TalesPlay,
    TalesState,
    is_active,
)
from combat.games.tales_and_tails.table import Creature, Scene, TalesTable
from combat.games.tales_and_tails.turns import InitiativeTurns
from combat.shared.rewards import award_trophy

_KNACKS: dict[str | None, StatName] = {
    **dict(zip(KNACKS, ("might", "swift", "clever", "keen", "brave", "warm"), strict=True)),
    **{stat: stat for stat in STATS},
}
_OWN_CONDITIONS: dict[str, Condition] = {"stunned": "sleepy", **{one: one for one in get_args(Condition)}}


class TalesAndTails(InitiativeTurns):
    table_type = TalesTable
    state_type = TalesState
    effect_question = PickOutcome
    die_sides = 20
    coin = "Drop"
    healing = Dice(1, 6, 3)
    small_fry = 6
    boost_size = 2
    seconds_a_turn = 30

    def new_record(self) -> Record:
        return Record()

    def make_sheet(self, entry: Creature, side: Side) -> tuple[int, Sheet]:
        return (making.hero_sheet if side == "heroes" else making.creature_sheet)(entry, self.rules)

    def exported_stats(self, fighter: Character) -> Mapping[str, object]:
        return making.hero_keys(fighter)

    def exported_rules(self, state: TalesState) -> Mapping[str, object]:
        return {"turn_order": state.record.turn_order} if state.record.turn_order else {}

    def prepare_fight(self, play: TalesPlay) -> None:
        super().prepare_fight(play)
        scene = self.catalogue.encounters.find(play.encounter or "")
        if isinstance(scene, Scene) and self.rules.terrain:
            play.change_record(terrain=scene.terrain)

    def at_ease(self, sheet: Sheet) -> Sheet:
        kept = ("stats", "build", "progress", "darkness", "reached_by", "is_freed")
        return Sheet(**{part: getattr(sheet, part) for part in kept})

    def wake_the_fallen(self, play: TalesPlay) -> None:
        for hero in play.side("heroes"):
            play.change(hero.name, in_play=not stats.sits_out(self.rules, hero))

    def money_of(self, hero: Character) -> int:
        return hero.sheet.progress.drops

    def set_money(self, play: TalesPlay, name: str, coins: int) -> None:
        change_progress(play, name, drops=coins)

    def counters(self, state: TalesState, fighter: Character) -> Mapping[str, int]:
        sheet = fighter.sheet
        return {"hope": sheet.progress.hope} if fighter.side == "heroes" else {"darkness": sheet.darkness}

    def reward(self, play: TalesPlay) -> None:
        award_trophy(self, play)
        rewards.give_rewards(self, play)

    def ability_names(self, hero: Character) -> tuple[str, ...]:
        return hero.sheet.progress.abilities

    def can_grow(self, hero: Character) -> bool:
        return hero.sheet.progress.stat_picks > 0

    def why_not_grow(self, hero: Character) -> Refusal:
        return refusals.NoStatToPick(hero.name, SPARK_A_LEVEL - hero.sheet.progress.spark % SPARK_A_LEVEL)

    def ways_to_grow(self, hero: Character) -> tuple[str, ...]:
        return tuple(GROWTH)

    def grow(self, play: TalesPlay, name: str, way: str) -> None:
        rewards.raise_stat(play, name, GROWTH[way])

    def tamed(self, sheet: Sheet) -> Sheet:
        return Sheet(stats=sheet.stats, build=sheet.build)

    def impose(self, play: TalesPlay, name: str, condition: str, goes: int | None, by: str | None) -> None:
        if own := _OWN_CONDITIONS.get(condition):
            add_condition(play, name, own, by, goes)
        else:
            super().impose(play, name, condition, goes, by)

    def lift(self, play: TalesPlay, name: str, condition: str) -> None:
        if own := _OWN_CONDITIONS.get(condition):
            remove_conditions(play, name, own)
        super().lift(play, name, condition)

    def run_out_of_health(self, play: TalesPlay, name: str, by: str | None) -> None:
        if play[name].side == "heroes":
            attacks.gain_speck(play, self.rules, name, by)
        elif play[name].sheet.darkness:
            play.tell(events.WornOut(name))
        else:
            play.change(name, in_play=False)
            play.tell(events.GaveUp(name, by))

    def restore(self, play: TalesPlay, name: str, amount: int) -> None:
        specks = min(play[name].sheet.progress.specks, self.rules.specks_to_sit_out - 1)
        change_progress(play, name, specks=specks)
        super().restore(play, name, amount)

    def story_check(
        self, play: TalesPlay, actor: str, knack: str | None, difficulty: str | None, bonus: int = 0
    ) -> bool:
        own = play[actor].sheet.stats
        stat = _KNACKS.get(knack) or max(STATS, key=own.__getitem__)
        dc = DIFFICULTIES.get(difficulty or "", DIFFICULTIES["normal"])
        attempt = Attempt(actor=actor, purpose="check", stat=stat, dc=dc, bonus=own[stat] + bonus)
        return check(play, self.rules, attempt)

    def stunt_effects(self, foe: Character) -> tuple[str, ...]:
        return ("wound", "stun") * is_active(foe) + ("calm",) * bool(foe.sheet.darkness)

    def affect(self, play: TalesPlay, actor: str, target: str, effect: str) -> None:
        if effect == "wound":
            attacks.land(self, play, attacks.weapon_blow(play[actor], target))
        elif effect == "calm":
            break_darkness(play, actor, target)
        else:
            super().affect(play, actor, target, effect)

    def choose_move(self, play: TalesPlay, fighter: Character) -> Order:
        return tactics.choose(self, play, fighter)

    def new_sitting(self, play: TalesPlay) -> None:
        super().new_sitting(play)
        for hero in play.side("heroes"):
            change_progress(play, hero.name, hero_move_used=False)

    def can_reach(self, state: TalesState, actor: Character, target: Character) -> bool:
        return not is_active(target) or stats.can_attack(state.record, actor, target)

    def conditions(self, state: TalesState, fighter: Character) -> tuple[str, ...]:
        sheet = fighter.sheet
        marks = {
            "corrupted": sheet.darkness > 0,
            "freed": sheet.is_freed and not fighter.in_play,
            "worn out": fighter.in_play and not fighter.health,
            "defending": sheet.defending,
            "helped": sheet.helped_by is not None,
            "teamed up": sheet.in_combo,
            "shadowed": sheet.progress.specks > 0,
        }
        return (
            *sheet.conditions,
            *super().conditions(state, fighter),
            *(mark for mark, shown in marks.items() if shown),
        )
