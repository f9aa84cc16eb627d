from talebox.conversation.commands import BOX_COMMANDS

__all__ = ["BOX_COMMANDS"]
