"""Checks: one die and an attribute."""

from typing import Any

from combat.core.dice import D6
from combat.games.mighty_quest import stats
from combat.games.mighty_quest.sheet import Attribute
from combat.games.mighty_quest.table import QuestPlay
from combat.shared.rolls import Trial, roll_trial

TARGETS = {"very_easy": 3, "easy": 4, "average": 5, "normal": 5, "hard": 6, "very_hard": 7}


def roll_feat(
    play: QuestPlay,
    actor: str,
    attribute: Attribute,
    needed: int,
    purpose: str,
    *,
    called: int | None = None,
    bonus: int = 0,
) -> dict[str, Any]:
    """The fields that every kind of `FeatRolled` has."""
    sheet, rolled_by_box = play[actor].sheet, len(play.box_faces)
    bonus += stats.check_bonus(sheet, attribute)
    rolled = roll_trial(
        play, Trial(actor=actor, purpose=purpose, dice=D6, bonus=bonus, needed=needed, called=called)
    )
    by_hand = len(play.box_faces) == rolled_by_box
    return dict(
        rolled.told, passed=rolled.passed, attribute=attribute, venomed=bool(sheet.venom), by_hand=by_hand
    )
