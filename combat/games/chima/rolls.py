"""Two dice against a number, which they must beat. Doubles at either end are epic."""

from combat.core.dice import TWO_D6, Dice
from combat.games.chima.events import Epic, SkillChecked
from combat.games.chima.sheet import ChimaPlay
from combat.shared import rolls

_EPICS: dict[tuple[int, ...], Epic] = {(1, 1): "failure", (6, 6): "win"}


def roll_to_beat(
    play: ChimaPlay, actor: str, purpose: str, bonus: int, number: int, called: int | None = None
) -> tuple[rolls.Rolled, Epic]:
    trial = rolls.Trial(
        actor=actor,
        purpose=purpose,
        dice=TWO_D6,
        bonus=bonus,
        needed=number + 1,
        called=called,
        highest_wins=True,
        lowest_fails=True,
    )
    rolled = rolls.roll_trial(play, trial)
    epic = _EPICS.get(rolled.faces, "none")
    return rolled, "none" if rolled.passed and epic == "failure" else epic


def roll_amount(play: ChimaPlay, dice: Dice, by: str, purpose: str) -> int:
    """Never less than one, so that every hit brings the end of a battle nearer."""
    return max(1, rolls.roll_amount(play, dice, by, purpose))


def roll_check(
    play: ChimaPlay,
    actor: str,
    skill: str | None,
    difficulty: int,
    kind: type[SkillChecked] = SkillChecked,
    bonus: int = 0,
) -> bool:
    level = getattr(play[actor].sheet.skills, skill) if skill else 0
    rolled, epic = roll_to_beat(play, actor, skill or "skill_check", level + bonus, difficulty)
    play.tell(kind(**rolled.told, passed=rolled.passed, epic=epic))
    return rolled.passed
