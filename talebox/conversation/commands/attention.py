"""Stopping, pausing, waking and saying goodbye."""

from dataclasses import replace

from talebox.conversation.adventuring.bookends import parting
from talebox.conversation.command import AnyPlay, Aside, BoxCommand
from talebox.conversation.sitting import Sitting
from talebox.notices import Helped, Notice, ReallyQuit
from talebox.reply import Reply


class Stop(Aside):
    """Any reply cuts the voice short, so this one need say nothing."""

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        return Reply("done")


class Pause(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        sitting.is_paused = True
        return sitting.tell(Notice("paused"))


class Wake(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        was_paused, sitting.is_paused = sitting.is_paused, False
        is_waiting = sitting.match.state.phase == "ready" and not (sitting.question or sitting.match.story)
        how_to_start = is_waiting and not was_paused
        return sitting.tell(
            Notice("awake"), Helped(*sitting.suggestion()) if how_to_start else sitting.prompt()
        )


class Quit(BoxCommand):
    interrupts = True

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        if play.ask(ReallyQuit()) == "no":
            return sitting.tell(Notice("carrying_on"), sitting.prompt())
        sitting.match.history.save.end_sitting()
        goodbye = Notice("goodbye" if sitting.is_saving else "goodbye_unsaved")
        return replace(sitting.tell(*parting(sitting.match), goodbye), farewell=True)


COMMANDS = {"stop": Stop, "pause": Pause, "wake": Wake, "quit": Quit}
