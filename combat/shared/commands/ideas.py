"""Whatever a player dreams up."""

from typing import Any

from combat.core.play import Play
from combat.core.questions import Describe
from combat.shared.frame import AnyFrame
from combat.shared.moves import NO_FIGHT, Move, pick_target, point_at

EFFECTS = ("wound", "calm", "stun")


def rule_on(
    game: AnyFrame, play: Play[Any, Any], actor: str, target: str | None = None, effect: str | None = None
) -> None:
    """A stunt has worked. The grown-up picks what it does, unless `effect` says."""
    foes = play.foes_of(actor) if play.phase == "fighting" else []
    foes = [foe for foe in foes if foe.name == target] or sorted(foes, key=lambda foe: (foe.row, foe.health))
    open_to = {one: [foe.name for foe in foes if one in game.stunt_effects(foe)] for one in EFFECTS}
    choices = (*(one for one in EFFECTS if open_to[one]), "story")
    if effect not in choices and foes:
        fallback = None if game.waits_for_rulings else "story"
        effect = play.ask(game.effect_question(actor=actor, choices=choices, fallback=fallback))
    if effect and open_to.get(effect):
        target = pick_target(play, open_to[effect], effect)
        point_at(play, actor, target)
        game.affect(play, actor, target, effect)
    else:
        play.tell(game.story_event(actor))


class Stunt(Move):
    aims_at = "foe"
    free_in = NO_FIGHT

    target: str | None = None
    effect: str | None = None


class TrySomething(Stunt, action="try_something"):
    """With no stat named, the hero's best."""

    stat: str | None = None
    difficulty: str | None = None

    def perform(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.ask(Describe(actor=self.actor, fallback=None if game.waits_for_rulings else ""))
        if game.story_check(play, self.actor, self.stat, self.difficulty):
            rule_on(game, play, self.actor, self.target, self.effect)
