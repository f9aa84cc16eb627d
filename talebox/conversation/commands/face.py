"""Choosing a hero's face on the screen."""

from dataclasses import replace

from combat.core.events import Event
from talebox.conversation.command import AnyPlay, Aside
from talebox.conversation.sitting import Sitting
from talebox.reply import Reply


class FaceChosen(Event, name="face_chosen"):
    target: str


class SetFace(Aside):
    aims_at = "friend"

    target: str
    face: str

    def run(self, sitting: Sitting, play: AnyPlay) -> Reply:
        snapshot = sitting.match.history.snapshot
        fighters = tuple(
            replace(one, face=self.face) if (one.name, one.side) == (self.target, "heroes") else one
            for one in snapshot.state.fighters
        )
        chosen = replace(snapshot, state=replace(snapshot.state, fighters=fighters))
        return sitting.match.step_to(play.order, chosen, FaceChosen(self.target))


COMMANDS = {"set_face": SetFace}
