"""After a fight: money, an extra, Spark Points and levels."""

from dataclasses import replace

from combat.core.catalogue import OWN_FIGHT
from combat.core.dice import D20
from combat.core.table import MOST_HEALTH
from combat.games.tales_and_tails import events
from combat.games.tales_and_tails.effects import change_progress
from combat.games.tales_and_tails.questions import PickStat
from combat.games.tales_and_tails.sheet import STATS, StatName, TalesPlay, Tier
from combat.games.tales_and_tails.table import MOST_DROPS, MOST_SPARK, Tales
from combat.shared.items import add_item, least_laden
from combat.shared.taking_part import party

DROPS_A_SHARD = 10
DROPS_A_GEM = 100
LOOT_NEEDS = 15
HP_A_LEVEL = 2
SPARK: dict[Tier, int] = {"easy": 25, "normal": 50, "boss": 100}


def give_rewards(game: Tales, play: TalesPlay) -> None:
    if found := sum(creature.sheet.progress.drops for creature in play.side("monsters")):
        share_money(play, found)
    _roll_for_loot(game, play)
    award_spark(play, SPARK[_tier(game, play)])


def coins(drops: int) -> tuple[int, int, int]:
    """Gems, Shards and Drops."""
    gems, rest = divmod(drops, DROPS_A_GEM)
    return gems, *divmod(rest, DROPS_A_SHARD)


def share_money(play: TalesPlay, drops: int) -> None:
    """What does not divide stays in the party's purse, and joins the next find."""
    heroes = party(play)
    each, purse = divmod(drops + play.record.purse, len(heroes))
    for hero in heroes:
        change_progress(play, hero.name, drops=min(MOST_DROPS, hero.sheet.progress.drops + each))
    play.change_record(purse=purse)
    play.tell(events.MoneyShared(*coins(each), purse))


def award_spark(play: TalesPlay, amount: int) -> None:
    play.tell(events.SparkEarned(amount))
    risen = tuple(hero.name for hero in play.side("heroes") if _add_spark(play, hero.name, amount))
    if risen:
        play.tell(events.LevelGained(risen))
    for name in risen:
        while play[name].sheet.progress.stat_picks and not (play[name].by_box or play[name].away):
            answer = play.ask(PickStat(actor=name))
            if answer not in STATS:
                play.tell(events.StatPickKept(name))
                break
            raise_stat(play, name, answer)


def raise_stat(play: TalesPlay, name: str, stat: StatName) -> None:
    sheet = play[name].sheet
    value = sheet.stats[stat] + 1
    play.change_sheet(name, stats=replace(sheet.stats, **{stat: value}))
    change_progress(play, name, stat_picks=max(0, sheet.progress.stat_picks - 1))
    play.tell(events.StatRaised(name, stat, value))


def _add_spark(play: TalesPlay, name: str, amount: int) -> bool:
    hero = play[name]
    before = hero.sheet.progress
    after = replace(before, spark=min(MOST_SPARK, before.spark + amount))
    levels = after.level - before.level
    play.change_sheet(name, progress=replace(after, stat_picks=before.stat_picks + levels))
    if growth := min(HP_A_LEVEL * levels, MOST_HEALTH - hero.max_health):
        play.change(name, health=hero.health + growth, max_health=hero.max_health + growth)
    return levels > 0


def _roll_for_loot(game: Tales, play: TalesPlay) -> None:
    """The extras come up in turn, each for whoever is carrying least."""
    (die,) = play.roll(D20, None, "loot")
    extras = [item.name for item in game.catalogue.items if item.loot]
    finder = least_laden(play.side("heroes"))
    if die < LOOT_NEEDS or not extras or not finder:
        play.tell(events.LootRolled(die, LOOT_NEEDS, None, None))
        return
    item = extras[play.record.extras_found % len(extras)]
    play.change_record(extras_found=play.record.extras_found + 1)
    add_item(game, play, finder, item)
    play.tell(events.LootRolled(die, LOOT_NEEDS, item, finder))


def _tier(game: Tales, play: TalesPlay) -> Tier:
    """A ready encounter says how hard it is. Any other fight is as hard as its hardest creature."""
    if play.encounter not in (None, OWN_FIGHT) and (
        scene := game.catalogue.encounters.find(play.encounter or "")
    ):
        return scene.difficulty
    tiers = (creature.sheet.build.tier for creature in play.side("monsters"))
    return max(tiers, key=SPARK.__getitem__, default="easy")
