"""Whatever a player dreams up: stunts, Hero Moves and Team Combos."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from combat.core.command import Command
from combat.core.questions import Describe
from combat.core.state import other_side
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.blows import land, weapon_blow
from combat.games.tales_and_tails.changes import add_condition, change_progress
from combat.games.tales_and_tails.commands.base import TurnCommand, point_at, require_able, require_hero
from combat.games.tales_and_tails.darkness import break_darkness
from combat.games.tales_and_tails.questions import ApproveIdea, DescribeIdea, Idea, PickOutcome
from combat.games.tales_and_tails.rolls import Attempt, check
from combat.games.tales_and_tails.sheet import DIFFICULTIES, STATS, Difficulty, StatName, TalesPlay, is_active
from combat.shared import checks
from combat.shared.stunts import pick_target

if TYPE_CHECKING:
    from combat.games.tales_and_tails.game import TalesAndTails

Effect = Literal["wound", "calm", "stun", "story"]


def _is_approved(play: TalesPlay, actor: str, idea: Idea) -> bool:
    play.ask(DescribeIdea(actor=actor, idea=idea))
    if play.ask(ApproveIdea(idea=idea)) == "no":
        play.tell(events.IdeaDeclined(actor))
        return False
    return True


@dataclass(frozen=True)
class Feat(TurnCommand):
    """Something described freely. When it works, the grown-up picks what it does."""

    aims_at = "foe"
    needs_fight = False

    target: str | None = None
    effect: Effect | None = None

    def succeed(self, game: "TalesAndTails", play: TalesPlay) -> None:
        targets = self._targets(play)
        effect: str | None = self.effect
        if effect not in (*targets, "story"):
            choices = (*targets, "story")
            effect = play.ask(PickOutcome(actor=self.actor, choices=choices)) if targets else "story"
        if effect is None or effect == "story":
            play.tell(events.StoryChanged(self.actor))
            return
        target = pick_target(play, targets[effect], effect)
        point_at(play, self.actor, target)
        if effect == "wound":
            land(play, game.rules, weapon_blow(play[self.actor], target))
        elif effect == "calm":
            break_darkness(play, self.actor, target)
        else:
            add_condition(play, target, "sleepy")

    def _targets(self, play: TalesPlay) -> dict[str, list[str]]:
        """Each effect that is possible now, and on whom."""
        foes = play.standing(other_side(play[self.actor].side)) if play.phase == "fighting" else []
        foes = [foe for foe in foes if foe.name == self.target] or foes
        active = [foe.name for foe in foes if is_active(foe)]
        corrupted = [foe.name for foe in foes if foe.sheet.darkness]
        possible = {"wound": active, "calm": corrupted, "stun": active}
        return {effect: names for effect, names in possible.items() if names}


@dataclass(frozen=True)
class TrySomething(Feat):
    """With no stat named, the hero's best."""

    stat: StatName | None = None
    difficulty: Difficulty = "normal"

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        play.ask(Describe(actor=self.actor))
        stat = self.stat or max(STATS, key=play[self.actor].sheet.stats.__getitem__)
        attempt = Attempt(actor=self.actor, purpose="check", stat=stat, dc=DIFFICULTIES[self.difficulty])
        if check(play, game.rules, attempt):
            self.succeed(game, play)


@dataclass(frozen=True)
class HeroMove(Feat):
    def check(self, game: "TalesAndTails", play: TalesPlay) -> None:
        require_hero(play, self.actor)
        if not game.rules.hero_moves:
            play.object_to(refusals.OptionIsOff("hero_moves"))
        if play[self.actor].sheet.progress.hero_move_used:
            play.object_to(refusals.HeroMoveSpent(self.actor))

    def is_agreed(self, play: TalesPlay) -> bool:
        return _is_approved(play, self.actor, "hero_move")

    def perform(self, game: "TalesAndTails", play: TalesPlay) -> None:
        change_progress(play, self.actor, hero_move_used=True)
        play.tell(events.HeroMoveMade(self.actor))
        self.succeed(game, play)


@dataclass(frozen=True)
class TeamCombo(Command):
    """Agreeing one costs no go. `plain` is two heroes merely saying that they both attack."""

    actor: str
    partner: str
    plain: bool = False

    def run(self, game: "TalesAndTails", play: TalesPlay) -> None:
        checks.require_fight(play)
        for name in (self.actor, self.partner):
            require_hero(play, name)
            require_able(game, play, name)
        if self.actor == self.partner:
            play.refuse(refusals.NeedsAFriend(self.actor))
        if not game.rules.team_combos:
            play.object_to(refusals.OptionIsOff("team_combos"))
        if self.plain:
            play.object_to(refusals.NotACombo())
        if self.plain or _is_approved(play, self.actor, "combo"):
            for name in (self.actor, self.partner):
                play.change_sheet(name, in_combo=True)
            play.tell(events.ComboAgreed(self.actor, self.partner))
