"""Commands that work the same way in every game. Each is found by its `action`, in any module here."""

from combat.core.command import commands_in

COMMANDS = commands_in(__name__)
