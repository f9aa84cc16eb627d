from intents.decide.speech.barge_in import over_the_box

__all__ = ["over_the_box"]
