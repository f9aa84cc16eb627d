"""Sentences that are no commands, though they may fit one."""

from combat.core.references import called
from intents.meaning import Decision, Intent
from intents.words import words_of
from talebox.conversation.sitting import Sitting
from talebox.vocabulary import DEFAULT_WAKE_WORD, OWN_NAME

LONGEST_PLAYER_NAME = 2
"""In words. A longer start to "... is the ranger" is a remark."""
_HELLOS = frozenset({"hello", "hallo", "hullo", "hi", "hiya", "howdy"})
_WITH_A_HELLO = _HELLOS | {"oh", "hey", "there", "again", "tale", "box", OWN_NAME}


def is_a_hello(sitting: Sitting, heard: str) -> bool:
    words = set(words_of(heard)) - set(words_of(sitting.matches.grammar.wake_word or DEFAULT_WAKE_WORD))
    return words <= _WITH_A_HELLO and not words.isdisjoint(_HELLOS)


def is_a_remark(sitting: Sitting, decision: Decision) -> bool:
    intent = decision.intents[0]
    if intent.action == "set_looks":
        return not decision.addressed and _only_notices_a_look(sitting, intent)
    return intent.action == "assign_player" and not _names_a_player(sitting, intent)


def _only_notices_a_look(sitting: Sitting, intent: Intent) -> bool:
    said = intent.slots.get("said")
    is_idle = said != "on_purpose" if _is_about_a_monster(sitting, intent) else said == "in_passing"
    return is_idle and sitting.match.state.in_fight


def _names_a_player(sitting: Sitting, intent: Intent) -> bool:
    """ "Mia is the ranger" does. "That is the goblin" does not."""
    words = words_of(str(intent.slots.get("player")))
    small = sitting.matches.grammar.phrasebook.talk.small_words
    is_a_name = len(words) <= LONGEST_PLAYER_NAME and small.isdisjoint(words)
    return is_a_name and not _is_about_a_monster(sitting, intent)


def _is_about_a_monster(sitting: Sitting, intent: Intent) -> bool:
    return any(one.side == "monsters" for one in called(sitting.match.state, str(intent.slots.get("target"))))
