"""Winning a fight without blows, and taking the story on when a fight is over."""

from combat.core.refusals import NotYourGo
from combat.shared import checks
from talebox.adventures import events
from talebox.adventures.engine.move import Move
from talebox.adventures.engine.standing import Standing
from talebox.adventures.engine.telling import Telling
from talebox.adventures.model import Fight, Knack, Outcome, Way, key_of
from talebox.adventures.pacing import minutes_to_the_end

KNACKS: dict[Way, Knack] = {"kindness": "kindness", "trickery": "smarts", "running": "agility"}
OPENING_ROLLS = ("roll_initiative", "roll_speed")
"""Where a fight opens with one of these, a try that comes before it is free, since nobody has a go yet."""
SUCCESSES = 2
SUCCESSES_AGAINST_A_BOSS = 3


class WinOver(Move):
    """It takes the hero's go. Successes add up, whichever ways the children try."""

    way: Way
    actor: str | None = None

    @classmethod
    def applies(cls, standing: Standing) -> bool:
        return standing.fight is not None

    def run(self, telling: Telling) -> None:
        game, play, fight = telling.game, telling.play, telling.scene.fight
        assert fight
        invited = play.state.find(self.actor or game.whose_go(play.state))
        hero = invited.name if invited and invited.side == "heroes" else telling.standing.chooser
        checks.require_standing(play, hero)
        if play.phase == "fighting" and not game.can_act(play.state, play[hero]):
            play.object_to(NotYourGo(hero, game.whose_go(play.state)))
        telling.change(hero=hero)
        passed = telling.check(hero, KNACKS[self.way], "normal")
        telling.note(successes=telling.journey.visit.successes + passed)
        to_go = self._needed(telling) - telling.journey.visit.successes
        if passed and to_go <= 0:
            outcome = _won_by(fight, self.way)
            if not outcome.say:
                play.tell(events.WonWithoutBlows(self.way))
            telling.say(outcome.say)
            game.end_fight(play, "won")
            _go_on(telling, outcome.model_copy(update={"say": ()}))
            return
        play.tell(events.Swayed(hero, self.way, passed))
        if passed:
            play.tell(events.NearlyWonOver(to_go))
        opening = next((game.commands[one] for one in OPENING_ROLLS if one in game.commands), None)
        if opening and play.phase == "ready":
            opening().run(game, play)
        else:
            game.spend_go(play, hero)
        game.advance(play)

    @staticmethod
    def _needed(telling: Telling) -> int:
        monsters = telling.play.side("monsters")
        health = sum(monster.health for monster in monsters if monster.in_play)
        is_flagging = 2 * health <= sum(monster.max_health for monster in monsters)
        has_a_boss = any(monster.boss and monster.in_play for monster in monsters)
        needed = SUCCESSES_AGAINST_A_BOSS if has_a_boss else SUCCESSES
        return needed - (is_flagging or telling.journey.minutes_left is not None)


def _won_by(fight: Fight, way: Way) -> Outcome:
    """Without words of its own, a way keeps what `won` gives, but not its tale of blows."""
    return fight.won_by(way) if fight.approach(way) else fight.won.model_copy(update={"say": ()})


def _go_on(telling: Telling, outcome: Outcome) -> None:
    telling.call_off_the_fight()
    telling.follow(outcome)


def after_a_go(telling: Telling, result: str | None, action: str) -> None:
    """`result` is that of the scene's fight, if the go ended it."""
    fight, journey = telling.scene.fight, telling.journey
    if fight is None:
        return
    if result is None:
        telling.spend(telling.game.seconds_a_turn / 60)
        give_way_to_bedtime(telling)
    elif result == "won":
        _go_on(telling, _won_by(fight, "kindness") if action == "spare" else fight.won)
    elif result == "escaped":
        _go_on(telling, fight.won_by("running") if fight.running else fight.lost)
    else:
        # A party that is short of time is not sent back to try again.
        goes_back = journey.minutes_left is not None and key_of(fight.lost.to or "") in journey.flags
        _go_on(telling, Outcome(to=fight.won.to) if goes_back else fight.lost)


def give_way_to_bedtime(telling: Telling) -> None:
    fight, left = telling.standing.fight, telling.journey.minutes_left
    if fight is None or left is None:
        return
    ahead = minutes_to_the_end(telling.adventure)
    shortcut = telling.adventure.shortcut
    ways = [fight.won.to, shortcut.to if shortcut else None]
    if left <= min(ahead.get(key_of(way), 0.0) for way in ways if way):
        telling.play.tell(events.StoryNotice("monsters_give_up"))
        telling.game.end_fight(telling.play, "won")
        _go_on(telling, fight.won.model_copy(update={"say": ()}))
