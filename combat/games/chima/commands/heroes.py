"""Rolling up a hero, and changing a character sheet."""

from dataclasses import replace

from combat.core.command import Command
from combat.core.dice import Dice
from combat.core.play import Refuse
from combat.core.refusals import Incomplete
from combat.core.roster import bring_in
from combat.games.chima import events, refusals
from combat.games.chima.making import full_health, in_tribe
from combat.games.chima.questions import NameTheHero, WhichTribe
from combat.games.chima.sheet import ATTRIBUTES, SKILLS, ChimaPlay
from combat.games.chima.stats import defense_is_secret
from combat.games.chima.table import MOST_POINTS, ChimaEntry, ChimaGame
from combat.shared import checks
from combat.shared.commands.party import free_name
from combat.shared.spoken_names import names_in

FOUR_D6 = Dice(4, 6)
BEST_WITHOUT_MAGIC = 18
NO_TRIBE = "none"


def _roll_attribute(play: ChimaPlay, attribute: str) -> int:
    faces = play.roll(FOUR_D6, None, attribute, each=True)
    score = sum(faces) - min(faces)
    play.tell(events.AttributeRolled(attribute, faces, score))
    return score


def _ask_name(play: ChimaPlay) -> str:
    """A name that will not do is asked for again, since a refusal would throw twenty dice away."""
    again = False
    while True:
        names = names_in(play.ask(NameTheHero(again=again)))
        try:
            return free_name(play, names[0] if len(names) == 1 else "")
        except Refuse:
            if play.given.unattended:
                raise
            again = True


def _join(play: ChimaPlay, name: str, tribe: str) -> None:
    fighter = play[name]
    newcomer = replace(fighter.sheet, skills=replace(fighter.sheet.skills, flying=0))
    sheet = in_tribe(newcomer, "" if tribe == NO_TRIBE else tribe.title())
    skills = replace(sheet.skills, flying=max(sheet.skills.flying, fighter.sheet.skills.flying))
    play.change(name, sheet=replace(sheet, skills=skills, airborne=False))
    play.tell(events.TribeJoined(name, tribe))


class RollUp(Command, action="roll_up"):
    """New attributes for `target`, or a whole new hero."""

    aims_at = "friend"
    for_grown_up = True

    target: str | None = None
    name: str | None = None
    tribe: str | None = None

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_peace(play)
        name = self.target or (free_name(play, self.name) if self.name else None)
        scores = {attribute: _roll_attribute(play, attribute) for attribute in ATTRIBUTES}
        if self.target is None:
            (name,) = bring_in(game, play, ChimaEntry(name=name or _ask_name(play)), "heroes")
        assert name is not None
        play.change_sheet(name, **scores)
        health = full_health(game, play[name].sheet)
        play.change(name, health=health if play[name].in_play else 0, max_health=health)
        play.tell(events.HeroRolledUp(name))
        if self.tribe or self.target is None:
            _join(play, name, self.tribe or play.ask(WhichTribe(target=name, fallback=NO_TRIBE)))


class JoinTribe(Command, action="join_tribe"):
    for_grown_up = True

    target: str
    tribe: str

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        _join(play, self.target, self.tribe)


class SetStat(Command, action="set_stat"):
    for_grown_up = True

    target: str
    stat: str
    amount: int

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_between(play, self.amount, 0, MOST_POINTS)
        fighter, amount = play[self.target], self.amount
        if self.stat in ATTRIBUTES:
            self._set_attribute(game, play)
        elif self.stat in SKILLS:
            play.change_sheet(self.target, skills=replace(fighter.sheet.skills, **{self.stat: amount}))
        elif self.stat == "potential":
            play.change_sheet(self.target, potential=amount)
        elif self.stat == "defense":
            play.change_sheet(
                self.target, melee_defense=amount, ranged_defense=amount, magical_defense=amount
            )
        else:
            play.refuse(Incomplete("stat"))
        secret = self.stat == "defense" and defense_is_secret(game, play.record, fighter)
        play.tell(
            events.SecretNoted(self.target) if secret else events.StatTold(self.target, self.stat, amount)
        )

    def _set_attribute(self, game: ChimaGame, play: ChimaPlay) -> None:
        """Health follows Stamina, unless it had been given a value of its own."""
        if self.amount > BEST_WITHOUT_MAGIC:
            play.object_to(refusals.TakesMagic(BEST_WITHOUT_MAGIC))
        before = play[self.target]
        play.change_sheet(self.target, **{self.stat: self.amount})
        if before.max_health == full_health(game, before.sheet):
            most = full_health(game, play[self.target].sheet)
            play.change(self.target, max_health=most, health=before.health and max(1, most - before.wounds))


class Train(Command, action="train"):
    """One more level in a skill."""

    for_grown_up = True

    target: str
    skill: str

    def run(self, game: ChimaGame, play: ChimaPlay) -> None:
        checks.require_peace(play)
        if self.skill not in SKILLS:
            play.refuse(Incomplete("skill"))
        level = getattr(play[self.target].sheet.skills, self.skill)
        SetStat(self.target, self.skill, level + 1).run(game, play)
