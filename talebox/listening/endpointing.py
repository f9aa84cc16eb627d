"""How long a silence ends an utterance: a short one after a whole command, a long one in the middle."""

from intents.grammar.entries import FIGHTER, QUESTION
from intents.grammar.table import Grammar
from intents.lang.en.numbers import COUNTING_WORDS
from intents.meaning import ANSWER, ANYTHING, Context, Decision, Intent
from intents.words import Words, words_of
from voice.asr.graph import walk
from voice.asr.recogniser import Recognition

COMPLETE = 0.35
NUMBER_MAY_FOLLOW = 0.41
"""After "twenty", which may become "twenty two"."""
DETAIL_MAY_FOLLOW = 0.6
"""After "the goblin" or "Mia makes a climbing check", which may go on with "two" or "difficulty nine"."""
AFTER_TALK = 0.7
NAME_MAY_GO_ON = 0.95
"""After "the skeleton", which may become "the skeleton king"."""
UNFINISHED = 1.3
DESCRIBING = 1.6
LONG_SENTENCE = 8
_NUMBERING = COUNTING_WORDS | {"number"}

CLEAR_OF_ROOM_DB = 32.0
ALLOWANCE_A_DB = 0.012


def allowance_for_noise(above_room: float) -> float:
    """Seconds added to every wait in a noisy room, where soft syllables pass for silence."""
    return max(CLEAR_OF_ROOM_DB - above_room, 0) * ALLOWANCE_A_DB


def silence_needed(decision: Decision, recognition: Recognition, grammar: Grammar, context: Context) -> float:
    """Seconds of silence to wait for before standing by this decision."""
    if decision.verdict != "act":
        return UNFINISHED if decision.verdict == "ask" or recognition.is_unfinished else AFTER_TALK
    intent = decision.intents[0]
    if intent.action == ANSWER and context.expects == ANYTHING:
        return DESCRIBING
    if intent.action == ANSWER and isinstance(numbers := intent.slots.get("value"), tuple):
        may_be_counting = len(numbers) > 1 or numbers == (1,)
        return NAME_MAY_GO_ON if may_be_counting else NUMBER_MAY_FOLLOW
    words = words_of(decision.heard)
    wait = max(_for_the_last_name(words, intent, grammar), _for_the_sentence(words, intent, grammar, context))
    return max(wait, DETAIL_MAY_FOLLOW) if "actor" in intent.slots and "target" not in intent.slots else wait


def _for_the_last_name(words: Words, intent: Intent, grammar: Grammar) -> float:
    names = grammar.lexicon.names(FIGHTER).graph
    for first in range(len(words)):
        if (inside := walk(names, words[first:])) is not None and names.is_end(inside):
            if not names.name_words.intersection(words[first:]):
                # "The knight hits the..." is often heard as "the knight hits them".
                return NAME_MAY_GO_ON if intent.slots else COMPLETE
            more = names.following(inside).keys()
            return NAME_MAY_GO_ON if more - _NUMBERING else DETAIL_MAY_FOLLOW if more else COMPLETE
    return COMPLETE


def _for_the_sentence(words: Words, intent: Intent, grammar: Grammar, context: Context) -> float:
    graph, talk = grammar.graph(context), grammar.phrasebook.talk
    node = walk(graph, words)
    if node is None:
        return AFTER_TALK
    if words[-1] in talk.hums:
        return UNFINISHED
    if words in grammar.phrasebook.cues[QUESTION]:
        return NAME_MAY_GO_ON  # "Why... is the sky blue?"
    if "target" in intent.slots:
        return COMPLETE
    following = graph.following(node).keys()
    if len(words) >= LONG_SENTENCE and following - talk.hums - {phrase[0] for phrase in talk.after}:
        return AFTER_TALK  # Somebody with this much to say stops to think.
    names = grammar.lexicon.names(FIGHTER).graph
    lacks_a_name = (names.following(names.start).keys() & names.name_words) - COUNTING_WORDS
    return UNFINISHED if lacks_a_name and lacks_a_name <= following else COMPLETE
