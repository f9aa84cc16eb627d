"""What a win brings in every game: coins, a trophy, and in time a chance to grow."""

from typing import Any

from combat.core.catalogue import OWN_FIGHT
from combat.core.game import AnyGame
from combat.core.names import without_article
from combat.core.play import Play
from combat.core.roster import tellable
from combat.core.state import Fighter
from combat.shared import events
from combat.shared.money import add_coins
from combat.shared.taking_part import party

COINS_EACH = {"easy": 2, "normal": 3, "boss": 6}
MOST_TROPHIES = 100


def share_coins(game: AnyGame, play: Play[Any, Any]) -> None:
    encounter = None if play.encounter == OWN_FIGHT else game.catalogue.encounters.find(play.encounter or "")
    has_boss = any(monster.boss for monster in play.side("monsters"))
    each = COINS_EACH[encounter.difficulty if encounter else "boss" if has_boss else "normal"]
    add_coins(game, play, each * len(party(play)))
    play.tell(events.CoinsFound(each, game.coin, each=True))


def award_trophy(game: AnyGame, play: Play[Any, Any]) -> None:
    """The encounter's own, or a badge of the biggest monster. The party keeps one of each."""
    encounter = game.catalogue.encounters.find(play.encounter or "")
    trophy = tellable(encounter.trophy or "", play.stand_ins) if encounter else ""
    biggest = max(play.side("monsters"), key=lambda monster: (monster.boss, monster.max_health), default=None)
    trophy = trophy or (f"{without_article(biggest.group)} Badge" if biggest else "")
    if trophy and trophy not in play.trophies:
        play.trophies = (*play.trophies, trophy)[-MOST_TROPHIES:]
        play.tell(events.TrophyWon(trophy))


def wins_to_next_growth(hero: Fighter[Any]) -> int:
    """A hero grows after the first win, the third, the sixth, the tenth and so on."""
    step = hero.grown + 1
    return step * (step + 1) // 2 - hero.wins


def count_the_win(play: Play[Any, Any]) -> None:
    for hero in party(play):
        play.change(hero.name, wins=hero.wins + 1)
    if ready := tuple(one.name for one in party(play) if wins_to_next_growth(one) <= 0 and not one.by_box):
        play.tell(events.CanGrow(ready))
