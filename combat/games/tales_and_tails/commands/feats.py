"""Whatever a player dreams up: Hero Moves and Team Combos."""

from combat.core.command import Command
from combat.games.tales_and_tails import events, refusals
from combat.games.tales_and_tails.effects import change_progress, require_hero
from combat.games.tales_and_tails.questions import ApproveIdea, DescribeIdea, Idea
from combat.games.tales_and_tails.sheet import TalesPlay
from combat.games.tales_and_tails.table import Tales
from combat.shared import checks
from combat.shared.commands.ideas import Stunt, rule_on, tell_idea


def _is_approved(play: TalesPlay, actor: str, idea: Idea) -> bool:
    tell_idea(play, actor, play.ask(DescribeIdea(actor=actor, idea=idea)))
    if play.ask(ApproveIdea(idea=idea)) == "no":
        play.tell(events.IdeaDeclined(actor))
        return False
    return True


class HeroMove(Stunt, action="hero_move"):
    def check(self, game: Tales, play: TalesPlay) -> None:
        require_hero(play, self.actor)
        if not game.rules.hero_moves:
            play.object_to(refusals.OptionIsOff("hero_moves"))
        if play[self.actor].sheet.progress.hero_move_used:
            play.object_to(refusals.HeroMoveSpent(self.actor))

    def is_agreed(self, play: TalesPlay) -> bool:
        return _is_approved(play, self.actor, "hero_move")

    def perform(self, game: Tales, play: TalesPlay) -> None:
        change_progress(play, self.actor, hero_move_used=True)
        play.tell(events.HeroMoveMade(self.actor))
        rule_on(game, play, self.actor, self.target, self.effect)


class TeamCombo(Command, action="team_combo"):
    """Agreeing one costs no go. `plain` is two heroes merely saying that they both attack."""

    actor: str
    partner: str
    plain: bool = False

    def run(self, game: Tales, play: TalesPlay) -> None:
        checks.require_fight(play)
        for name in (self.actor, self.partner):
            require_hero(play, name)
            game.require_able(play, name)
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
