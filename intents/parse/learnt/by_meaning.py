"""Where the grammar does not account for a whole sentence, weighs its reading against those by meaning."""

from collections.abc import Container
from dataclasses import replace

from intents import actions
from intents.grammar.lexicon import STRANGER_MARK
from intents.grammar.signatures import signatures
from intents.lang.en import roles
from intents.meaning import ANSWER, ANYTHING, Context, Intent
from intents.parse.by_grammar import GrammarResult
from intents.parse.learnt.breath import read_breath
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.evident import NOT_PLAINLY_TALK
from intents.parse.learnt.mentions import ANY, IT, ME
from intents.parse.learnt.offers import read_offers
from intents.parse.learnt.prior import CHAT, is_a_second_try
from intents.parse.learnt.second_thoughts import is_called_off, is_repaired
from intents.parse.learnt.slots import LONGEST_NAME, names_in
from intents.parse.learnt.talk_about import has_cues_only_in_its_tail
from intents.parse.learnt.understood import ASKED_FIRST, Understood
from intents.parse.loose_sentence import LooseSentence
from intents.parse.matching import Frame
from intents.parse.reading import Interpretation, Reading
from intents.words import words_of

_SURE = 0.7
_PLAIN_OFFER = 0.9
"""An offer that fits this well wins even over a sentence of the grammar."""
_FAIR_OFFER = 0.45
_PLAINLY_TALK = 0.01
_NOT_JUST_CHAT = 0.5
_A_NAME = 0.3
_LONGEST_PLAIN_NAME = 2
"""In everyday words alone, as "Big Boy" is."""


def read_by_meaning(
    sentence: LooseSentence, frame: Frame, literal: GrammarResult, *, spoken: bool
) -> Interpretation:
    context, span = sentence.context, range(frame.start, frame.end)
    if not span:
        return literal.found
    heard = Interpretation(
        sentence.text, (), 0.0, frame.addressed, frame.magic, weighed=literal.found.weighed
    )
    may_command = frame.addressed or not context.needs_wake_word
    if may_command and (taught := _as_taught(sentence, span)):
        return replace(heard, readings=(taught,), for_the_box=1.0, reason="a sentence that the family taught")
    offers = read_offers(sentence, span) if context.offers else ()
    offered = replace(heard, readings=offers, reason="it means one of the choices")
    offered = replace(offered, for_the_box=offers[0].confidence if offers else 0.0)
    if literal.is_plain and offered.for_the_box >= _PLAIN_OFFER:
        return offered
    if literal.is_plain and not _may_be_chat(sentence, span, frame, literal):
        return _aimed(literal.found, context)
    if context.expects == ANYTHING and context.moment != "setup":
        return replace(
            heard, readings=(_any_words(sentence, span),), for_the_box=1.0, reason="any words answer"
        )
    found = literal.found
    if context.heroes:
        clause = Clause.of(sentence, span, spoken=spoken, is_addressed=frame.addressed)
        learnt = _learnt(clause, literal, may_command)
        if found.readings and is_called_off(clause):
            found = replace(heard, reason="it was called off")
        elif found.readings and learnt.for_the_box < _least_odds(context, literal):
            found = replace(heard, for_the_box=learnt.for_the_box, reason="a match, but more like talk")
        elif (better := _better(found, learnt, signatures(sentence.grammar.phrasebook))) is not None:
            reason = f"by its meaning ({better.confidence:.0%}; {better.for_the_box:.0%} for the box)"
            found = replace(heard, readings=better.readings, for_the_box=better.for_the_box, reason=reason)
    if offers and _offer_wins(offers[0], found):
        return replace(offered, for_the_box=max(offered.for_the_box, found.for_the_box))
    return found


def _may_be_chat(sentence: LooseSentence, span: range, frame: Frame, literal: GrammarResult) -> bool:
    """Amid chat, "hold on", "what?" and "hit him again" are seldom for the box."""
    context, intent = sentence.context, literal.found.readings[0].intent
    if frame.addressed or context.unanswered < CHAT or is_a_second_try(sentence):
        return False
    if sentence.words[span.start : span.stop] == (intent.action,):
        return False
    is_named = any(str(value)[:1].isupper() for value in intent.slots.values())
    is_foreign = intent.action not in signatures(sentence.grammar.phrasebook) and intent.action != ANSWER
    return (
        is_foreign or intent.action in actions.ALSO_CHAT or (intent.action in actions.MOVES and not is_named)
    )


def _least_odds(context: Context, literal: GrammarResult) -> float:
    """How likely a sentence that the grammar has read must be to be for the box."""
    if literal.is_plain:
        return _NOT_JUST_CHAT
    return _PLAINLY_TALK * min(context.unanswered + 1, CHAT)


def _aimed(found: Interpretation, context: Context) -> Interpretation:
    """ "I attack" is at whoever is in front. The game asks if that is not one kind of monster."""
    best = found.readings[0]
    slots = best.intent.slots
    if not context.heroes or best.intent.action != "attack" or slots.get("actor") != ME or "target" in slots:
        return found
    aimed = Intent("attack", {**slots, "target": IT if "again" in slots else ANY})
    return replace(found, readings=(replace(best, intent=aimed),))


def _as_taught(sentence: LooseSentence, span: range) -> Reading | None:
    context, words = sentence.context, sentence.words[span.start : span.stop]
    for text, intent in context.learnt.items():
        if words_of(text) == words and (context.only is None or intent.action in context.only):
            return Reading(intent, 1.0, sentence.as_typed(span.start, span.stop))
    return None


def _any_words(sentence: LooseSentence, span: range) -> Reading:
    words = sentence.as_typed(span.start, span.stop)
    return Reading(Intent(ANSWER, {"value": words}), 1.0, words)


def _learnt(clause: Clause, literal: GrammarResult, may_command: bool) -> Understood:
    context = clause.sentence.context
    learnt = read_breath(clause)
    if context.moment == "setup" and learnt.action == "cancel" and learnt.fit >= _A_NAME:
        # "Nobody" declines this question. Only "never mind" itself throws every answer away.
        sure = 1.0 if len(clause.words) == 1 and not context.unanswered else learnt.confidence
        declined = Reading(Intent(ANSWER, {"value": "no"}), sure, clause.text)
        return Understood((declined,), max(sure, learnt.for_the_box))
    if context.expects == ANYTHING and roles.PROMPT.search(clause.text):
        return Understood()
    if context.expects == ANYTHING and (learnt.action == ANSWER or learnt.confidence < _SURE):
        # Names are any words at all, so the model is asked only whether this is plainly something else.
        is_bare = " ".join(names_in(clause)) == clause.text
        is_awaited = not context.unanswered and learnt.for_the_box >= NOT_PLAINLY_TALK
        is_likely = learnt.confidence >= _A_NAME or (is_awaited and learnt.fit >= _SURE)
        if learnt.action == ANSWER and is_likely and not is_bare:
            return Understood((replace(learnt.readings[0], confidence=1.0),), 1.0)
        if is_bare or (not names_in(clause) and len(clause.words) <= _LONGEST_PLAIN_NAME):
            return Understood((_any_words(clause.sentence, clause.span),), 1.0)
        is_waiting = not context.unanswered and learnt.for_the_box >= _NOT_JUST_CHAT
        return Understood((), 1.0 if is_waiting else learnt.for_the_box)
    is_denied = learnt.action == literal.denied and not has_cues_only_in_its_tail(clause)
    if (is_denied and not is_repaired(clause)) or (not may_command and learnt.action != ANSWER):
        return Understood()
    return learnt


def _better(literal: Interpretation, learnt: Understood, known: Container[str]) -> Understood | None:
    """The learnt reading, or the two joined, unless the grammar's should stand."""
    if not literal.readings:
        return learnt if learnt.readings or learnt.for_the_box else None
    ours = literal.readings[0]
    if not learnt.readings:
        return None
    theirs = learnt.readings[0]
    if ours.intent.action not in known and ours.intent.action != ANSWER:
        return Understood((replace(theirs, confidence=learnt.fit),), 1.0) if learnt.fit >= _SURE else None
    if ours.intent.action in actions.APPEARANCES and theirs.intent.action == actions.IDEA:
        return None
    if theirs.intent.action not in actions.alike(ours.intent.action):
        return learnt if theirs.confidence >= _SURE else None
    if theirs.confidence >= _SURE and _swallows_words_in_a_name(ours):
        return learnt
    if theirs.then or theirs.left_over or theirs.confidence >= _SURE > ours.confidence:
        is_whole = theirs.then or not _names_a_stranger(ours, theirs)
        return learnt if theirs.confidence >= _SURE and is_whole else None
    if theirs.confidence >= _SURE and _is_nearly_a_name(ours, theirs):
        return Understood((replace(theirs, confidence=ASKED_FIRST),), 1.0)
    slots = dict(ours.intent.slots)
    for slot, value in theirs.intent.slots.items():
        is_finer = str(value).startswith(("@described", "@other", "@attacker", "@hurt", "@all"))
        is_no_number = str(slots.get(slot)).startswith(STRANGER_MARK) and str(slots[slot]).endswith(" one")
        if is_finer or is_no_number or (slot in ("roll", "all") and slot not in slots):
            slots[slot] = value
    joined = replace(ours, intent=Intent(ours.intent.action, slots))
    return Understood((joined, *literal.readings[1:]), 1.0)


def _names_a_stranger(ours: Reading, theirs: Reading) -> bool:
    """One whom the learnt reading overlooked, and would replace by whoever is nearest."""
    return any(
        str(value).startswith(STRANGER_MARK) and theirs.intent.slots.get(slot) in (None, "@any", "@it", "@me")
        for slot, value in ours.intent.slots.items()
    )


def _swallows_words_in_a_name(ours: Reading) -> bool:
    """ "Salt and Pepper" is a name, and "Tom and make him a paladin" is not."""
    words = words_of(str(ours.intent.slots.get("name", "")))
    return len(words) > LONGEST_NAME and not roles.JOINERS.isdisjoint(words)


def _is_nearly_a_name(ours: Reading, theirs: Reading) -> bool:
    """ "The crab boom" and "the crabby" are worth a question about the Crab."""
    stranger, name = str(ours.intent.slots.get("target")), str(theirs.intent.slots.get("target"))
    is_in_it = any(f" {word}" in f" {stranger.removeprefix(STRANGER_MARK)}" for word in name.lower().split())
    return stranger.startswith(STRANGER_MARK) and is_in_it and name.replace(" ", "").isalpha()


def _offer_wins(offer: Reading, found: Interpretation) -> bool:
    """A choice on offer beats an idea or a guess, and a move only if it fits better."""
    if not found.readings:
        return True
    other = found.readings[0]
    is_loose = other.intent.action in actions.FLOURISHES | actions.KINDNESSES | {"escape", "search"}
    return offer.confidence >= (_FAIR_OFFER if is_loose else min(other.confidence, _PLAIN_OFFER))
