"""What the heroes do with their winnings: shopping, growing and looking at their trophies."""

from typing import Any

from combat.core.command import Command
from combat.core.play import Play
from combat.core.questions import LATER, Answer, Question
from combat.core.state import Order
from combat.core.table import MOST_COINS, Item
from combat.shared import checks, events, refusals
from combat.shared.commands.grown_up import GrownUpCommand
from combat.shared.commands.queries import Query
from combat.shared.frame import AnyFrame
from combat.shared.items import add_item, least_laden
from combat.shared.money import add_coins, coins_of
from combat.shared.taking_part import party

MOST_WARES_READ_OUT = 6


def _stock(game: AnyFrame) -> list[Item]:
    return sorted(
        (item for item in game.catalogue.items if item.price is not None), key=lambda item: item.price
    )


def _not_for_sale(game: AnyFrame, item: str) -> refusals.NotForSale:
    return refusals.NotForSale(item, tuple(one.name for one in _stock(game)[:MOST_WARES_READ_OUT]))


class Shop(Query, action="shop"):
    """With an item named, only its price."""

    item: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        wares = [item for item in _stock(game) if self.item in (None, item.name)]
        if not wares:
            play.refuse(_not_for_sale(game, self.item or ""))
        if not self.item:
            checks.require_peace(play)
            play.tell(events.ShopOpened(coins_of(game, play), game.coin))
        for item in wares[:MOST_WARES_READ_OUT]:
            play.tell(events.OnSale(item.name, item.price or 0, game.coin))


class Buy(Command, action="buy"):
    """The buyer pays, and friends make up any shortfall. It goes to `target` if it is a present."""

    aims_at = "friend"
    needs_the_item = False

    item: str
    actor: str | None = None
    target: str | None = None
    count: int = 1

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_peace(play)
        checks.require_between(play, self.count, 1, 10)
        if (each := game.catalogue.items[self.item].price) is None:
            play.refuse(_not_for_sale(game, self.item))
        price, funds = each * self.count, coins_of(game, play)
        buyer = self.actor or self.target or least_laden(party(play)) or party(play)[0].name
        for name in (buyer, self.target or buyer):
            checks.require_here(play, name)
            checks.require_friend(play, party(play)[0].name, name)
        if price > funds:
            cheaper = [item.name for item in _stock(game) if (item.price or 0) <= funds]
            play.object_to(
                refusals.CannotAfford(self.item, price, funds, game.coin, cheaper[-1] if cheaper else None)
            )
        own = min(price, game.money_of(play[buyer]))
        game.set_money(play, buyer, game.money_of(play[buyer]) - own)
        add_coins(game, play, own - price)
        play.tell(
            events.Bought(
                buyer,
                self.item,
                self.count,
                min(price, max(funds, own)),
                game.coin,
                helped=own < min(price, funds),
            )
        )
        for _ in range(self.count):
            add_item(game, play, self.target or buyer, self.item)


class CountMoney(Query, action="count_money"):
    aims_at = "friend"

    target: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        amount = game.money_of(play[self.target]) if self.target else coins_of(game, play)
        play.tell(events.CoinsHeld(self.target, amount, game.coin))


class FindMoney(GrownUpCommand, action="find_money"):
    coins: int

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_between(play, self.coins, 1, MOST_COINS)
        add_coins(game, play, self.coins)
        play.tell(events.CoinsFound(self.coins, game.coin, each=False))


class ListTrophies(Query, action="list_trophies"):
    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        play.tell(events.TrophiesListed(play.trophies[::-1]))


class HowToGrow(Question, name="how_to_grow", kw_only=True):
    """Playing on keeps the choice for later, so that nobody's is made for them."""

    expects = "growth"
    actor: str
    fallback: str | None = LATER

    def answer_in(self, order: Order) -> Answer | None:
        is_mine = order.action == "grow" and order.slots.get("actor") in (None, "@me", self.actor)
        return str(order.slots["growth"]) if is_mine and "growth" in order.slots else None


class Grow(Command, action="grow"):
    """With nobody named, each hero who is ready is asked in turn."""

    actor: str | None = None
    growth: str | None = None

    def run(self, game: AnyFrame, play: Play[Any, Any]) -> None:
        checks.require_peace(play)
        ready = [hero.name for hero in party(play) if game.can_grow(hero)]
        names = [self.actor] if self.actor else ready or [party(play)[0].name]
        checks.require_friend(play, party(play)[0].name, names[0])
        if not game.can_grow(play[names[0]]):
            play.object_to(game.why_not_grow(play[names[0]]))
        for name in names:
            ways = game.ways_to_grow(play[name])
            way = (name == names[0] and self.growth) or play.ask(HowToGrow(actor=name, choices=ways))
            if way == LATER:
                play.tell(events.GrowthKept(name))
                return
            if way not in ways:
                play.refuse(refusals.CannotGrowThatWay(name, ways))
            game.grow(play, name, way)
