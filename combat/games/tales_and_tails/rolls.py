"""The d20: bonuses, Advantage, and defensive rolls with their second chance."""

from dataclasses import dataclass, replace
from typing import Any

from combat.core.dice import D20, Dice
from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.changes import remove_conditions, spend_hope
from combat.games.tales_and_tails.entries import HouseRules
from combat.games.tales_and_tails.questions import SpendHopeToReroll
from combat.games.tales_and_tails.sheet import StatName, TalesPlay

INSPIRED_BONUS = 2
COMBO_BONUS = 2
TWO_D20 = Dice(2, 20)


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


@dataclass(frozen=True)
class Result:
    face: int
    spare_face: int | None
    bonus: int
    needed: int
    passed: bool


def roll_d20(play: TalesPlay, rules: HouseRules, attempt: Attempt) -> Result:
    """Uses up Inspired, Help and, for an Action, a Team Combo."""
    name = attempt.actor
    sheet = play[name].sheet
    helped, combo = sheet.helped_by is not None, sheet.in_combo and attempt.is_action
    inspired = "inspired" in sheet.conditions
    bonus = sheet.stats[attempt.stat] if attempt.bonus is None else attempt.bonus
    bonus += INSPIRED_BONUS * inspired + COMBO_BONUS * combo
    spare = None
    if helped == attempt.hindered:
        (face,) = play.roll(D20, name, attempt.purpose, called=attempt.called)
    else:
        face, spare = sorted(_two_faces(play, attempt), reverse=helped)
    if helped or combo:
        play.change_sheet(name, helped_by=None, in_combo=sheet.in_combo and not combo)
    if inspired:
        remove_conditions(play, name, "inspired")
    needed = attempt.dc + (not rules.equal_succeeds)
    return Result(face, spare, bonus, needed, _passes(rules, face, face + bonus >= needed))


def check(
    play: TalesPlay,
    rules: HouseRules,
    attempt: Attempt,
    told_as: type[events.StatRolled] = events.StatRolled,
    **details: Any,
) -> bool:
    result = roll_d20(play, rules, attempt)
    play.tell(_event(told_as, attempt, result, **details))
    return result.passed


def defensive_roll(play: TalesPlay, rules: HouseRules, attempt: Attempt, *, matters: bool = True) -> bool:
    """A hero who fails and holds a Hope Token is offered one more roll, which stands."""
    name = attempt.actor
    result = roll_d20(play, rules, replace(attempt, is_action=False))
    hopeful = play[name].sheet.progress.hope > 0 and not play.box_plays(name)
    offered = matters and hopeful and not result.passed
    play.tell(_event(events.DefenceRolled, attempt, result, reroll_offered=offered))
    if not offered or play.ask(SpendHopeToReroll(actor=name)) == "no":
        return result.passed
    spend_hope(play, name)
    (face,) = play.roll(D20, name, attempt.purpose)
    passed = _passes(rules, face, face + result.bonus >= result.needed)
    again = Result(face, None, result.bonus, result.needed, passed)
    play.tell(_event(events.DefenceRolled, attempt, again, is_reroll=True))
    return passed


def defence(name: str, stat: StatName, dc: int, called: int | None = None) -> Attempt:
    return Attempt(actor=name, purpose=f"{stat}_defence", stat=stat, dc=dc, called=called)


def _two_faces(play: TalesPlay, attempt: Attempt) -> tuple[int, ...]:
    name, purpose = attempt.actor, attempt.purpose
    if attempt.called is None:
        return play.roll(TWO_D20, name, purpose, each=True)
    return play.roll(D20, name, purpose, called=attempt.called) + play.roll(D20, name, "second_die")


def _passes(rules: HouseRules, face: int, enough: bool) -> bool:
    return face == D20.sides if rules.natural_rolls and face in (1, D20.sides) else enough


def _event(
    kind: type[events.StatRolled], attempt: Attempt, result: Result, **details: Any
) -> events.StatRolled:
    return kind(
        actor=attempt.actor,
        faces=(result.face,),
        bonus=result.bonus,
        needed=result.needed,
        passed=result.passed,
        stat=attempt.stat,
        spare_face=result.spare_face,
        **details,
    )
