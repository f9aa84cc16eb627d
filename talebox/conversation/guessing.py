"""An answer that was not heard surely is said back, since a second try often sounds just the same."""

from dataclasses import replace

from combat.core.questions import Question
from combat.games import game_titles
from intents.meaning import ANSWER, ANYTHING, Decision, Intent
from talebox.notices import AnswerGuessed

YES, NO = Intent(ANSWER, {"value": "yes"}), Intent(ANSWER, {"value": "no"})
_CANNOT_BE_CHECKED = ("yes_no", ANYTHING)


def guess_at(question: Question | None, intent: Intent) -> AnswerGuessed | None:
    value = intent.slots.get("value")
    if question is None or question.expects in _CANNOT_BE_CHECKED or intent.action != ANSWER:
        return None
    if isinstance(value, tuple | int):
        return AnswerGuessed(numbers=value if isinstance(value, tuple) else (value,))
    if value not in question.offered:
        return None
    return AnswerGuessed(name=game_titles(value)[0] if question.expects == "game" else value)


def beside_a_guess(decision: Decision, doubted: Decision) -> Decision:
    """A "yes" settles the answer that was said back, and so does hearing it again."""
    said = decision.intents[:1]
    if said == doubted.intents[:1] or (said == (YES,) and decision.verdict == "act"):
        return replace(doubted, verdict="act", heard=decision.heard, magic=doubted.magic or decision.magic)
    return Decision("ignore", decision.heard, is_unclear=True) if said == (NO,) else decision
