"""Questions about character sheets and the round. They change nothing."""

from dataclasses import asdict

from combat.core.events import Inventory
from combat.core.refusals import Incomplete
from combat.core.state import other_side
from combat.games.chima import events, refusals, stats
from combat.games.chima.sheet import ATTRIBUTES, SKILLS, ChimaFighter, ChimaPlay, Mode, Sheet
from combat.games.chima.stats import defense_is_secret
from combat.games.chima.table import ChimaGame
from combat.shared import checks
from combat.shared.commands.queries import Query


class ShowStat(Query, action="show_stat"):
    """`actor`'s number. An attack is worked out against `target`, or else the likeliest foe."""

    aims_at = "foe"

    actor: str
    stat: str
    mode: Mode | None = None
    target: str | None = None

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        fighter = play[self.actor]
        sheet = fighter.sheet
        if self.stat in ATTRIBUTES or self.stat in SKILLS:
            amount = getattr(sheet if self.stat in ATTRIBUTES else sheet.skills, self.stat)
            play.tell(events.StatTold(self.actor, self.stat, amount))
        elif self.stat == "damage":
            dice = stats.damage(sheet, self.mode or sheet.usual_mode)
            play.tell(events.DamageTold(self.actor, dice.count, dice.sides, dice.bonus))
        elif self.stat == "potential":
            mode = self.mode or sheet.usual_mode
            self._tell_sum(play, mode, stats.potential(sheet, mode, self._foe(play, fighter)))
        elif self.stat == "defense":
            if defense_is_secret(game, play.record, fighter):
                play.object_to(refusals.DefenseIsSecret(self.actor))
            mode = self.mode or "melee"
            self._tell_sum(play, mode, stats.defense(sheet, mode, room_to_fly=play.record.room_to_fly))
        elif self.stat == "speed":
            self._tell_sum(play, sheet.usual_mode, stats.speed(sheet))
        else:
            play.refuse(Incomplete("stat"))

    def _foe(self, play: ChimaPlay, fighter: ChimaFighter) -> Sheet | None:
        if self.target:
            return play[self.target].sheet
        foes = play.standing(other_side(fighter.side)) if play.in_fight else []
        return min(foes, key=lambda foe: foe.name != play.last_target).sheet if foes else None

    def _tell_sum(self, play: ChimaPlay, mode: Mode, parts: stats.Parts) -> None:
        play.tell(events.SumTold(self.actor, self.stat, mode, sum(parts.values())))
        for source, amount in parts.items():
            if amount and source != stats.TOTAL:
                play.tell(events.SumPart(source, amount))


class ReadSheet(Query, action="read_sheet"):
    actor: str

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        fighter = play[self.actor]
        play.tell(events.SheetRead(self.actor, fighter.sheet.tribe.lower()))
        for skill, level in asdict(fighter.sheet.skills).items():
            if level:
                play.tell(events.SkillRead(skill, level))
        play.tell(Inventory(self.actor, fighter.items))
        for use in fighter.sheet.abilities_used:
            play.tell(events.AbilityRead(self.actor, use.ability, use.round))


class ShowOrder(Query, action="show_order"):
    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_fight(play)
        this_round = play.record.round
        names = tuple(name for name in this_round.waiting if name in play and play[name].in_play)
        play.tell(events.StillToGo(max(1, this_round.number), names))
