"""The start and end of one fighter's go."""

from combat.games.tales_and_tails.changes import change_record, remove_conditions
from combat.games.tales_and_tails.entries import HouseRules
from combat.games.tales_and_tails.initiative import alternates
from combat.games.tales_and_tails.sheet import Character, Condition, Go, Record, TalesPlay, is_active

LAST_ONE_TURN: tuple[Condition, ...] = ("sleepy", "frozen", "blinded", "charmed")


def may_go(rules: HouseRules, record: Record, fighter: Character, current: Character | None) -> bool:
    """When sides alternate, those on a side may go in any order."""
    if current is None or fighter.name == current.name:
        return is_active(fighter)
    waiting = is_active(fighter) and fighter.name not in record.acted
    return waiting and fighter.side == current.side and alternates(rules, record)


def begin_go(play: TalesPlay, name: str) -> None:
    change_record(play, go=Go(name=name))
    if play[name].sheet.defending:
        play.change_sheet(name, defending=False)
    for fighter in play.fighters:
        if fighter.sheet.helped_by == name:
            play.change_sheet(fighter.name, helped_by=None)


def wearing_off(fighter: Character) -> list[Condition]:
    return [condition for condition in fighter.sheet.conditions if condition in LAST_ONE_TURN]


def end_go(play: TalesPlay, name: str, worn_off: list[Condition]) -> None:
    if worn_off:
        remove_conditions(play, name, *worn_off)
    plan = play.record.plan
    if plan is not None and plan.slots["actor"] == name:
        plan = None
    change_record(play, go=None, acted=(*play.record.acted, name), plan=plan)
