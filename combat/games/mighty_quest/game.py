"""Mighty Quest as the engine sees it."""

from collections.abc import Mapping
from dataclasses import replace

from combat.core.state import Order, Side, State
from combat.core.table import Table
from combat.games.mighty_quest import effects, events, making, refusals, rewards, stats, tactics
from combat.games.mighty_quest.rolls import TARGETS, roll_feat
from combat.games.mighty_quest.sheet import Attribute, Record, Sheet
from combat.games.mighty_quest.table import Character, Creature, Gear, HouseRules, QuestPlay, QuestState
from combat.games.mighty_quest.turns import SideTurns
from combat.shared import checks
from combat.shared.conditions import EFFECTS

QuestTable = Table[Creature, Gear, HouseRules]

_KNACKS: dict[str | None, Attribute] = {
    "strength": "strength",
    "agility": "agility",
    **dict.fromkeys(("smarts", "senses", "courage", "kindness"), "smarts"),
}
_GROWTH = {"stronger": "strength", "faster": "agility", "cleverer": "smarts"}
HIGHEST_GROWN = 3
"""With more, a hero could hardly miss."""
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
        return {**super().exported_stats(fighter), **making.own_keys(self, fighter)}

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
        super().reward(play)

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

    def impose(self, play: QuestPlay, name: str, condition: str, goes: int | None, by: str | None) -> None:
        """Whatever costs a go is a stun token (MQ-39)."""
        if EFFECTS[condition] == "loses_go":
            play.tell(events.Stunned(name, effects.add_stun(play, name, goes or 1)))
        elif condition == "poisoned":
            effects.envenom(play, [name], goes or 1)
        else:
            super().impose(play, name, condition, goes, by)

    def lift(self, play: QuestPlay, name: str, condition: str) -> None:
        if EFFECTS[condition] == "loses_go":
            play.change_sheet(name, stun=0)
        elif condition == "poisoned":
            play.change_sheet(name, venom=0, fresh_venom=0)
        super().lift(play, name, condition)

    def require_healable(self, play: QuestPlay, name: str) -> None:
        if play[name].sheet.summoner:
            checks.require_in_play(play, name)
        super().require_healable(play, name)
        if source := stats.source_of_sickness(play):
            play.object_to(refusals.TooSickToHeal(source))
        if not play[name].in_play and not self.rules.healing_revives:
            play.object_to(refusals.OutUntilTheEnd(name))

    def tamed(self, sheet: Sheet) -> Sheet:
        powers = replace(sheet.powers, sickness=False, ethereal=False, opening_venom=0, summons=())
        return replace(self.at_ease(sheet), powers=powers, treasure=(), summoner=None)

    def ways_to_grow(self, hero: Character) -> tuple[str, ...]:
        room = (way for way, stat in _GROWTH.items() if getattr(hero.sheet, stat) < HIGHEST_GROWN)
        return (*room, *super().ways_to_grow(hero))

    def grow(self, play: QuestPlay, name: str, way: str) -> None:
        if stat := _GROWTH.get(way):
            play.change_sheet(name, **{stat: getattr(play[name].sheet, stat) + 1})
        super().grow(play, name, way)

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
        return (
            *(word for word, held in tokens.items() if held),
            *dict.fromkeys(boosts),
            *super().conditions(state, fighter),
        )
