"""The answer to an open question, in whatever words it comes."""

from collections import Counter

from intents.grammar.entries import FIGHTER
from intents.lang.en import roles
from intents.meaning import ANSWER, ANYTHING, Intent, SlotValue
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.descriptions import describing_words_in, name_in
from intents.parse.learnt.mentions import mentioned, value_at
from intents.parse.learnt.offers import by_order
from intents.parse.learnt.slots import Filled, items_in, listed, names_in
from intents.parse.learnt.terms import HERO, ROLES
from intents.parse.learnt.vectors import is_everyday_word
from intents.typos import is_slip

_ANSWERS_TOO = frozenset({ANSWER, "assign_player", "correct", "correct_roll", "appear", "switch_game"})
"""These actions are said in the words that also answer a question: "I'll be the knight", "no, it's a six"."""
_SHORT = 4


def may_answer(action: str, clause: Clause) -> bool:
    """ "I hit the big one" answers "at whom?", and keeps the spell that was asked about."""
    context = clause.sentence.context
    if clause.is_a_wh_question:
        return False
    if action == "attack" and context.expects == FIGHTER:
        return HERO not in clause.words
    if action == "assign_player" and context.expects == ANYTHING:
        return HERO not in clause.words
    return action in _ANSWERS_TOO or (action == "use_item" and context.expects == "item")


def is_a_player(clause: Clause) -> bool:
    return clause.sentence.context.moment == "setup" and len(names_in(clause)) == 1


def yes_or_no(clause: Clause, label: Intent) -> Filled:
    """To "anyone else?", a name means yes, and answers the next question too."""
    value = label.slots.get("value", "yes")
    names = names_in(clause) if value == "yes" and is_a_player(clause) else []
    is_a_name = names and (
        names[0][0].isupper()
        or not is_everyday_word(names[0])
        or not roles.JOINING_IN.isdisjoint(clause.words)
    )
    is_known = (len(clause.words) > 1 and any(map(is_everyday_word, clause.words))) or any(
        is_slip(clause.words[0], word) or clause.words[0] == word for word in roles.A_WHOLE_ANSWER
    )
    then = (Intent(ANSWER, {"value": names[0]}),) if is_a_name else ()
    return Filled(Intent(ANSWER, {"value": value}), float(bool((label.slots and is_known) or then)), then)


def bare_answer(clause: Clause) -> SlotValue | None:
    """The answer of a clause that holds nothing else but the words of choosing: "um, the big one please"."""
    context = clause.sentence.context
    if context.expects in (None, "yes_no", "number", "numbers", ANYTHING):
        return None
    said = clause.sentence.words[clause.span.start : clause.span.stop]
    if placed := by_order(said, context.in_order):
        return placed
    rest = [word for word in clause.words if word not in ROLES]
    return answer_in(clause) if roles.CHOOSING.issuperset(rest) else None


def evident_answer(clause: Clause) -> Filled | None:
    """An answer with other words around it: "yeah, we're all tired", "he fancies the archer"."""
    context, words = clause.sentence.context, clause.words
    if clause.is_a_wh_question:
        return None
    if context.expects == "yes_no":
        opening = next((word for word in words if word not in ("oh", "well", "ooh")), "")
        value = roles.PLAIN_ANSWERS.get(opening)
        others = {roles.PLAIN_ANSWERS.get(word, value) for word in words}
        if value and others == {value} and (value == "no" or roles.SECOND_THOUGHTS.isdisjoint(words)):
            return yes_or_no(clause, Intent(ANSWER, {"value": value}))
        is_joining = is_a_player(clause) and (roles.JOINING_IN.intersection(words) or len(words) <= _SHORT)
        return (
            yes_or_no(clause, Intent(ANSWER)) if is_joining and roles.NOBODY_ELSE.isdisjoint(words) else None
        )
    if context.expects in (None, ANYTHING, FIGHTER) or not roles.DENIALS.isdisjoint(words[:3]):
        return None
    answer = answer_in(clause)
    is_offered = answer is not None and (not context.choices or answer in context.choices)
    return Filled(Intent(ANSWER, {"value": answer}), 1.0) if answer and is_offered else None


def answer_in(clause: Clause) -> SlotValue | None:
    """The one value that the clause gives for the list that the question expects."""
    expects = clause.sentence.context.expects
    if expects in ("number", "numbers"):
        numbers = _numbers(clause)
        return (numbers if expects == "numbers" else numbers[-1]) if numbers else None
    if expects == "yes_no":
        return None
    if expects == FIGHTER:
        return _fighter(clause)
    if expects == ANYTHING:
        return " and ".join(names_in(clause)) or None
    repairs = [at for at, word in enumerate(clause.words[:-1]) if word in roles.REPAIRS and at > 0]
    if repairs and (mended := answer_in(clause.part(repairs[-1] + 1))):
        return mended  # "The knight, no, the ranger."
    values = items_in(clause) if expects == "item" else listed(clause, expects or "")
    offered = [value for value in values if value in clause.sentence.context.choices]
    return next(iter(offered), None) or _hinted_at(clause, expects or "") or next(iter(values), None)


def _hinted_at(clause: Clause, source: str) -> str | None:
    """The one choice that a word of its name or its clues point to: "the mighty one", "the big monkey"."""
    sentence, context = clause.sentence, clause.sentence.context
    said = set(sentence.words[clause.span.start : clause.span.stop]) - sentence.talk.small_words
    said |= {word.removesuffix("s") for word in said} | {f"{word}s" for word in said}
    hints = Counter({value: len(said & clues) for value, clues in context.clues.items()})
    names = sentence.lexicon.names(source)
    hints.update({name.value for word in said for name in names.with_part(word)} & context.choices)
    (best, most), (_, next_most) = (*hints.most_common(2), ("", 0), ("", 0))[:2]
    return best if most > next_most else None


def _numbers(clause: Clause) -> tuple[int, ...]:
    """ "A six, I got a six" is one die, and "a four and a four" is two."""
    if doubles := [roles.DOUBLES[word] for word in clause.words if word in roles.DOUBLES]:
        return (doubles[0], doubles[0])
    numbers: list[int] = []
    last = 0
    for at, term in enumerate(clause.terms):
        is_a_die = term.word == "one" and clause.word_at(at - 1) in roles.BEFORE_ONE_OF_TWO_DICE
        is_ruled_out = not roles.NOT_THE_ROLL.isdisjoint(clause.words[max(at - 2, 0) : at])
        is_ruled_out = is_ruled_out or clause.word_at(at - 1) in roles.BEFORE_AN_AGE
        if not isinstance(term.value, int) or is_a_die or is_ruled_out:
            continue
        following = "" if clause.pauses_after(at) else clause.word_at(at + 1)
        is_counting = following.endswith("s") or following in roles.AFTER_A_COUNT
        is_counting = is_counting and following not in roles.REPAIRS
        if is_counting and following not in roles.AFTER_A_ROLL | roles.COUNTED - {"more"}:
            return ()
        between, last = clause.words[last:at], at
        is_spelt_out = len(numbers) > 1 and "".join(map(str, numbers)) == str(term.value)
        if is_spelt_out or (roles.REPAIRS | roles.TOTALS).intersection(between):
            numbers.clear()
        if numbers[-1:] != [term.value] or {"and", "plus", "another"}.intersection(between):
            numbers.append(term.value)
    return tuple(numbers * 2 if "double" in clause.words and len(numbers) == 1 else numbers)


def _fighter(clause: Clause) -> str | None:
    named = mentioned(clause)
    foes = [at for at in named if clause.words[at] != HERO]
    if named:
        value = value_at(clause, (foes or named)[-1])
        place = tuple(describing_words_in(value)) if not name_in(value) else ()
        return by_order(place, clause.sentence.context.in_order) or value
    return "@me" if roles.SPEAKER_AS_OBJECT.intersection(clause.words) else None
