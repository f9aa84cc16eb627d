"""What a clause may mean, and how likely it is to be for the box at all."""

from dataclasses import dataclass, replace

from intents.parse.learnt.network import TALK
from intents.parse.reading import Reading

SURE_ALONE = 0.7
ASKED_FIRST = 0.66
"""A confidence at which the box checks before it acts."""
WORTH_A_MENTION = 0.5


@dataclass(frozen=True)
class Understood:
    readings: tuple[Reading, ...] = ()
    for_the_box: float = 0.0

    @property
    def confidence(self) -> float:
        return self.readings[0].confidence if self.readings else 0.0

    @property
    def fit(self) -> float:
        """The confidence, given that the sentence is for the box."""
        return self.confidence / self.for_the_box if self.readings else 0.0

    @property
    def stands_alone(self) -> bool:
        """It would do as a command with nothing around it."""
        return self.fit >= SURE_ALONE and self.for_the_box >= WORTH_A_MENTION

    @property
    def action(self) -> str:
        return self.readings[0].intent.action if self.readings else TALK

    def asked_first(self) -> "Understood":
        capped = (replace(one, confidence=min(one.confidence, ASKED_FIRST)) for one in self.readings)
        return replace(self, readings=tuple(capped))
