"""Effects such as Stealth, which last from one battle into the next until something breaks them."""

from dataclasses import dataclass

from combat.core.command import Command
from combat.games.chima import events, refusals
from combat.games.chima.sheet import ChimaPlay
from combat.games.chima.table import ChimaGame


def begin_effect(play: ChimaPlay, name: str, effect: str) -> None:
    effects = play[name].sheet.effects
    if effect not in effects:
        play.change_sheet(name, effects=(*effects, effect))
    play.tell(events.EffectBegan(name, effect))


def break_effect(play: ChimaPlay, name: str, effect: str) -> None:
    effects = play[name].sheet.effects
    if effect in effects:
        play.change_sheet(name, effects=tuple(other for other in effects if other != effect))
        play.tell(events.EffectEnded(name, effect))


@dataclass(frozen=True)
class EndEffect(Command):
    """With no effect named, all of them."""

    for_grown_up = True

    target: str
    effect: str | None = None

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        ending = [effect for effect in play[self.target].sheet.effects if self.effect in (None, effect)]
        if not ending:
            play.refuse(refusals.NoEffectToEnd(self.target))
        for effect in ending:
            break_effect(play, self.target, effect)
