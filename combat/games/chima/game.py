"""CHIMA Adventures as the engine sees it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from combat.core.command import Command
from combat.core.events import Event
from combat.core.state import Order, Side
from combat.core.table import Table
from combat.games.chima import (
    attacks,
    effects,
    events,
    flight,
    go,
    heroes,
    items,
    making,
    queries,
    rounds,
    storyteller,
    stunts,
    sums,
    tactics,
    turns,
)
from combat.games.chima.sheet import STEALTH, ChimaFighter, ChimaPlay, ChimaState, Mode, Record, Round, Sheet
from combat.games.chima.table import ChimaEntry, ChimaGame, ChimaItem, HouseRules

ChimaTable = Table[ChimaEntry, ChimaItem, HouseRules]

_MODES: tuple[Mode, ...] = ("melee", "ranged", "magical")
_RUSHING = {"charge": "charging", "swoop": "swooping", "reckless_charge": "reckless"}


class Chima(ChimaGame):
    table_type = ChimaTable
    state_type = ChimaState
    seconds_a_turn = 28
    commands: ClassVar[Mapping[str, type[Command]]] = {
        "attack": attacks.Attack,
        "charge": attacks.Charge,
        "reckless_charge": attacks.RecklessCharge,
        "swoop": attacks.Swoop,
        "skip": attacks.Skip,
        "roll_speed": go.RollSpeed,
        "take_off": flight.TakeOff,
        "land": flight.Land,
        "use_item": items.UseItem,
        "try_something": stunts.TrySomething,
        "skill_check": stunts.SkillCheck,
        "use_ability": stunts.UseAbility,
        "hide": stunts.Hide,
        "end_effect": effects.EndEffect,
        "switch_rule": storyteller.SwitchRule,
        "roll_up": heroes.RollUp,
        "join_tribe": heroes.JoinTribe,
        "set_stat": heroes.SetStat,
        "train": heroes.Train,
        "show_stat": queries.ShowStat,
        "read_sheet": queries.ReadSheet,
        "show_order": queries.ShowOrder,
    }

    def __init__(self, content: ChimaTable, table: ChimaTable) -> None:
        super().__init__(content, table)
        self.rules = self.rules.model_copy(
            update={"treasure": tuple(self.catalogue.items[item].name for item in self.rules.treasure)}
        )

    def new_record(self) -> Record:
        return Record()

    def make_sheet(self, entry: ChimaEntry, side: Side) -> tuple[int, Sheet]:
        return making.sheet_from(self, entry, side)

    def equipped(self, fighter: ChimaFighter, items: tuple[str, ...]) -> ChimaFighter:
        known = filter(None, map(self.catalogue.items.find, items))
        return replace(fighter, items=items, sheet=making.carrying(fighter.sheet, known))

    def exported_stats(self, fighter: ChimaFighter) -> Mapping[str, object]:
        return making.differences(fighter, self.make_fighter(ChimaEntry(name=fighter.kind), fighter.side))

    def exported_rules(self, state: ChimaState) -> Mapping[str, object]:
        record = state.record
        switched = {
            "rounds": None if record.full_rounds is None else "full" if record.full_rounds else "quick",
            "secret_defenses": record.secret_defenses,
            "box_rolls_speed": record.box_rolls_speed,
        }
        return {rule: value for rule, value in switched.items() if value is not None}

    def prepare_fight(self, play: ChimaPlay) -> None:
        play.record = replace(play.record, round=Round())
        for hero in play.side("heroes"):
            if hero.sheet.airborne and not flight.can_fly(hero.sheet, flight.LEVEL_TO_FIGHT):
                flight.Land(hero.name).run(self, play)

    def tidy_up(self, play: ChimaPlay) -> None:
        play.record = replace(play.record, round=Round(), room_to_fly=True)
        for fighter in play.fighters:
            if fighter.in_play or fighter.side == "heroes":
                play.change_sheet(
                    fighter.name,
                    haste=0,
                    airborne=False,
                    downed=False,
                    stunned=False,
                    spare_attacks=0,
                    abilities_used=(),
                )
        fallen = [hero for hero in play.side("heroes") if not hero.in_play]
        for hero in fallen:
            play.change(
                hero.name, in_play=True, health=hero.health or min(self.rules.wake_with, hero.max_health)
            )
        if woken := tuple(hero.name for hero in fallen if not hero.health):
            play.tell(events.WokeUp(woken, play[woken[0]].health))

    def advance(self, play: ChimaPlay) -> None:
        rounds.advance(self, play)

    def whose_go(self, state: ChimaState) -> str | None:
        return turns.whose_go(state)

    def can_reach(self, state: ChimaState, actor: ChimaFighter, target: ChimaFighter) -> bool:
        return tactics.reaches(self, actor, target, actor.sheet.usual_mode)

    def sensible_order(self, play: ChimaPlay) -> Order:
        actor = self.whose_go(play.state)
        assert actor is not None
        return tactics.choose_attack(self, play, actor)

    def prompt(self, state: ChimaState) -> Event:
        fighter = state.find(self.whose_go(state))
        if fighter is None or state.phase != "fighting":
            return super().prompt(state)
        if fighter.sheet.spare_attacks:
            return events.SpareAttackInvited(fighter.name, fighter.sheet.spare_attacks)
        stage = state.record.round.stage
        if stage == "acting":
            return super().prompt(state)
        return (events.ChargesInvited if stage == "opening" else events.DeclarationInvited)(fighter.name)

    def conditions(self, state: ChimaState, fighter: ChimaFighter) -> tuple[str, ...]:
        if not fighter.in_play:
            return ()
        sheet, rush = fighter.sheet, state.record.round.rush_of(fighter.name)
        marks = {"flying": sheet.airborne, "stunned": sheet.stunned, "speedy": sheet.haste > 0}
        return (
            *([_RUSHING[rush]] if rush else []),
            *(condition for condition, holds in marks.items() if holds),
            *("hidden" if effect == STEALTH else effect for effect in sheet.effects),
        )

    def secrets(self, state: ChimaState, fighter: ChimaFighter) -> Mapping[str, int]:
        if fighter.side == "heroes":
            return {}
        defenses = {
            f"{mode} defense": sum(
                sums.defense(fighter.sheet, mode, room_to_fly=state.record.room_to_fly).values()
            )
            for mode in _MODES
        }
        return {"defense": defenses["melee defense"]} if len(set(defenses.values())) == 1 else defenses
