"""Whatever a player dreams up."""

from typing import Any, ClassVar

from combat.core.command import Aim
from combat.core.play import Play
from combat.core.questions import Describe
from combat.core.state import Fighter
from combat.shared import events
from combat.shared.frame import AnyFrame
from combat.shared.idea_words import hoped_for, retold, tidy_idea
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
    aims_at: ClassVar[Aim] = "foe"
    free_in = NO_FIGHT

    target: str | None = None
    effect: str | None = None


class TrySomething(Stunt, action="try_something"):
    """With no stat named, the hero's best. An idea that comes with the command needs no ruling."""

    idea: str = ""
    stat: str | None = None
    difficulty: str | None = None

    def perform(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        fallback = None if game.waits_for_rulings else ""
        tell_idea(play, self.actor, self.idea or play.ask(Describe(actor=self.actor, fallback=fallback)))
        if not game.story_check(play, self.actor, self.stat, self.difficulty):
            return
        if self.idea and not self.effect:
            self._come_true(game, play, hoped_for(self.idea))
        else:
            rule_on(game, play, self.actor, self.target, self.effect)

    def _come_true(self, game: AnyFrame, play: Play[Any, Any], hope: str | None) -> None:
        target = play[self.target] if self.target else None
        foes = sorted(play.foes_of(self.actor), key=lambda foe: (foe.row, foe.name != play.last_target))
        if play.phase != "fighting" or not foes:
            play.tell(game.story_event(self.actor))
        elif target in foes or (target is None and hope not in (None, "heal", "inspire")):
            _work_on(game, play, self.actor, target or foes[0], hope)
        else:
            is_friend = target and target.is_standing and target.side == play[self.actor].side
            game.inspire(play, target.name if target and is_friend else self.actor)


def tell_idea(play: Play[Any, Any], actor: str, words: str) -> None:
    if idea := tidy_idea(words):
        names = frozenset(name.lower() for one in play.fighters for name in (one.name, one.player) if name)
        spoken = f"the {actor}" if play[actor].takes_the else actor
        play.tell(events.IdeaTried(actor, idea, retold(idea, spoken, names)))


def _work_on(game: AnyFrame, play: Play[Any, Any], actor: str, foe: Fighter[Any], hope: str | None) -> None:
    """Only a small or a weakened monster can be talked into leaving, or no fight would need an attack."""
    point_at(play, actor, foe.name)
    if hope == "leave" and "calm" not in game.stunt_effects(foe) and foe.side == "monsters":
        if foe.health <= (foe.max_health // 4 if foe.boss else max(game.small_fry, foe.max_health // 2)):
            play.change(foe.name, in_play=False)
            play.tell(events.TalkedRound(foe.name, actor))
            return
        play.tell(events.Tempted(foe.name))
    game.affect_somehow(play, actor, foe.name, "calm" if hope == "leave" else hope or "stun")
