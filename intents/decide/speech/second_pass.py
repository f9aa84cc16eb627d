"""What the witness in a second look says for and against the likeliest meaning."""

from collections.abc import Sequence

import numpy as np

from intents.decide.speech.candidates import Candidate
from intents.decide.speech.features import Signs, misfit, plainly_other
from intents.decide.speech.utterance import Utterance
from intents.decide.text import understand
from intents.grammar.table import Grammar
from intents.meaning import Context
from intents.parse.guard import QUESTION_MARK, guard_of
from voice.phonetics import sound_likeness

UNHEARD = 12.0
"""In log-probability: a meaning this far behind the free text counts as if it had never been proposed."""
WORST_MISFIT = 5.0


def signs(
    theirs: Utterance, found: Sequence[Candidate], best: Candidate, grammar: Grammar, context: Context
) -> Signs:
    """`found` are the witness's own candidates."""
    free = theirs.hearing.free
    words = theirs.free_words(best)
    same = next((one for one in found if one.intent == best.intent), None)
    cues = guard_of(grammar.phrasebook).objections(free.text, best.text)
    return {
        "witness_agrees": same is not None and same is found[0],
        "witness_advantage": np.clip(same.score - free.score + UNHEARD, 0, 2 * UNHEARD) if same else 0,
        "witness_misfit": np.clip(misfit(same), -1, WORST_MISFIT) if same else WORST_MISFIT,
        "witness_likeness": sound_likeness(words, best.text),
        "witness_doubt": min(-free.score, 10),
        "witness_written": best.intent in understand(free.text, grammar, context, spoken=True).intents,
        "witness_plainly_other": plainly_other(words, free.score, best),
        "witness_cue": any(one.kind != QUESTION_MARK for one in cues),
    }
