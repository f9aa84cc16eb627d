"""What the table may say to an adventure, and what a sentence means there."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Decision, Intent
from talebox.adventures.engine.exploring import addressee
from talebox.adventures.engine.riddles import plain_words
from talebox.adventures.engine.standing import Standing
from talebox.adventures.library import shelf
from talebox.adventures.model import Choice
from talebox.adventures.view import options_at
from talebox.conversation.adventuring.guesses import as_a_guess, as_guessed

ONLY_AN_IDEA_HERE = frozenset({"hide", "move", "defend", "charm", "break_darkness", "make_plan"})
HUGS = frozenset({"hug", "hugs", "cuddle", "cuddles", "kiss", "kisses"})
"""They are not among the offers, where they would stand in the way of a game that has its own hug."""
OPENERS = ("let's", "I want to", "we")
_THING = re.compile(
    r"\bthe(?: [\w'-]+){1,3}?(?= (?:to|with|for|on|in|into|and|of|at|from|over|up|down)\b|\W*$)"
)
FIGHTING_WORDS = frozenset({"attack", "attacks", "fight", "fights", "hit", "hits", "shoot", "shoots"})


def titles(rules: str) -> dict[str, tuple[str, ...]]:
    covers = (book.cover for book in shelf(rules))
    return {one.name: (one.name, one.name.removeprefix("The "), *one.sounds_like) for one in covers}


def listening_in(standing: Standing, context: Context) -> Context:
    flags = {
        "story": not standing.journey.ended,
        "scene": standing.is_choosing,
        "riddle": standing.is_choosing and standing.scene.riddle is not None and not context.expects,
        "story_fight": standing.fight is not None,
        "lone_choice": len(standing.offered) == 1 and not (standing.scene.riddle or context.expects),
    }
    offers = {option.say: (option.say, *option.also) for option in options_at(standing, even_unsaid=True)}
    for say, wordings in _as_children_put_them(standing.open_choices).items():
        offers[say] += wordings
    if flags["riddle"] and standing.scene.riddle:
        offers |= {answer: as_guessed(answer) for answer in standing.scene.riddle.answers}
    on = {flag for flag, is_on in flags.items() if is_on}
    return replace(context, offers=offers, flags=context.flags | on)


def _as_children_put_them(choices: Sequence[Choice]) -> dict[str, tuple[str, ...]]:
    """ "Let's follow the crumbs to the cellar", "the crumbs" and "the cellar", for the recogniser."""
    things = {choice.say: _THING.findall(choice.say.lower()) for choice in choices}
    mentions = Counter(word for say in things for word in set(plain_words(say)))
    return {
        say: (
            *(f"{opener} {say}" for opener in OPENERS),
            *(thing for thing in named if mentions[plain_words(thing)[-1]] == 1),
        )
        for say, named in things.items()
    }


def as_meant(
    standing: Standing, decision: Decision, grammar: Grammar, context: Context, *, typed: bool
) -> Decision:
    """An offer that was taken becomes its move, and a word or two after a riddle becomes a guess."""
    moves = {
        option.say: Intent(option.order.action, option.order.slots)
        for option in options_at(standing, even_unsaid=True)
    }
    words = decision.command_words or decision.heard

    def meant(intent: Intent) -> Intent:
        if intent.action == ANSWER:
            move = moves.get(str(intent.slots.get("value")))
            return Intent(move.action, {**move.slots, **_hero_named(standing, words)}) if move else intent
        return _in_a_scene(standing, intent, words) if standing.is_choosing else intent

    first_action = decision.intents[0].action if decision.verdict != "ignore" else None
    if (
        standing.fight
        and first_action in ("try_something", ANSWER)
        and not HUGS.isdisjoint(plain_words(words))
    ):
        hug = Intent("win_over", {"way": "kindness", **_hero_named(standing, words)})
        return replace(decision, verdict="act", intents=(hug,))
    first, then = map(meant, decision.intents), map(meant, decision.then)
    decision = replace(decision, intents=tuple(first), then=tuple(then))
    if standing.is_choosing and standing.scene.riddle and not context.expects:
        context = replace(context, needs_wake_word=False) if typed else context
        return as_a_guess(standing.scene.riddle, decision, grammar, context)
    return decision


def _hero_named(standing: Standing, sentence: str) -> dict[str, str]:
    """ "Hazel follows the paw prints" is Hazel's choice, whoever was invited."""
    words = plain_words(sentence)
    for hero in standing.state.side("heroes"):
        names = map(plain_words, filter(None, (hero.name, hero.player)))
        if any(words[: len(name)] == name for name in names):
            return {"actor": hero.name}
    return {}


def _in_a_scene(standing: Standing, intent: Intent, words: str) -> Intent:
    """ "I attack the king" takes the choice that starts a fight here. "I smash the barrel" is an idea."""
    choices: list[Choice] = []
    if intent.action == "attack" or (intent.action == "start_fight" and not intent.slots):
        onward = [
            (one, standing.adventure[one.to]) for one in standing.open_choices if one.to and not one.check
        ]
        choices = [one for one, scene in onward if scene.fight and standing.journey.place and not scene.place]
    elif intent.action == "talk_to":
        who = set(plain_words(str(intent.slots.get("character", ""))))
        is_here = addressee(standing, " ".join(who)) is not None
        choices = [one for one in standing.open_choices if not is_here and who & set(plain_words(one.say))]
    if len(choices) == 1:
        return Intent("choose", {"choice": choices[0].say})
    is_a_blow = intent.action in ("attack", "spell") and FIGHTING_WORDS.isdisjoint(plain_words(words))
    is_an_idea = is_a_blow or intent.action in ONLY_AN_IDEA_HERE
    return Intent("try_something", {"idea": words}) if is_an_idea else intent
