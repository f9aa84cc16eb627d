"""The d20: bonuses, Advantage, and defensive rolls with their second chance."""

from dataclasses import dataclass, replace
from typing import Any

from combat.core.dice import D20
from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.effects import remove_conditions, spend_hope
from combat.games.tales_and_tails.questions import SpendHopeToReroll
from combat.games.tales_and_tails.sheet import StatName, TalesPlay
from combat.games.tales_and_tails.table import HouseRules
from combat.shared.conditions import is_counted
from combat.shared.rolls import Rolled, Trial, roll_trial

INSPIRED_BONUS = 2
COMBO_BONUS = 2


@dataclass(frozen=True, kw_only=True)
class Attempt:
    actor: str
    purpose: str
    stat: StatName
    dc: int
    bonus: int | None = None
    """In place of the stat's."""
    hindered: bool = False
    is_action: bool = True
    called: int | None = None


def roll_d20(play: TalesPlay, rules: HouseRules, attempt: Attempt) -> Rolled:
    """Uses up Inspired, Help and, for an Action, a Team Combo."""
    name = attempt.actor
    sheet = play[name].sheet
    helped, combo = sheet.helped_by is not None, sheet.in_combo and attempt.is_action
    inspired = "inspired" in sheet.conditions
    bonus = sheet.stats[attempt.stat] if attempt.bonus is None else attempt.bonus
    bonus += INSPIRED_BONUS * inspired + COMBO_BONUS * combo
    if helped or combo:
        play.change_sheet(name, helped_by=None, in_combo=sheet.in_combo and not combo)
    if inspired and not is_counted(play[name], "inspired"):
        remove_conditions(play, name, "inspired")
    return roll_trial(play, _trial(rules, attempt, bonus, advantage=helped - attempt.hindered))


def _trial(rules: HouseRules, attempt: Attempt, bonus: int, advantage: int = 0) -> Trial:
    return Trial(
        actor=attempt.actor,
        purpose=attempt.purpose,
        dice=D20,
        bonus=bonus,
        needed=attempt.dc + (not rules.equal_succeeds),
        called=attempt.called,
        advantage=advantage,
        highest_wins=rules.natural_rolls,
        lowest_fails=rules.natural_rolls,
    )


def check(
    play: TalesPlay,
    rules: HouseRules,
    attempt: Attempt,
    told_as: type[events.StatRolled] = events.StatRolled,
    **details: Any,
) -> bool:
    result = roll_d20(play, rules, attempt)
    play.tell(roll_event(told_as, attempt, result, **details))
    return result.passed


def defensive_roll(play: TalesPlay, rules: HouseRules, attempt: Attempt, *, matters: bool = True) -> bool:
    """A hero who fails and holds a Hope Token is offered one more roll, which stands."""
    name = attempt.actor
    result = roll_d20(play, rules, replace(attempt, is_action=False))
    hopeful = play[name].sheet.progress.hope > 0 and not play.box_plays(name)
    offered = matters and hopeful and not result.passed
    play.tell(roll_event(events.DefenceRolled, attempt, result, reroll_offered=offered))
    if not offered or play.ask(SpendHopeToReroll(actor=name)) == "no":
        return result.passed
    spend_hope(play, name)
    again = roll_trial(play, _trial(rules, replace(attempt, called=None), result.bonus))
    play.tell(roll_event(events.DefenceRolled, attempt, again, is_reroll=True))
    return again.passed


def defence(name: str, stat: StatName, dc: int, called: int | None = None) -> Attempt:
    return Attempt(actor=name, purpose=f"{stat}_defence", stat=stat, dc=dc, called=called)


def roll_event(
    kind: type[events.StatRolled], attempt: Attempt, result: Rolled, **details: Any
) -> events.StatRolled:
    return kind(
        **result.told, passed=result.passed, stat=attempt.stat, spare_face=result.spare_face, **details
    )
