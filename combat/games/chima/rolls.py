"""The rolls that attacks, checks and items share."""

from combat.core.dice import TWO_D6, Dice
from combat.games.chima.events import Epic, SkillChecked
from combat.games.chima.sheet import ChimaPlay

_EPICS: dict[tuple[int, ...], Epic] = {(1, 1): "failure", (6, 6): "win"}


def epic_of(faces: tuple[int, ...]) -> Epic:
    return _EPICS.get(faces, "none")


def beats(faces: tuple[int, ...], bonus: int, number: int) -> bool:
    epic = epic_of(faces)
    return sum(faces) + bonus > number if epic == "none" else epic == "win"


def roll_amount(play: ChimaPlay, dice: Dice, by: str, purpose: str) -> int:
    """Never less than one, so that every hit brings the end of a battle nearer."""
    faces = play.roll(dice, by, purpose) if dice.count else ()
    return max(1, sum(faces) + dice.bonus)


def roll_check(
    play: ChimaPlay, actor: str, skill: str | None, difficulty: int, kind: type[SkillChecked] = SkillChecked
) -> bool:
    level = getattr(play[actor].sheet.skills, skill) if skill else 0
    faces = play.roll(TWO_D6, actor, skill or "skill_check")
    passed = beats(faces, level, difficulty)
    play.tell(
        kind(actor=actor, faces=faces, bonus=level, needed=difficulty + 1, passed=passed, epic=epic_of(faces))
    )
    return passed
