"""Wounds, healing and tokens landing on a fighter."""

from collections.abc import Iterable
from dataclasses import replace

from combat.core.events import CameBack, LeftPlay
from combat.games.mighty_quest import events
from combat.games.mighty_quest.stats import source_of_sickness
from combat.games.mighty_quest.table import QuestPlay

MOST_TOKENS = 99


def wound(play: QuestPlay, name: str, by: str) -> None:
    """One wound. The caller has told of it already."""
    health = play[name].health - 1
    play.change(name, health=health, in_play=health > 0)
    if not health:
        drop_tokens(play, name)
        play.tell(LeftPlay(name, by))


def drop_tokens(play: QuestPlay, name: str) -> None:
    sheet = play[name].sheet
    if sheet.stun or sheet.venom:
        play.change_sheet(name, stun=0, venom=0, fresh_venom=0)


def heal(play: QuestPlay, name: str, amount: int, by: str, cure: events.Cure) -> None:
    before = play[name]
    amount = min(amount, before.wounds)
    play.change(name, health=before.health + amount, in_play=True)
    play.tell(events.Mended(name, amount, before.health + amount, by, cure))
    if not before.in_play:
        play.tell(CameBack(name))


def heal_self(play: QuestPlay, name: str, amount: int, cure: events.Cure) -> None:
    if play[name].in_play and play[name].wounds and not source_of_sickness(play):
        heal(play, name, amount, name, cure)


def add_stun(play: QuestPlay, name: str, tokens: int) -> int:
    held = min(play[name].sheet.stun + tokens, MOST_TOKENS)
    play.change_sheet(name, stun=held)
    return held


def envenom(play: QuestPlay, names: Iterable[str], tokens: int, *, own_go: bool = False) -> None:
    """`own_go` says that the tokens arrive during the go of the fighter who gets them (MQ-H11)."""
    immune, bitten = [], []
    for name in names:
        fighter = play[name]
        sheet = fighter.sheet
        if sheet.worn.venom_proof:
            immune.append(name)
            continue
        bitten.append(name)
        venom = min(sheet.venom + tokens, MOST_TOKENS)
        fresh = sheet.fresh_venom + (venom - sheet.venom if own_go else 0)
        play.put(replace(fighter, sheet=replace(sheet, venom=venom, fresh_venom=fresh)))
    if bitten:
        play.tell(events.Envenomed(tuple(bitten)))
    if immune:
        play.tell(events.VenomBlocked(tuple(immune)))
