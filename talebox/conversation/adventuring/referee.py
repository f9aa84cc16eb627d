from talebox.conversation.referee import Referee, journey_of

__all__ = ["Referee", "journey_of"]
