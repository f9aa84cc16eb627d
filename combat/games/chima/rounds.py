"""Moving the battle on, until somebody at the table has to decide something."""

from dataclasses import replace
from itertools import takewhile

from combat.core.play import Refuse
from combat.core.state import Order
from combat.games.chima import events, tactics, turns
from combat.games.chima.flight import LEVEL_TO_FIGHT, can_fly
from combat.games.chima.go import Go, open_round
from combat.games.chima.sheet import ChimaPlay, Plan
from combat.games.chima.storyteller import share_treasure
from combat.games.chima.table import ChimaGame
from combat.shared.companions import left_to_the_box


def advance(game: ChimaGame, play: ChimaPlay) -> None:
    stages = {"opening": _open, "declaring": _declare, "acting": _act}
    while play.phase in ("ready", "fighting"):
        if not play.standing("monsters"):
            game.end_fight(play, "won")
            share_treasure(game, play)
        elif not play.standing("heroes"):
            game.end_fight(play, "lost")
        elif play.phase == "ready" or not stages[play.record.round.stage](game, play):
            return


def _open(game: ChimaGame, play: ChimaPlay) -> bool:
    """Like the other stages, returns whether the battle can go on without a word from the table."""
    this_round = play.record.round
    players = (hero.name for hero in play.standing("heroes") if not left_to_the_box(play, hero))
    if this_round.full and not all(map(this_round.plan_of, players)):
        return False
    turns.roll_speed(game, play)
    return True


def _declare(game: ChimaGame, play: ChimaPlay) -> bool:
    name = turns.next_to_declare(play.state)
    if name is None:
        turns.change_round(play, stage="acting")
    elif left_to_the_box(play, play[name]):
        turns.declare(play, Plan(name, tactics.take_aim(game, play, name)))
    else:
        return False
    return True


def _act(game: ChimaGame, play: ChimaPlay) -> bool:
    name = _next_to_act(play)
    if name is None:
        play.tell(events.RoundEnded(play.record.round.number))
        open_round(game, play)
    elif left_to_the_box(play, play[name]):
        _box_turn(game, play)
    elif play[name].sheet.stunned:
        _lose_go(play, name)
    elif go := _planned(game, play, name):
        go.carry_out(game, play)
    else:
        if play.record.round.plan_of(name):
            turns.drop_plan(play, name)
            play.tell(events.PlanSpoiled(name))
        return False
    return True


def _next_to_act(play: ChimaPlay) -> str | None:
    """Whoever is out, or gone from the table, loses the rest of the round."""
    waiting = play.record.round.waiting
    standing = tuple(name for name in waiting if name in play and play[name].in_play)
    if standing != waiting:
        turns.change_round(play, waiting=standing)
    return standing[0] if standing else None


def _lose_go(play: ChimaPlay, name: str) -> None:
    play.change_sheet(name, stunned=False)
    play.tell(events.GoLost(name))
    turns.end_go(play, name)


def _box_turn(game: ChimaGame, play: ChimaPlay) -> None:
    """Every go that the box plays before the table is next needed."""
    this_round = play.record.round
    names = list(takewhile(lambda name: left_to_the_box(play, play[name]), this_round.waiting))
    with play.box_turn():
        for rush in ("charge", "swoop"):
            rushing = (name for name in names if this_round.rush_of(name) == rush)
            if setting_off := tuple(name for name in rushing if not play[name].sheet.stunned):
                play.tell(events.RushBegan(setting_off, rush))
        while play.standing("heroes") and play.standing("monsters"):
            name = _next_to_act(play)
            if name is None or not left_to_the_box(play, play[name]):
                break
            _box_go(game, play, name)


def _box_go(game: ChimaGame, play: ChimaPlay, name: str) -> None:
    sheet = play[name].sheet
    if sheet.stunned:
        _lose_go(play, name)
        return
    if not sheet.airborne and play.record.room_to_fly and can_fly(sheet, LEVEL_TO_FIGHT):
        play.change_sheet(name, airborne=True)
        play.tell(events.TookOff(name))
    go = _planned(game, play, name) or _command(game, tactics.take_aim(game, play, name))
    go.carry_out(game, play)


def _command(game: ChimaGame, order: Order) -> Go:
    go = game.commands[order.action](**order.slots)
    assert isinstance(go, Go)
    return go


def _planned(game: ChimaGame, play: ChimaPlay, name: str) -> Go | None:
    """The action that a fighter declared, if it can still be done."""
    plan = play.record.round.plan_of(name)
    if plan is None:
        return None
    target, item = plan.order.slots.get("target"), plan.order.slots.get("item")
    if (target and target not in play) or (item and not game.catalogue.items.find(str(item))):
        return None
    go, given = _command(game, plan.order), play.given
    play.given = replace(given, allowed=plan.allowed)
    try:
        go.check(game, play)
    except Refuse:
        return None
    finally:
        play.given = given
    return go
