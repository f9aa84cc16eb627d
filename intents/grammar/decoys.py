"""Sentences that are one word away from a command, and are not commands.

With a name garbled, the free pass is a poor witness to a "won't". So the recogniser is also offered
"Kazoo won't attack the orc", to compete on equal terms with "Kazoo will attack the orc".
"""

from collections.abc import Mapping

from intents.lang.en.words import DECOYS_ANYWHERE, DECOYS_AT_THE_START, DECOYS_INSTEAD_OF
from voice.asr.graph import WeightedWordGraph
from voice.asr.language import Language

DECOY_COST = 5.0


class WithDecoys:
    """Implements `voice.asr.graph.WeightedWordGraph`. No decoy is offered where a sentence may end."""

    def __init__(self, graph: WeightedWordGraph) -> None:
        self.start = graph.start
        self.is_end = graph.is_end
        self.word_pairs = graph.word_pairs
        self._graph = graph

    @property
    def name_words(self) -> frozenset[str]:
        return self._graph.name_words

    def following(self, node: int) -> Mapping[str, int]:
        return {**self._decoys(node), **self._graph.following(node)}

    @property
    def fighter_words(self) -> frozenset[str]:
        return self._graph.fighter_words

    @property
    def language(self) -> Language:
        return self._graph.language

    def chances(self, node: int) -> Mapping[str, float]:
        return {**dict.fromkeys(self._decoys(node), -DECOY_COST), **self._graph.chances(node)}

    def _decoys(self, node: int) -> dict[str, int]:
        if self.is_end(node):
            return {}
        following = self._graph.following(node)
        added = dict.fromkeys(
            DECOYS_ANYWHERE + DECOYS_AT_THE_START if node == self.start else DECOYS_ANYWHERE, node
        )
        return added | {
            decoy: following[word] for decoy, word in DECOYS_INSTEAD_OF.items() if word in following
        }
