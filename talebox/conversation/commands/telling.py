"""Things that the box tells when it is asked. They change nothing."""

from combat.core.names import keyword
from talebox import notices
from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.recap import recap
from talebox.conversation.sitting import Sitting
from talebox.narration.narrator import Narration, Passage
from talebox.notices import Notice
from talebox.reply import Reply


class Repeat(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        if not sitting.last_said:
            return sitting.tell(sitting.prompt())
        return Reply("done", Narration((Passage(sitting.last_said),)))


class Help(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        if sitting.question:
            return sitting.tell(Notice("question_open"), sitting.question)
        return sitting.tell(notices.Helped(*sitting.suggestion()))


class Why(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        why = sitting.match.why
        return sitting.tell(notices.Explained(why)) if why else sitting.decline("nothing_to_explain")


class Explain(Aside):
    topic: str

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        item = sitting.match.game.catalogue.items.find(self.topic)
        answer = sitting.match.narrator.script.topics.get(keyword(self.topic)) or (item and item.about)
        return sitting.tell(notices.Explained(answer)) if answer else sitting.decline("unknown_topic")


class Tip(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        return sitting.tell(notices.Tip())


class Recap(Aside):
    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        told = recap(sitting.match.history)
        return sitting.tell(*told) if told else sitting.decline("no_history")


class PairingCode(Aside):
    for_grown_up = True

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        code = sitting.pairing_code()
        return sitting.tell(notices.PairingCode(", ".join(code))) if code else sitting.decline("no_screen")


COMMANDS = {
    "repeat": Repeat,
    "help": Help,
    "why": Why,
    "explain": Explain,
    "tip": Tip,
    "recap": Recap,
    "pairing_code": PairingCode,
}
