"""How the storyteller speaks."""

from dataclasses import replace
from typing import Literal

from combat.core.events import Event
from combat.core.table import Level
from talebox import notices
from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.sitting import Sitting
from talebox.preferences import Preferences
from talebox.reply import Reply


def _prefer(sitting: Sitting, play: AnyPlay, preferences: Preferences, said: Event) -> Reply:
    match = sitting.match
    return match.step_to(play.order, replace(match.history.snapshot, preferences=preferences), said)


class SetLevel(Aside):
    level: Level

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        after = replace(sitting.match.preferences, level=self.level)
        return _prefer(sitting, play, after, notices.LevelSet(self.level))


class Adjust(Aside):
    change: Literal["shorter", "longer", "slower", "faster", "louder", "quieter"]

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        before = sitting.match.preferences
        after = before.adjusted(self.change)
        return _prefer(sitting, play, after, notices.Adjusted(self.change, after != before))


class SetSounds(Aside):
    mode: Literal["on", "off"]

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        after = replace(sitting.match.preferences, sounds=self.mode == "on")
        return _prefer(sitting, play, after, notices.Notice(f"sounds_{self.mode}"))


COMMANDS = {"set_level": SetLevel, "adjust": Adjust, "set_sounds": SetSounds}
