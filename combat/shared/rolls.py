"""Every attack and check of every game is rolled here, so help for a hero needs adding only once."""

from typing import Any, NamedTuple

from combat.core.dice import Dice
from combat.core.play import Play

QUIET_LEEWAY = 2
"""By how much a real die may miss for a hero who is being quietly helped."""


class Trial(NamedTuple):
    """A roll that is about to be made."""

    actor: str
    purpose: str
    dice: Dice
    bonus: int
    needed: int
    """The least total that passes."""
    called: int | None = None
    """A result that came with the command."""
    advantage: int = 0
    """1 rolls a second die and keeps the higher, and -1 the lower."""
    highest_wins: bool = False
    lowest_fails: bool = False

    def passes(self, faces: tuple[int, ...], bonus: int) -> bool:
        if self.highest_wins and min(faces) == self.dice.sides:
            return True
        return sum(faces) + bonus >= self.needed and not (self.lowest_fails and max(faces) == 1)


class Rolled(NamedTuple):
    actor: str
    faces: tuple[int, ...]
    bonus: int
    needed: int
    passed: bool
    spare_face: int | None = None

    @property
    def told(self) -> dict[str, Any]:
        """The fields that `Attacked` and `Checked` share."""
        return {"actor": self.actor, "faces": self.faces, "bonus": self.bonus, "needed": self.needed}


def roll_trial(play: Play[Any, Any], trial: Trial) -> Rolled:
    """A miss that is let through has its number lowered, so that the arithmetic which is told holds."""
    hero, counts = play[trial.actor], trial.purpose != "initiative"
    bonus, by_box = trial.bonus + hero.boost * counts, len(play.box_faces)
    if hero.lasting:
        bonus += (hero.is_under("helps") - hero.is_under("hinders")) * a_little(trial.dice)
    if (hero.boost or hero.sure) and counts:
        play.change(hero.name, boost=0, sure=False)
    faces, spare = _throw(play, trial)
    leeway = 0
    if hero.quiet_help and counts and len(play.box_faces) > by_box:
        again = tuple(play.box_die(trial.dice.sides) for _ in faces)
        faces = again if sum(again) > sum(faces) and trial.advantage >= 0 else faces
    elif hero.quiet_help and counts:
        leeway = QUIET_LEEWAY
    passed = trial.passes(faces, bonus)
    if not passed and ((hero.sure and counts) or trial.passes(faces, bonus + leeway)):
        return Rolled(hero.name, faces, bonus, min(trial.needed, sum(faces) + bonus), True, spare)
    return Rolled(hero.name, faces, bonus, trial.needed, passed, spare)


def a_little(dice: Dice) -> int:
    """What a helping hand is worth on these dice."""
    return 2 if dice.count * dice.sides > 6 else 1


def roll_amount(play: Play[Any, Any], dice: Dice, by: str, purpose: str) -> int:
    return sum(play.roll(dice, by, purpose) if dice.count else ()) + dice.bonus


def _throw(play: Play[Any, Any], trial: Trial) -> tuple[tuple[int, ...], int | None]:
    actor, dice = trial.actor, trial.dice
    if not trial.advantage:
        return play.roll(dice, actor, trial.purpose, called=trial.called), None
    if trial.called is None:
        both = play.roll(Dice(2, dice.sides), actor, trial.purpose, each=True)
    else:
        both = play.roll(dice, actor, trial.purpose, called=trial.called) + play.roll(
            dice, actor, "second_die"
        )
    face, spare = sorted(both, reverse=trial.advantage > 0)
    return (face,), spare
