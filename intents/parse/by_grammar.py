"""Reads typed or freely recognised text by the phrase files' templates, with some leeway."""

from dataclasses import dataclass, replace
from itertools import pairwise

from intents import actions
from intents.grammar.entries import OPENER
from intents.grammar.table import Grammar
from intents.lang.en import roles
from intents.meaning import Context
from intents.parse import costs
from intents.parse.guard import QUESTION_MARK, Objection, guard_of
from intents.parse.loose_sentence import LooseSentence
from intents.parse.matching import Matcher, Parse
from intents.parse.reading import Interpretation, Reading
from intents.parse.sentence import is_only_gear

_READINGS_SHOWN = 5
_LETTERS_PER_DOUBT = 40
"""A short sentence proves little: its doubt may be no more than its letters divided by this."""
_CONFIDENCE_PER_DOUBT = 0.25
_DOUBTFUL = 0.42
"""The confidence of a reading that took too great a liberty, or that has a close rival."""


@dataclass(frozen=True)
class GrammarResult:
    found: Interpretation
    is_plain: bool = False
    """The templates account for every word, so that no other reading need be tried."""
    denied: str = ""
    """An action that the sentence fits, and is only talk about."""


def read_by_grammar(sentence: LooseSentence, matcher: Matcher, grammar: Grammar) -> GrammarResult:
    credible = [match for match in matcher.matches() if _is_credible(match, sentence.talk.small_words)]
    credible = [match for match in credible if not _throws_a_weapon(match, sentence.context)]
    matches = _best_of_each(credible, sentence.context)
    found = _interpret(matches, sentence, grammar)
    if found.readings:
        return GrammarResult(
            found, found.readings[0].confidence > _DOUBTFUL and _is_plain(matches[0], sentence)
        )
    objection = _objection(matches[0], sentence, grammar) if matches else None
    is_denied = objection and objection.kind not in (QUESTION_MARK, OPENER)
    return GrammarResult(
        replace(found, addressed=matcher.frame.addressed),
        denied=matches[0].intent.action if is_denied else "",
    )


def _interpret(matches: list[Parse], sentence: LooseSentence, grammar: Grammar) -> Interpretation:
    if not matches:
        return Interpretation(sentence.text, reason="no command fits")
    best = matches[0]
    weighed = tuple((" ".join(one.path.words), round(1 - one.doubt, 2)) for one in matches[:_READINGS_SHOWN])
    if objection := _objection(best, sentence, grammar):
        return Interpretation(sentence.text, reason=str(objection), weighed=weighed)
    kept, confidence = [best], 1 - _CONFIDENCE_PER_DOUBT * best.doubt
    reason = "a near match" if best.doubt else "an exact match"
    if rival := next((other for other in matches[1:] if _is_close_call(best, other)), None):
        kept, confidence, reason = [best, rival], _DOUBTFUL, "two readings are close"
    elif best.worst > costs.SURE_UP_TO or best.doubt > costs.SURE_IN_ALL_UP_TO:
        confidence, reason = _DOUBTFUL, "the only reading is doubtful"
    readings = tuple(
        Reading(
            one.intent,
            confidence,
            sentence.as_typed(one.path.start, one.path.at),
            left_over=_left_over(one, sentence),
        )
        for one in kept
    )
    frame = best.frame
    return Interpretation(sentence.text, readings, 1.0, frame.addressed, frame.magic, reason, weighed)


def _left_over(match: Parse, sentence: LooseSentence) -> str:
    """Something more after "and". With "him" in it, it only tells how the deed goes: "and squashes him"."""
    tail = sentence.words[match.path.at : match.frame.end]
    is_more = len(tail) > 2 and tail[0] in roles.JOINERS and roles.THIRD_PERSON.isdisjoint(tail)
    return sentence.as_typed(match.path.at + 1, match.frame.end) if is_more else ""


def _is_credible(match: Parse, small_words: frozenset[str]) -> bool:
    """Doubt is worth a question only if enough else in the sentence speaks for the command."""
    names = match.fillings("name")
    if any(
        one.start == match.path.start and (small_words | roles.NOBODY).issuperset(one.words)
        for one in match.fillings("text")
    ):
        return False
    is_half_a_name = names and names[0].words == match.path.words and names[0].doubt > costs.TYPO
    if is_half_a_name and not match.entry.answers:
        return False
    if any(name.doubt <= costs.TYPO for name in names) or (names and match.entry.answers):
        return match.doubt <= costs.MOST_DOUBT
    if match.worst > costs.SURE_UP_TO and not (names and match.entry.strangers):
        return False
    return match.doubt <= max(costs.SOUND_ALIKE, sum(map(len, match.path.words)) / _LETTERS_PER_DOUBT)


def _throws_a_weapon(match: Parse, context: Context) -> bool:
    names = match.fillings("name")
    return match.entry.action == "use_item" and any(is_only_gear(one, context) for one in names)


def _is_plain(match: Parse, sentence: LooseSentence) -> bool:
    """Whether the templates leave nothing that the learnt reading could do better."""
    action, names = match.entry.action, match.fillings("name")
    if match.dropped_talk or match.fillings("stranger", "absent") or match.doubt > costs.TYPO:
        return False
    is_described = any(one.end - one.start > len(one.words) for one in names)
    is_described = is_described or not roles.IN_RETURN.isdisjoint(pairwise(sentence.words))
    may_be_more = any(roles.JOINERS.intersection(one.words) for one in match.fillings("text"))
    is_another_games = match.entry.is_guest and action in actions.STOOD_IN_FOR
    is_a_reason = sentence.context.expects == "yes_no" and action in actions.REASONS_FOR_AN_ANSWER
    is_a_reason = is_a_reason and sentence.words[0] in roles.PLAIN_ANSWERS
    is_a_bonus = action == "invent_item" and "plus" in sentence.words
    return not (is_described or may_be_more or is_another_games or is_a_reason or is_a_bonus)


def _best_of_each(matches: list[Parse], context: Context) -> list[Parse]:
    """One match for each meaning. What the game expects comes first among equals."""

    def surprises(match: Parse) -> int:
        slots = match.intent.slots.items()
        return sum(pair not in context.likely and pair[1] not in context.choices for pair in slots)

    best: dict[object, Parse] = {}
    for match in sorted(matches, key=lambda match: (match.precedence, surprises(match))):
        best.setdefault((match.intent.action, frozenset(match.intent.slots.items())), match)
    return list(best.values())


def _is_close_call(best: Parse, other: Parse) -> bool:
    if other.precedence == best.precedence:
        return True
    ours, theirs = best.intent.slots, other.intent.slots
    differs = other.intent.action != best.intent.action or any(
        ours.get(name, value) != value for name, value in theirs.items()
    )
    is_likeness = best.doubt > 0 and round(other.doubt - best.doubt, 6) != 0
    return differs and is_likeness and other.cost - best.cost < costs.CLOSE_CALL


def _objection(match: Parse, sentence: LooseSentence, grammar: Grammar) -> Objection | None:
    path, frame = match.path, match.frame
    own = set(range(path.start, path.at))
    for free in match.fillings("text", "stranger"):
        if len(free.words) > 1 and (free.start == path.start or free.kind == "stranger"):
            own -= set(range(free.start, free.end))
    names = {at for name in match.fillings("name", "text") for at in range(name.start, name.end)}
    # The wake word and the magic word are no cues either, whatever a family has chosen.
    tokens = [
        token if frame.start <= at < frame.end else replace(token, word="")
        for at, token in enumerate(sentence.tokens)
    ]
    may_rise = match.entry.question or bool(match.entry.answers)
    objections = guard_of(grammar.phrasebook).among(tokens, own, names)
    return next((one for one in objections if not (may_rise and one.kind == QUESTION_MARK)), None)
