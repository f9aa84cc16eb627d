"""Mighty Quest as the engine sees it."""

from collections.abc import Mapping
from dataclasses import replace

from combat.core.state import Order, Side, State
from combat.core.table import Table
from combat.games.mighty_quest import effects, events, making, rewards, stats, tactics
from combat.games.mighty_quest.rolls import TARGETS, roll_feat
from combat.games.mighty_quest.sheet import Attribute, Record, Sheet
from combat.games.mighty_quest.table import Character, Creature, Gear, HouseRules, QuestPlay, QuestState
from combat.games.mighty_quest.turns import SideTurns

QuestTable = Table[Creature, Gear, HouseRules]

_KNACKS: dict[str | None, Attribute] = {
    "strength": "strength",
    "agility": "agility",
    **dict.fromkeys(("smarts", "senses", "courage", "kindness"), "smarts"),
}
_BOOSTED = {"power": "powered_up", "actions": "speedy", "armour": "stone_skinned"}


class MightyQuest(SideTurns):
    table_type = QuestTable
    state_type = State[Sheet, Record]
    story_event = events.JustAStory

    def __init__(self, content: QuestTable, table: QuestTable) -> None:
        super().__init__(content, table)
        self.health_on_waking = self.rules.hearts_on_waking
        for gear in self.catalogue.items:
            making.check_gear(gear)

    def new_record(self) -> Record:
        return Record()

    def make_sheet(self, entry: Creature, side: Side) -> tuple[int, Sheet]:
        return making.sheet_for(self, entry, side)

    def make_fighter(self, entry: Creature, side: Side) -> Character:
        if known := self.catalogue.creatures.find(entry.name):
            # "Buzz Thistlewick" is Buzz himself, not somebody like him.
            own = {"the": known.the, "pronouns": known.pronouns} if not entry.like else {}
            entry = entry.model_copy(update={key: own[key] for key in own.keys() - entry.model_fields_set})
        fighter = super().make_fighter(entry, side)
        return self.equipped(fighter, fighter.items) if fighter.items else fighter

    def equipped(self, fighter: Character, items: tuple[str, ...]) -> Character:
        return making.carrying(self, fighter, items)

    def exported_stats(self, fighter: Character) -> Mapping[str, object]:
        return making.own_keys(self, fighter)

    def tidy_up(self, play: QuestPlay) -> None:
        play.seat(one for one in play.fighters if one.side == "monsters" or one.sheet.summoner is None)
        super().tidy_up(play)

    def at_ease(self, sheet: Sheet) -> Sheet:
        return replace(
            sheet, stun=0, venom=0, fresh_venom=0, boosts=(), minor_heal_used=False, summons_made=0
        )

    def reward(self, play: QuestPlay) -> None:
        if self.rules.treasure:
            rewards.share_treasure(self, play)

    def leave_play(self, play: QuestPlay, name: str, by: str | None = None) -> None:
        play.change_sheet(name, stun=0, venom=0, fresh_venom=0)
        super().leave_play(play, name, by)

    def story_check(
        self, play: QuestPlay, actor: str, knack: str | None, difficulty: str | None, bonus: int = 0
    ) -> bool:
        attribute = _KNACKS.get(knack) or stats.best_attribute(play[actor].sheet)
        needed = TARGETS.get(difficulty or "", self.rules.stunt_target)
        stunt = events.StuntRolled(**roll_feat(play, actor, attribute, needed, "stunt", bonus=bonus))
        play.tell(stunt)
        return stunt.passed

    def affect(self, play: QuestPlay, actor: str, target: str, effect: str) -> None:
        if effect == "stun":
            play.tell(events.Stunned(target, effects.add_stun(play, target, 1)))
        else:
            super().affect(play, actor, target, effect)

    def box_go(self, play: QuestPlay, fighter: Character) -> None:
        tactics.take_action(self, play, fighter)

    def sensible_order(self, play: QuestPlay) -> Order:
        return tactics.sensible_order(self, play)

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
