"""What the table may say to an adventure, and what a sentence means there."""

from dataclasses import replace

from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Decision, Intent
from talebox.adventures.engine.riddles import answer_in, plain_words
from talebox.adventures.engine.standing import Standing
from talebox.adventures.library import shelf
from talebox.adventures.model import Riddle
from talebox.adventures.view import options_at

LONGEST_BARE_GUESS = 2
LONGEST_RIGHT_GUESS = 6
LONGEST_GUESS = 3
"""In words, without articles. Anything longer is talk."""
FIGHTING_WORDS = frozenset({"attack", "attacks", "fight", "fights", "hit", "hits", "shoot", "shoots"})
DENIALS = frozenset({"not", "isnt", "cant"})


def titles(rules: str) -> dict[str, tuple[str, ...]]:
    adventures = (book.adventure for book in shelf(rules))
    return {one.name: (one.name, one.name.removeprefix("The "), *one.sounds_like) for one in adventures}


def listening_in(standing: Standing, context: Context) -> Context:
    flags = {
        "story": not standing.journey.ended,
        "scene": standing.is_choosing,
        "riddle": standing.is_choosing and standing.scene.riddle is not None,
        "story_fight": standing.fight is not None,
        "lone_choice": len(standing.offered) == 1 and standing.scene.riddle is None,
    }
    offers = {option.say: (option.say, *option.also) for option in options_at(standing, even_unsaid=True)}
    if flags["riddle"] and standing.scene.riddle:
        offers |= {answer: (answer,) for answer in standing.scene.riddle.answers}
    on = {flag for flag, is_on in flags.items() if is_on}
    return replace(context, offers=offers, flags=context.flags | on)


def as_meant(
    standing: Standing, decision: Decision, grammar: Grammar, context: Context, *, typed: bool
) -> Decision:
    """An offer that was taken becomes its move, and a word or two after a riddle becomes a guess."""
    moves = {
        one.say: Intent(one.order.action, one.order.slots) for one in options_at(standing, even_unsaid=True)
    }

    def meant(intent: Intent) -> Intent:
        return moves.get(str(intent.slots.get("value")), intent) if intent.action == ANSWER else intent

    decision = replace(
        decision, intents=tuple(map(meant, decision.intents)), then=tuple(map(meant, decision.then))
    )
    context = replace(context, needs_wake_word=False) if typed else context
    if standing.is_choosing and decision.intents and decision.intents[0].action == "attack":
        decision = _instead_of_an_attack(standing, decision)
    riddle = standing.scene.riddle if standing.is_choosing else None
    return _as_a_guess(riddle, decision, grammar, context) if riddle else decision


def _instead_of_an_attack(standing: Standing, decision: Decision) -> Decision:
    """ "I attack the king" takes the choice that starts a fight here. "I smash the barrel" is an idea."""
    onward = [(one, standing.adventure[one.to]) for one in standing.open_choices if one.to and not one.check]
    fights = [one for one, scene in onward if scene.fight and standing.journey.place and not scene.place]
    words = decision.command_words or decision.heard
    if len(fights) == 1:
        return replace(decision, intents=(Intent("choose", {"choice": fights[0].say}),))
    if decision.verdict == "act" and FIGHTING_WORDS.isdisjoint(plain_words(words)):
        return replace(decision, intents=(Intent("try_something", {"idea": words}),))
    return decision


def _as_a_guess(riddle: Riddle, decision: Decision, grammar: Grammar, context: Context) -> Decision:
    first = decision.intents[0] if decision.verdict != "ignore" else Intent("")
    is_put_as_a_guess = first.action in (ANSWER, "guess")
    words = plain_words(decision.heard)
    is_shut_out = context.needs_wake_word and not (decision.addressed or is_put_as_a_guess)
    guess = None
    if is_shut_out or not DENIALS.isdisjoint(words):
        pass
    elif answer := answer_in(riddle, decision.heard):
        is_free = decision.verdict != "act" or first.action == "try_something"
        is_alone = len(words) == len(plain_words(answer))
        if is_put_as_a_guess or is_alone or (is_free and len(words) <= LONGEST_RIGHT_GUESS):
            guess = answer
    elif is_put_as_a_guess:
        said = str(first.slots.get("guess", decision.heard))
        guess = said if _could_be_a_thing(said, grammar, LONGEST_GUESS) else None
    elif decision.verdict != "act" and context.just_invited and not context.unanswered:
        guess = decision.heard if _could_be_a_thing(decision.heard, grammar, LONGEST_BARE_GUESS) else None
    if guess:
        return Decision("act", decision.heard, (Intent("guess", {"guess": guess}),), command_words=guess)
    return Decision("ignore", decision.heard, addressed=decision.addressed) if is_put_as_a_guess else decision


def _could_be_a_thing(said: str, grammar: Grammar, most_words: int) -> bool:
    """ "A banana" could. "Okay", "thanks mum" and "it's your turn" could not."""
    talk, words = grammar.phrasebook.talk, plain_words(said)
    chatter = {word for phrase in (*talk.before, *talk.after, *talk.hails) for word in phrase}
    chatter |= talk.small_words | talk.hums | talk.hesitations | talk.harmless | {"yes", "no", "thanks"}
    return 0 < len(words) <= most_words and chatter.isdisjoint(words)
