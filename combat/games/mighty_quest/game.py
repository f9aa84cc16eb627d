"""Mighty Quest as the engine sees it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from combat.core.events import Event
from combat.core.game import Game
from combat.core.state import Order, Side, State
from combat.core.table import Table
from combat.games.mighty_quest import characters, effects, events, flow, items, stats, tactics, turns
from combat.games.mighty_quest.commands import COMMANDS
from combat.games.mighty_quest.sheet import Record, Sheet
from combat.games.mighty_quest.table import Character, Creature, Gear, HouseRules, QuestPlay, QuestState

QuestTable = Table[Creature, Gear, HouseRules]

_BOOSTED = {"power": "powered_up", "actions": "speedy", "armour": "stone_skinned"}


class MightyQuest(Game[Sheet, Record, Creature, Gear, HouseRules]):
    table_type = QuestTable
    state_type = State[Sheet, Record]
    commands = COMMANDS

    def __init__(self, content: QuestTable, table: QuestTable) -> None:
        super().__init__(content, table)
        for gear in self.catalogue.items:
            characters.check_gear(gear)

    def new_record(self) -> Record:
        return Record()

    def make_sheet(self, entry: Creature, side: Side) -> tuple[int, Sheet]:
        return characters.sheet_for(self, entry, side)

    def make_fighter(self, entry: Creature, side: Side) -> Character:
        if known := self.catalogue.creatures.find(entry.name):
            # "Buzz Thistlewick" is Buzz himself, not somebody like him.
            own = {"the": known.the, "pronouns": known.pronouns} if not entry.like else {}
            entry = entry.model_copy(update={key: own[key] for key in own.keys() - entry.model_fields_set})
        fighter = super().make_fighter(entry, side)
        return self.equipped(fighter, fighter.items) if fighter.items else fighter

    def equipped(self, fighter: Character, items: tuple[str, ...]) -> Character:
        return characters.carrying(self, fighter, items)

    def exported_stats(self, fighter: Character) -> Mapping[str, object]:
        return characters.own_keys(self, fighter)

    def prepare_fight(self, play: QuestPlay) -> None:
        flow.forget_the_turn(play)

    def tidy_up(self, play: QuestPlay) -> None:
        flow.tidy_up(self, play)

    def end_fight(self, play: QuestPlay, result: Literal["won", "escaped", "lost"]) -> None:
        super().end_fight(play, result)
        if result == "won" and self.rules.treasure and not play.given.unattended:
            items.share_treasure(self, play)

    def advance(self, play: QuestPlay) -> None:
        flow.advance(self, play)

    def joined(self, play: QuestPlay, name: str) -> None:
        """The newcomer may bear the name of a monster that has been cleared away."""
        if name in play.record.done:
            play.record = replace(play.record, done=tuple(one for one in play.record.done if one != name))

    def set_health(self, play: QuestPlay, name: str, health: int) -> None:
        super().set_health(play, name, health)
        if not health:
            effects.drop_tokens(play, name)

    def dismiss(self, play: QuestPlay, name: str) -> None:
        super().dismiss(play, name)
        effects.drop_tokens(play, name)

    def whose_go(self, state: QuestState) -> str | None:
        fighter = turns.invited(state)
        return fighter.name if fighter else None

    def prompt(self, state: QuestState) -> Event:
        name = self.whose_go(state)
        if name and state.record.turn == "monsters":
            return events.MonstersInvited(name, first=not state.record.done)
        if name and name in state.record.acted:
            return events.InvitedAgain(name)
        return super().prompt(state)

    def sensible_order(self, play: QuestPlay) -> Order:
        return tactics.sensible_order(self, play)

    def can_act(self, state: QuestState, fighter: Character) -> bool:
        return state.phase in ("ready", "fighting") and turns.has_a_go(state.record, fighter)

    def can_reach(self, state: QuestState, actor: Character, target: Character) -> bool:
        if actor.side == target.side:
            return True
        in_reach = stats.open_to_attack(self.rules, actor, state.standing(target.side))
        return any(foe.name == target.name for foe in in_reach)

    def conditions(self, state: QuestState, fighter: Character) -> tuple[str, ...]:
        sheet = fighter.sheet
        tokens = {"stunned": sheet.stun, "poisoned": sheet.venom, "ethereal": sheet.powers.ethereal}
        boosts = (
            next((word for stat, word in _BOOSTED.items() if getattr(boost, stat)), "powered_up")
            for boost in sheet.boosts
        )
        return (*(word for word, held in tokens.items() if held), *dict.fromkeys(boosts))
