"""What a family has taught the box: a sentence that it missed, with the meaning of the next one."""

from dataclasses import dataclass

from combat.core.binding import FIGHTER_SLOTS
from combat.core.state import Order
from intents.meaning import Decision, Intent
from intents.words import words_of
from talebox.store.household import Household, Register

LEARNT = Register("learnt_sentences", Order)
MOST_LEARNT = 200
LONGEST_LESSON = 15
"""In words. Anything longer is talk, and would never be said the same way twice."""
AFTER_A_MUDDLE = frozenset({"repeat", "help", "stop"})
"""These follow a missed sentence because it was missed, and not because they mean the same."""


@dataclass(frozen=True)
class Lesson:
    sentence: str
    meaning: Order


def sentence_to_learn(heard: str, wake_word: str | None, magic_word: str | None) -> str:
    """Empty if it is not one to keep."""
    sentence = f" {' '.join(words_of(heard))} "
    for word in filter(None, (wake_word, magic_word)):
        sentence = sentence.replace(f" {' '.join(words_of(word))} ", " ")
    return sentence.strip() if len(sentence.split()) <= LONGEST_LESSON else ""


def may_be_a_lesson(decision: Decision) -> bool:
    return (
        decision.verdict == "act" and not decision.then and decision.intents[0].action not in AFTER_A_MUDDLE
    )


def lesson(sentence: str, meant: Order) -> Lesson:
    """A fighter whom the sentence does not name is settled afresh each time, and so is the roll."""
    named = set(sentence.split())
    slots = {
        slot: value
        for slot, value in meant.slots.items()
        if slot != "roll" and (slot not in FIGHTER_SLOTS or named.issuperset(words_of(str(value))))
    }
    return Lesson(sentence, Order(meant.action, slots))


def learnt(household: Household) -> dict[str, Intent]:
    return {sentence: Intent(one.action, one.slots) for sentence, one in household[LEARNT].items()}
