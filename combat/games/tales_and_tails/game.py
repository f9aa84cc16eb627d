"""Tales & Tails, as the engine sees it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, cast

from combat.core.binding import slots_of
from combat.core.events import CameBack, Event, Healed, Hurt
from combat.core.game import Game
from combat.core.state import Order, Side
from combat.games.tales_and_tails import building, events, tactics, turns
from combat.games.tales_and_tails.changes import change_progress, change_record
from combat.games.tales_and_tails.commands import COMMANDS
from combat.games.tales_and_tails.commands.base import TurnCommand
from combat.games.tales_and_tails.entries import Creature, Gear, HouseRules, Scene, TalesTable
from combat.games.tales_and_tails.goes import may_go
from combat.games.tales_and_tails.harm import set_hit_points, sits_out
from combat.games.tales_and_tails.sheet import Character, Record, Sheet, TalesPlay, TalesState, is_active


class TalesAndTails(Game[Sheet, Record, Creature, Gear, HouseRules]):
    table_type = TalesTable
    state_type = TalesState
    commands = COMMANDS
    die_sides = 20
    seconds_a_turn = 30

    def new_record(self) -> Record:
        return Record()

    def make_sheet(self, entry: Creature, side: Side) -> tuple[int, Sheet]:
        return (building.hero_sheet if side == "heroes" else building.creature_sheet)(entry, self.rules)

    def exported_stats(self, fighter: Character) -> Mapping[str, object]:
        return building.hero_keys(fighter)

    def exported_rules(self, state: TalesState) -> Mapping[str, object]:
        return {"turn_order": state.record.turn_order} if state.record.turn_order else {}

    def prepare_fight(self, play: TalesPlay) -> None:
        scene = self.catalogue.encounters.find(play.encounter) if play.encounter else None
        terrain = scene.terrain if isinstance(scene, Scene) and self.rules.terrain else "plain"
        change_record(play, round=1, order=(), acted=(), go=None, plan=None, melees=(), terrain=terrain)

    def tidy_up(self, play: TalesPlay) -> None:
        change_record(play, round=1, order=(), acted=(), go=None, plan=None, melees=(), terrain="plain")
        for fighter in play.fighters:
            old = fighter.sheet
            sheet = Sheet(
                stats=old.stats,
                build=old.build,
                progress=old.progress,
                darkness=old.darkness,
                reached_by=old.reached_by,
            )
            in_play = not sits_out(self.rules, fighter) if fighter.side == "heroes" else fighter.in_play
            if sheet != old or in_play != fighter.in_play:
                play.put(replace(fighter, sheet=sheet, in_play=in_play))

    def new_sitting(self, play: TalesPlay) -> None:
        for hero in play.side("heroes"):
            change_progress(play, hero.name, hero_move_used=False)

    def joined(self, play: TalesPlay, name: str) -> None:
        """The name may have been that of a creature since cleared from the table."""
        record = play.record
        change_record(
            play,
            order=tuple(one for one in record.order if one != name),
            acted=tuple(one for one in record.acted if one != name),
            melees=tuple(pair for pair in record.melees if name not in pair),
        )

    def advance(self, play: TalesPlay) -> None:
        turns.advance(self, play)

    def whose_go(self, state: TalesState) -> str | None:
        if state.phase not in ("ready", "fighting"):
            return None
        if state.record.go and state.find(state.record.go.name):
            return state.record.go.name
        return next((hero.name for hero in state.standing("heroes")), None)

    def prompt(self, state: TalesState) -> Event:
        return super().prompt(state) if state.standing("heroes") else events.RestNeeded()

    def sensible_order(self, play: TalesPlay) -> Order:
        go = play.record.go
        return tactics.choose(self, play, play[go.name] if go else play.standing("heroes")[0])

    def turn_command(self, order: Order) -> TurnCommand:
        """The command of an order whose names are already exact."""
        kind = self.commands[order.action]
        known = slots_of(kind)
        slots: dict[str, Any] = {slot: value for slot, value in order.slots.items() if slot in known}
        return cast("Callable[..., TurnCommand]", kind)(**slots)

    def can_act(self, state: TalesState, fighter: Character) -> bool:
        go = state.record.go
        return may_go(self.rules, state.record, fighter, state.find(go.name) if go else None)

    def can_reach(self, state: TalesState, actor: Character, target: Character) -> bool:
        return not is_active(target) or tactics.can_attack(state.record, actor, target)

    def conditions(self, state: TalesState, fighter: Character) -> tuple[str, ...]:
        sheet = fighter.sheet
        marks = {
            "corrupted": sheet.darkness > 0,
            "worn out": fighter.in_play and not fighter.health,
            "defending": sheet.defending,
            "helped": sheet.helped_by is not None,
            "teamed up": sheet.in_combo,
            "shadowed": sheet.progress.specks > 0,
        }
        return (*sheet.conditions, *(mark for mark, shown in marks.items() if shown))

    def set_health(self, play: TalesPlay, name: str, health: int) -> None:
        before = play[name]
        if health < before.health:
            play.tell(Hurt(name, before.health - health, health))
        else:
            play.tell(Healed(name, health - before.health, health))
        if before.in_play and health != before.health:
            set_hit_points(play, self.rules, name, health, None)
        elif health and not before.in_play:
            specks = min(before.sheet.progress.specks, self.rules.specks_to_sit_out - 1)
            change_progress(play, name, specks=specks)
            play.change(name, health=health, in_play=True)
            play.tell(CameBack(name))
