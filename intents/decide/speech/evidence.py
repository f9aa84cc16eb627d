"""What speaks for and against the likeliest meaning of an utterance."""

from dataclasses import dataclass, replace

from intents.decide.policy import decide
from intents.decide.speech import features, second_pass
from intents.decide.speech.candidates import Candidate, candidates, contradicts, is_decoy
from intents.decide.speech.utterance import Utterance
from intents.decide.text import interpret_text
from intents.grammar.entries import NEGATION, OPENER, QUESTION, REMARK
from intents.grammar.lexicon import MAGIC_WORD, WAKE_WORD
from intents.grammar.table import Grammar
from intents.meaning import ANSWER, Context, Decision
from intents.parse.guard import QUESTION_MARK, Objection, guard_of
from intents.parse.reading import Interpretation
from voice.phonetics import sound_count, sound_distance, sound_likeness

DECOY_WINS_BY = 1.0
LIKE_A_KEY_WORD = 0.55
FREE_PASS_BEATEN = 1.0
"""A sentence that the model itself prefers by this much shows the free text to be a mishearing."""
GARBLED_BELOW = 0.55
GARBLED_SCORE = -11.0
"""Free text that is this unlike the command, or this unlikely, is no witness to a cue word."""
SHORTEST_CUE = 1.5
ENDS_WITH_ITS_CLAUSE = ("past", OPENER, QUESTION)


@dataclass(frozen=True)
class Evidence:
    candidates: tuple[Candidate, ...]
    transcript: Interpretation
    """The readings of the free text."""
    written: Decision
    """What would be decided if the free text had been typed."""
    rival: Candidate | None = None
    veto: Objection | None = None
    """What shows it to be talk about an action, however well it fits."""
    signs: tuple[tuple[str, float], ...] = ()


def gather(
    utterance: Utterance, grammar: Grammar, context: Context, first: Evidence | None = None
) -> Evidence:
    """`first` is the evidence of an earlier look at the same sound."""
    hearing = utterance.hearing
    theirs = candidates(hearing.other, grammar, context) if hearing.other else []
    found = tuple(
        one
        for one in candidates(hearing, grammar, context, theirs)
        if _is_framed_truly(one, utterance, grammar)
    )
    transcript = interpret_text(hearing.free.text, grammar, context, spoken=True)
    written = decide(transcript, context)
    if not found:
        return Evidence(found, transcript, written)
    best = found[0]
    rival = next((other for other in found if contradicts(best.intent, other.intent)), None)
    objections = _objections(utterance, best, grammar)
    veto = next((one for one in objections if _is_veto(one, utterance, best)), None)
    decoy = next((one for one in hearing.hypotheses if is_decoy(one, grammar, context)), None)
    if decoy and decoy.score > best.score + DECOY_WINS_BY:
        veto = veto or Objection(REMARK, decoy.text)
    measured = {
        **features.of_the_scores(hearing, found, decoy),
        **features.of_the_words(utterance, best, grammar),
        **features.of_the_sound(utterance, best),
        **features.of_the_talk_before(utterance, best, grammar),
        "written_agrees": best.intent in written.intents,
        "written_differs": written.verdict == "act" and best.intent not in written.intents,
        "question_mark": any(one.kind == QUESTION_MARK for one in objections),
        "misheard_cue": any(one.kind != QUESTION_MARK for one in objections),
    }
    if first and hearing.other:
        measured |= {"second_look": True, "changed_mind": first.candidates[0].intent != best.intent}
        measured |= second_pass.signs(
            replace(utterance, hearing=hearing.other), theirs, best, grammar, context
        )
    return Evidence(
        found, transcript, written, rival, veto, tuple((name, float(sign)) for name, sign in measured.items())
    )


def _is_framed_truly(candidate: Candidate, utterance: Utterance, grammar: Grammar) -> bool:
    """A wake word or a magic word counts only if the free pass heard something like it too."""
    claimed = [WAKE_WORD] * candidate.parse.addressed + [MAGIC_WORD] * candidate.parse.magic
    phrases = [" ".join(name.words) for source in claimed for name in grammar.lexicon.names(source).names]
    return all(utterance.likeness_within(phrase) >= LIKE_A_KEY_WORD for phrase in phrases)


def _objections(utterance: Utterance, best: Candidate, grammar: Grammar) -> list[Objection]:
    may_rise = best.parse.question or best.intent.action == ANSWER
    found = guard_of(grammar.phrasebook).objections(
        f"{utterance.words_before} {utterance.hearing.free.text}", best.text
    )
    return [one for one in found if not (may_rise and one.kind == QUESTION_MARK)]


def _is_veto(objection: Objection, utterance: Utterance, best: Candidate) -> bool:
    """A cue word settles it, unless it is how the free pass spelt part of the command ("will", "we'll")."""
    if objection.kind == QUESTION_MARK:
        return False
    heard = f" {utterance.free_words(best)} "
    without = heard.replace(f" {objection.cue} ", " ", 1)
    if objection.kind == REMARK:
        return True
    if f" {objection.cue} " not in heard:
        # "That was close, the knight attacks the orc": the cue belongs to a clause of its own.
        return not (best.lead and best.fighters_named > 1 and objection.kind in ENDS_WITH_ITS_CLAUSE)
    if sound_likeness(heard, best.text) < GARBLED_BELOW or utterance.hearing.free.score < GARBLED_SCORE:
        return False
    if objection.kind == NEGATION and objection.cue not in ("not", "nor"):
        return True
    # A cue that is simply added costs about its own length. One that stands in for other sounds costs less.
    saved = sound_distance(heard, best.text) - sound_distance(without, best.text)
    return best.sentence.fit < FREE_PASS_BEATEN and saved > max(sound_count(objection.cue) / 2, SHORTEST_CUE)
