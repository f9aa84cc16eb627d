"""CHIMA Adventures as the engine sees it."""

from collections.abc import Mapping
from dataclasses import replace

from combat.core.dice import D6, TWO_D6
from combat.core.game import KNACKS
from combat.core.state import Order, Side
from combat.core.table import Table
from combat.games.chima import events, making, rewards, stats, tactics
from combat.games.chima.effects import begin_effect, break_effect
from combat.games.chima.rolls import roll_amount, roll_check
from combat.games.chima.sheet import STEALTH, ChimaFighter, ChimaPlay, ChimaState, Mode, Record, Sheet
from combat.games.chima.table import ChimaEntry, ChimaItem, HouseRules
from combat.games.chima.turns import SpeedRounds
from combat.shared.conditions import EFFECTS, start_count
from combat.shared.items import carried

ChimaTable = Table[ChimaEntry, ChimaItem, HouseRules]

_MODES: tuple[Mode, ...] = ("melee", "ranged", "magical")
_SKILLS = dict(zip(KNACKS, ("climbing", "jumping", None, "tracking", "willpower", "talking"), strict=True))
_DIFFICULTIES = {"easy": 5, "normal": 6, "hard": 7}
_RUSHING = {"charge": "charging", "swoop": "swooping", "reckless_charge": "reckless"}


class Chima(SpeedRounds):
    table_type = ChimaTable
    state_type = ChimaState
    seconds_a_turn = 28
    story_event = events.StoryTold
    waits_for_rulings = False
    healing = TWO_D6
    small_fry = 12
    boost_size = 2

    def __init__(self, content: ChimaTable, table: ChimaTable) -> None:
        super().__init__(content, table)
        self.health_on_waking = self.rules.wake_with
        self.rules = self.rules.model_copy(
            update={"treasure": tuple(self.catalogue.items[item].name for item in self.rules.treasure)}
        )

    def new_record(self) -> Record:
        return Record()

    def make_sheet(self, entry: ChimaEntry, side: Side) -> tuple[int, Sheet]:
        return making.sheet_from(self, entry, side)

    def equipped(self, fighter: ChimaFighter, items: tuple[str, ...]) -> ChimaFighter:
        known = carried(self.catalogue, items)
        return replace(fighter, items=items, sheet=making.carrying(fighter.sheet, known))

    def exported_stats(self, fighter: ChimaFighter) -> Mapping[str, object]:
        plain = self.make_fighter(ChimaEntry(name=fighter.kind), fighter.side)
        return {**super().exported_stats(fighter), **making.differences(fighter, plain)}

    def exported_rules(self, state: ChimaState) -> Mapping[str, object]:
        record = state.record
        switched = {
            "rounds": None if record.full_rounds is None else "full" if record.full_rounds else "quick",
            "secret_defenses": record.secret_defenses,
            "box_rolls_speed": record.box_rolls_speed,
        }
        return {rule: value for rule, value in switched.items() if value is not None}

    def prepare_fight(self, play: ChimaPlay) -> None:
        super().prepare_fight(play)
        for hero in play.side("heroes"):
            if hero.sheet.airborne and not stats.can_fly(hero.sheet, stats.LEVEL_TO_FIGHT):
                play.change_sheet(hero.name, airborne=False)
                play.tell(events.Landed(hero.name))

    def tidy_up(self, play: ChimaPlay) -> None:
        play.change_record(room_to_fly=True)
        super().tidy_up(play)

    def at_ease(self, sheet: Sheet) -> Sheet:
        return replace(
            sheet, haste=0, airborne=False, downed=False, stunned=False, spare_attacks=0, abilities_used=()
        )

    def reward(self, play: ChimaPlay) -> None:
        rewards.share_treasure(self, play)
        super().reward(play)

    def ways_to_grow(self, hero: ChimaFighter) -> tuple[str, ...]:
        return ("stronger", "faster", "cleverer", *super().ways_to_grow(hero))

    def grow(self, play: ChimaPlay, name: str, way: str) -> None:
        play.change(name, sheet=making.trained(play[name].sheet, way))
        super().grow(play, name, way)

    def impose(self, play: ChimaPlay, name: str, condition: str, goes: int | None, by: str | None) -> None:
        if condition == "hidden":
            begin_effect(play, name, STEALTH)
            if goes:
                start_count(play, name, condition, goes, "own")
            return
        super().impose(play, name, condition, goes, by)
        if EFFECTS[condition] == "loses_go":
            play.change_sheet(name, stunned=True)

    def lift(self, play: ChimaPlay, name: str, condition: str) -> None:
        super().lift(play, name, condition)
        if condition == "hidden":
            play.change_sheet(name, effects=tuple(one for one in play[name].sheet.effects if one != STEALTH))
        elif EFFECTS[condition] == "loses_go":
            play.change_sheet(name, stunned=play[name].is_under("loses_go"))

    def run_out_of_health(self, play: ChimaPlay, name: str, by: str | None) -> None:
        effects = tuple(effect for effect in play[name].sheet.effects if effect != STEALTH)
        play.change_sheet(name, airborne=False, effects=effects)
        super().run_out_of_health(play, name, by)

    def story_check(
        self, play: ChimaPlay, actor: str, knack: str | None, difficulty: str | None, bonus: int = 0
    ) -> bool:
        number = _DIFFICULTIES.get(difficulty or "", self.rules.usual_difficulty)
        return roll_check(play, actor, _SKILLS.get(knack or ""), number, bonus=bonus)

    def affect(self, play: ChimaPlay, actor: str, target: str, effect: str) -> None:
        if effect == "stun":
            play.change_sheet(target, stunned=True)
            play.tell(events.Dazed(target))
        else:
            damage = roll_amount(play, D6, actor, "damage")
            self.set_health(play, target, max(0, play[target].health - damage), actor)
        break_effect(play, actor, STEALTH)

    def choose_move(self, play: ChimaPlay, fighter: ChimaFighter) -> Order:
        return tactics.take_aim(self, play, fighter.name)

    def can_reach(self, state: ChimaState, actor: ChimaFighter, target: ChimaFighter) -> bool:
        return stats.reaches(self, actor, target, actor.sheet.usual_mode)

    def conditions(self, state: ChimaState, fighter: ChimaFighter) -> tuple[str, ...]:
        if not fighter.in_play:
            return ()
        sheet, rush = fighter.sheet, state.record.round.rush_of(fighter.name)
        marks = {
            "flying": sheet.airborne,
            "stunned": sheet.stunned and not fighter.is_under("loses_go"),
            "speedy": sheet.haste > 0,
        }
        return (
            *([_RUSHING[rush]] if rush else []),
            *super().conditions(state, fighter),
            *(condition for condition, holds in marks.items() if holds),
            *("hidden" if effect == STEALTH else effect for effect in sheet.effects),
        )

    def secrets(self, state: ChimaState, fighter: ChimaFighter) -> Mapping[str, int]:
        if fighter.side == "heroes":
            return {}
        defenses = {
            f"{mode} defense": sum(
                stats.defense(fighter.sheet, mode, room_to_fly=state.record.room_to_fly).values()
            )
            for mode in _MODES
        }
        return {"defense": defenses["melee defense"]} if len(set(defenses.values())) == 1 else defenses
