"""Commands to the box. Each module here lists its own in `COMMANDS`, by action."""

import importlib
import pkgutil

from talebox.conversation.command import BoxCommand

BOX_COMMANDS: dict[str, type[BoxCommand]] = {
    action: command
    for module in pkgutil.iter_modules(__path__, f"{__name__}.")
    for action, command in importlib.import_module(module.name).COMMANDS.items()
}
