"""The first pass: a beam search, frame by frame, for the sentences of a word graph that fit the sound.

Scores are plain probabilities, rescaled at each frame, because adding those is what Python does fastest.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from voice.asr.search.ctc import Frames, Prefix
from voice.asr.search.lexical_tree import Branch, LexicalTree, Words
from voice.asr.search.phones import BLANK

BEAM = math.exp(-13)
MOST_PATHS = 100
MOST_MISSING = 3
MISSING_COST = 1.5
"""A voice trails off, so the last word may lack its last units."""
SLACK = 0.3
"""When the paths were too many, a step this far under the weakest that was kept is not worth taking."""
UNIT_BONUS = math.exp(1.4)
"""The head drops the sounds that it is unsure of, so without this the shortest sentence would win."""
LEAD_COST = 4.0
LEAD_BONUS_A_LETTER = 0.35
"""Other talk before a sentence earns the units' bonus, less what a grammar would charge for its words."""
QUIET_FRAME = -3.5
"""A frame in which no unit scores above this is passed over as a blank."""


class Proposal(NamedTuple):
    score: float
    lead: str
    words: Words
    is_whole: bool


_Path = tuple[str, Words, Branch, int]
"""The talk before the sentence, its words so far, the place in the next word, and the last unit."""


class FirstPass:
    def __init__(self, frames: Frames, tree: LexicalTree) -> None:
        self._frames = frames
        self._tree = tree
        self._beam = BEAM

    def run(self, leads: Mapping[str, Prefix]) -> list[Proposal]:
        """Best first. `leads` are stretches of other talk from the start, which a sentence may follow."""
        root = self._tree.after(self._tree.graph.start)[0]
        sounding: dict[_Path, float] = {}
        totals: dict[_Path, float] = {("", (), root, BLANK): root.chance}
        scale = 0.0
        is_quiet = (self._frames.scores[:, BLANK + 1 :].max(axis=1) < QUIET_FRAME).tolist()
        for frame, chances in enumerate(self._frames.chances.tolist()):
            if is_quiet[frame]:
                sounding = {}
                continue
            for lead, prefix in leads.items():
                # Free talk always fits, so it is never let ahead of the best path, which it would crowd out.
                score = prefix.ending_at[frame] + LEAD_BONUS_A_LETTER * len(lead) - LEAD_COST - scale
                totals[lead, (), root, BLANK] = math.exp(min(score, 0)) * root.chance
            totals, sounding = self._advanced(totals, sounding, chances)
            ranked = sorted(totals.values(), reverse=True)[:MOST_PATHS]
            best = ranked[0]
            self._beam = max(ranked[-1] / best, BEAM) if len(ranked) == MOST_PATHS else BEAM
            totals = {path: total / best for path, total in totals.items() if total / best >= self._beam}
            sounding = {path: sounding.get(path, 0.0) / best for path in totals}
            scale += math.log(best)
        return sorted(self._proposals(totals, scale), reverse=True)

    def _advanced(
        self, totals: dict[_Path, float], sounding: dict[_Path, float], chances: list[float]
    ) -> tuple[dict[_Path, float], dict[_Path, float]]:
        """Each path's probability after one more frame, and the part of it whose last unit still sounds."""
        now_sounding = defaultdict(float, {path: part * chances[path[3]] for path, part in sounding.items()})
        floor = max(BEAM, self._beam * SLACK) * max(totals.values()) / UNIT_BONUS
        for (lead, words, branch, last_unit), total in totals.items():
            least = floor / total if total else math.inf
            for weight, unit, ended, deeper in self._tree.steps(branch, last_unit):
                if weight < least:
                    break
                if (chance := weight * chances[unit]) >= least:
                    now_sounding[lead, words + ended, deeper, unit] += total * chance * UNIT_BONUS
        now = dict(now_sounding)
        for path, total in totals.items():
            now[path] = now.get(path, 0.0) + total * chances[BLANK]
        return now, now_sounding

    def _proposals(self, totals: dict[_Path, float], scale: float) -> Iterator[Proposal]:
        for (lead, words, branch, _), total in totals.items():
            for word in branch.words:
                missing = len(word.units) - branch.depth
                if missing > min(MOST_MISSING, branch.depth):
                    continue
                ending = self._tree.after(word.then)[1]
                if not missing or ending:
                    score = (
                        scale
                        + math.log(total * word.chance / branch.chance * (ending or 1))
                        - MISSING_COST * missing
                    )
                    yield Proposal(score, lead, (*words, word.text), ending > 0)
