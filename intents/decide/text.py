"""Typed or freely recognised text to a decision: act, ask or ignore."""

from dataclasses import replace

from intents.grammar.table import Grammar
from intents.meaning import ANSWER, ANYTHING, Context, Decision, Intent
from intents.parse import costs
from intents.parse.guard import QUESTION_MARK, Objection
from intents.parse.loose_sentence import LooseSentence
from intents.parse.matching import Matcher, Parse

MAX_CHARACTERS = 2000
"""Twice what the app lets through."""

_READINGS_SHOWN = 5
_LETTERS_PER_DOUBT = 40
"""A short sentence proves little: its doubt may be no more than its letters divided by this."""


def understand(text: str, grammar: Grammar, context: Context, *, spoken: bool = False) -> Decision:
    """`spoken` marks a recogniser's free text, in which entries marked `addressed` need the wake word."""
    if len(text) > MAX_CHARACTERS:
        return Decision("ignore", text, reason="too long")
    sentence = LooseSentence(text, grammar, context)
    matcher = Matcher(sentence, grammar.compiled, spoken=spoken)
    credible = [match for match in matcher.matches() if _is_credible(match, sentence.talk.small_words)]
    matches = _best_of_each(credible, context)
    decision = _decide(matches, sentence, grammar)
    if decision.verdict == "ignore":
        decision = replace(decision, addressed=any(frame.addressed for frame in matcher.frames))
    if context.expects == ANYTHING and not (decision.verdict == "act" and _is_plain(matches[0])):
        frame = max(matcher.frames, key=lambda frame: (frame.addressed, frame.magic))
        if frame.start < frame.end:
            answer = Intent(ANSWER, {"value": sentence.as_typed(frame.start, frame.end)})
            return Decision(
                "act", text, (answer,), frame.addressed, frame.magic, "any words answer the question"
            )
    return decision


def _decide(matches: list[Parse], sentence: LooseSentence, grammar: Grammar) -> Decision:
    if not matches:
        return Decision("ignore", sentence.text, reason="no command fits")
    best = matches[0]
    readings = tuple((" ".join(one.path.words), round(1 - one.doubt, 2)) for one in matches[:_READINGS_SHOWN])
    if objection := _objection(best, sentence, grammar):
        return Decision("ignore", sentence.text, reason=str(objection), readings=readings)
    frame = best.frame
    decision = Decision("act", sentence.text, (best.intent,), frame.addressed, frame.magic, readings=readings)
    if rival := next((other for other in matches[1:] if _is_close_call(best, other)), None):
        return replace(
            decision, verdict="ask", intents=(best.intent, rival.intent), reason="two readings are close"
        )
    if best.worst > costs.SURE_UP_TO or best.doubt > costs.SURE_IN_ALL_UP_TO:
        return replace(decision, verdict="ask", reason="the only reading is doubtful")
    return replace(decision, reason="a near match" if best.doubt else "an exact match")


def _is_credible(match: Parse, small_words: frozenset[str]) -> bool:
    """Doubt is worth a question only if enough else in the sentence speaks for the command."""
    names = match.fillings("name")
    if any(
        one.start == match.path.start and small_words.issuperset(one.words) for one in match.fillings("text")
    ):
        return False
    if any(name.doubt <= costs.TYPO for name in names) or (names and match.entry.answers):
        return match.doubt <= costs.MOST_DOUBT
    if match.worst > costs.SURE_UP_TO and not (names and match.entry.strangers):
        return False
    return match.doubt <= max(costs.SOUND_ALIKE, sum(map(len, match.path.words)) / _LETTERS_PER_DOUBT)


def _is_plain(match: Parse) -> bool:
    return not match.dropped_talk and not match.fillings("stranger", "absent") and match.doubt <= costs.TYPO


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
    objections = grammar.guard.among(tokens, own, names)
    return next((one for one in objections if not (may_rise and one.kind == QUESTION_MARK)), None)
