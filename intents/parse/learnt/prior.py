"""How likely a sentence is to be for the box, by the state of play and by cue words."""

from itertools import takewhile

from rapidfuzz.distance import Indel

from intents import actions
from intents.grammar.entries import NEGATION
from intents.lang.en import roles
from intents.meaning import ANSWER
from intents.parse.guard import guard_of
from intents.parse.learnt.clause import Clause
from intents.parse.learnt.terms import FOE, FOES, HERO, ITEM
from intents.parse.sentence import Sentence
from intents.words import words_of

CHAT = 3
"""So many sentences in a row that were not for the box make a chat."""
_BY_CHATTER = (-1.7, -3.1, -4.6, -6.0, -7.0, -7.8)
"""By the number of sentences that were ignored since the box last spoke."""
_MOST_CHATTER_THAT_COUNTS = 1
"""While there have been only near misses, for a move against a monster by name, and for a fright."""
_AGAINST_A_CUE = -7.0
_OPENING_WORDS = 4
_SAID_AGAIN = 0.55
"""The share of their words that two tries have in common."""
_FOR_MY_DEED = 1.5
_FOR_MY_MOVE = 0.5
_FOR_A_NAMED_FOE = 1.1
_WHEN_ADDRESSED = 4.0
_FOR_AN_ANSWER = 1.2
_FOR_A_QUESTION = 0.3
_FOR_A_FRIGHT = 2.0
"""To pass over a frightened child costs more than a needless kind word."""
_FOR_A_START = 2.0
_WHILE_ASKING = 0.4
_FOR_FEW_WORDS = 0.9
_FEW_WORDS = 3
_WHILE_PAUSED = -0.6
_NOTHING_NAMED = -0.6
_SELDOM_SAID = -0.6


def prior(clause: Clause, likeliest: str) -> float:
    """In log-odds. The first words after the box has spoken are often for it. Once people chat, few are."""
    context = clause.sentence.context
    if clause.is_addressed:
        return _WHEN_ADDRESSED
    is_a_move = likeliest in actions.MOVES and context.moment == "hero"
    is_a_fright = likeliest == "scared"
    chatter = min(context.unanswered, len(_BY_CHATTER) - 1)
    if is_a_second_try(clause.sentence):
        chatter = 0
    elif context.unanswered == context.near_misses or (is_a_move and clause.names_a_foe) or is_a_fright:
        chatter = min(chatter, _MOST_CHATTER_THAT_COUNTS)
    is_my_move = is_a_move and not chatter and not roles.SPEAKER_AS_SUBJECT.isdisjoint(clause.words)
    # Nobody says "I jump over the table" of a real table.
    is_declared = clause.words[0] == "i" and clause.word_at(1) not in roles.CHOOSING
    if likeliest in actions.MOVES | actions.RULINGS and _is_only_about_a_move(clause, likeliest):
        return _BY_CHATTER[chatter] + _AGAINST_A_CUE
    names_nothing = {HERO, FOE, FOES, ITEM}.isdisjoint(clause.words)
    is_paused = context.only is not None and context.expects is None
    return (
        _BY_CHATTER[chatter]
        + is_my_move * (_FOR_MY_DEED if likeliest == "attack" or is_declared else _FOR_MY_MOVE)
        + _FOR_A_NAMED_FOE * (is_a_move and clause.names_a_foe)
        + _FOR_AN_ANSWER * (likeliest.startswith(ANSWER) or (likeliest == "cancel" and bool(context.expects)))
        + _FOR_AN_ANSWER * (likeliest in actions.CORRECTIONS and "after_action" in context.flags)
        + _FOR_A_QUESTION * (clause.is_a_question and not chatter)
        + _FOR_A_FRIGHT * is_a_fright
        + _FOR_A_START * (likeliest == "start_fight" and "after_action" not in context.flags and not chatter)
        + _WHILE_ASKING * bool(context.expects)
        + _FOR_FEW_WORDS * (len(clause.words) <= _FEW_WORDS and not chatter and not clause.names_a_foe)
        + _SELDOM_SAID * (likeliest.split(" ")[0] not in actions.OFTEN_SAID)
        + _NOTHING_NAMED * (names_nothing and not context.expects and not (is_my_move and is_declared))
        + _WHILE_PAUSED * is_paused
    )


def is_lost_in_chat(clause: Clause) -> bool:
    """People have been chatting, and nothing marks this sentence out from the rest."""
    context = clause.sentence.context
    if context.unanswered - context.near_misses < CHAT:
        return False
    return not (clause.is_addressed or clause.names_a_foe or is_a_second_try(clause.sentence))


def has_cues_only_in_its_tail(clause: Clause) -> bool:
    """In "I hit him because he took the cake", the past tense is the reason's and not the deed's."""
    words, tokens = clause.sentence.words, clause.sentence.tokens
    links = roles.BEFORE_A_TAIL | {"while"} if clause.words.count(HERO) > 1 else roles.BEFORE_A_TAIL
    link = next((at for at in clause.span[2:] if words[at] in links), None)
    return link is not None and not guard_of(clause.sentence.grammar.phrasebook).cues_in(tokens[:link])


def is_a_second_try(sentence: Sentence) -> bool:
    before = words_of(sentence.context.last_ignored)
    return bool(before) and Indel.normalized_similarity(before, sentence.words) >= _SAID_AGAIN


def _is_only_about_a_move(clause: Clause, action: str) -> bool:
    """ "Let's not hit him" and "I hit him last time". In "I hide so he can't see" it comes too late."""
    tokens = clause.sentence.tokens[clause.span.start : clause.span.stop]
    guard, words = guard_of(clause.sentence.grammar.phrasebook), clause.words
    is_a_memory = any(cue.kind == "memory" and " " in cue.cue for cue in guard.cues_in(tokens))
    has_second_thoughts = any(map(clause.pauses_after, range(len(words) - 1))) or words.count("i") > 1
    is_denied = any(cue.kind == NEGATION for cue in guard.cues_in(tokens[:_OPENING_WORDS]))
    head = " ".join(takewhile(lambda word: word not in roles.BEFORE_A_TAIL, words[1:]))
    if action not in actions.STUNTS and roles.ONLY_ABOUT_A_MOVE.search(f"{words[0]} {head}"):
        return True
    return (is_a_memory and roles.AS_BEFORE.isdisjoint(words)) or (
        is_denied and not has_second_thoughts and action != "skip"
    )
