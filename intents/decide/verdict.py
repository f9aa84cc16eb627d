from intents.decide.policy import Caution
from intents.decide.speech.interpret import judge

__all__ = ["Caution", "judge"]
