"""Telling a guess at a riddle from talk."""

from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Decision, Intent
from talebox.adventures.engine.riddles import answer_in, plain_words
from talebox.adventures.model import Riddle
from talebox.narration.wording import with_article

LONGEST_BARE_GUESS = 2
LONGEST_GUESS = 3
LONGEST_RIGHT_GUESS = 7
"""In words, without articles. Anything longer is talk."""
DENIALS = frozenset({"not", "isnt", "cant"})
OPENERS = ("", "is it ", "it's ", "I think it's ")
COURTESIES = frozenset({"yes", "no", "thanks", "sorry"})


def as_guessed(answer: str) -> tuple[str, ...]:
    """The ways to say it that the recogniser should expect."""
    bare = " ".join(plain_words(answer))
    forms = dict.fromkeys((answer, bare, with_article(bare)))
    return tuple(f"{opener}{form}" for opener in OPENERS for form in forms)


def as_a_guess(riddle: Riddle, decision: Decision, grammar: Grammar, context: Context) -> Decision:
    first = decision.intents[0] if decision.verdict != "ignore" else Intent("")
    is_put_as_a_guess = first.action in (ANSWER, "guess")
    is_shut_out = context.needs_wake_word and not (decision.addressed or first.action == ANSWER)
    if not is_shut_out and (guess := _guess_in(riddle, decision, first, _chatter(grammar), context)):
        return Decision("act", decision.heard, (Intent("guess", {"guess": guess}),), command_words=guess)
    return Decision("ignore", decision.heard, addressed=decision.addressed) if is_put_as_a_guess else decision


def _guess_in(
    riddle: Riddle, decision: Decision, first: Intent, chatter: set[str], context: Context
) -> str | None:
    words = plain_words(decision.heard)
    if not DENIALS.isdisjoint(words):
        return None
    is_free = decision.verdict != "act" or first.action in (ANSWER, "guess", "try_something")
    if answer := answer_in(riddle, decision.heard):
        telling = [word for word in words if word not in chatter] or words
        is_the_point = answer_in(riddle, " ".join(telling[-len(plain_words(answer)) :])) is not None
        is_alone = len(words) == len(plain_words(answer))
        is_a_guess = first.action == "guess" or (
            is_free and is_the_point and len(words) <= LONGEST_RIGHT_GUESS
        )
        return answer if is_alone or is_a_guess else None
    if first.action == ANSWER:
        said, longest = words[-1] if words and len(words) <= LONGEST_RIGHT_GUESS else "", 1
    elif first.action == "guess":
        said, longest = str(first.slots["guess"]), LONGEST_GUESS
    elif is_free and context.just_invited and not context.unanswered:
        said, longest = decision.heard, LONGEST_BARE_GUESS
    else:
        return None
    # "A banana" could be an answer. "Okay", "thanks mum" and "I'm bored" could not.
    words = plain_words(said)
    return said if 0 < len(words) <= longest and chatter.isdisjoint(words) and "'" not in said else None


def _chatter(grammar: Grammar) -> set[str]:
    talk = grammar.phrasebook.talk
    openers = {word for phrase in (*talk.before, *talk.after, *talk.hails) for word in phrase}
    return openers | talk.small_words | talk.hums | talk.hesitations | talk.harmless | COURTESIES
