"""How the box plays a monster or a companion, and a hero in a forecast. It never rolls to decide."""

from combat.core.dice import D6
from combat.core.state import MOST_FIGHTERS, Order, Side
from combat.games.mighty_quest import attacks, effects, stats
from combat.games.mighty_quest.table import Character, Quest, QuestPlay
from combat.shared.moves import aimed
from combat.shared.taking_part import fair_game

COASTING = 0.6
"""The share of their hearts at or above which the heroes can stand another monster (MQ-59)."""
UNTROUBLED = 0.85
"""The share at or above which a summoner's second helper is its strongest, against a big party."""
BIG_PARTY = 4
SUMMONS_A_FIGHT = 3
LOW_HEALTH = 2


def take_action(game: Quest, play: QuestPlay, actor: Character) -> None:
    abilities = actor.sheet.powers
    if abilities.minor_heal:
        _heal_if_needed(game, play, actor)
    if abilities.summons and (creature := _worth_summoning(game, play, actor)):
        effects.summon(game, play, actor.name, creature)
    elif abilities.brew and (patient := _worth_a_brew(play, actor)):
        effects.heal(play, patient.name, abilities.brew, actor.name, "brew")
    elif target := choose_target(game, play, actor):
        attacks.attack(game, play, actor.name, target.name)
    game.spend_action(play, actor.name)


def choose_target(game: Quest, play: QuestPlay, actor: Character) -> Character | None:
    foes = stats.open_to_attack(game.rules, actor, fair_game(play.foes_of(actor.name)))
    if not foes:
        return None
    if actor.side == "heroes":
        best = stats.attack_bonus(actor.sheet) + D6.sides
        return min(foes, key=lambda foe: (foe.sheet.armour > best, foe.row, foe.health))
    if not game.rules.back_rows_attack and stats.stuck_behind(game.rules, actor, play.standing("monsters")):
        return None
    targeted = play.record.targeted
    fooled = play.record.monster_turns % 2 == 0
    return min(foes, key=lambda foe: (targeted.count(foe.name), not (fooled and _is_decoy(foe)), -foe.health))


def _is_decoy(fighter: Character) -> bool:
    return not fighter.sheet.powers.attacks and fighter.sheet.summoner is not None


def _worth_summoning(game: Quest, play: QuestPlay, actor: Character) -> str | None:
    known = [kind for name in actor.sheet.powers.summons if (kind := game.catalogue.creatures.find(name))]
    spent = actor.sheet.summons_made >= SUMMONS_A_FIGHT or len(play.fighters) >= MOST_FIGHTERS
    if not known or spent or not effects.has_room_to_summon(play, actor):
        return None
    known.sort(key=lambda kind: kind.hearts or 0)
    if actor.side == "heroes":
        return known[-1].name
    heroes = stats.party(play)
    share = sum(hero.health for hero in heroes) / sum(hero.max_health for hero in heroes)
    if share < COASTING:
        return None
    untroubled = share >= UNTROUBLED and len(play.standing("heroes")) >= BIG_PARTY
    return known[-1 if untroubled and actor.sheet.summons_made == 1 else 0].name


def _worth_a_brew(play: QuestPlay, actor: Character) -> Character | None:
    """Only for a friend, and only every other turn, so that a doctor cannot make a fight endless."""
    if play.record.monster_turns % 2 or stats.source_of_sickness(play):
        return None
    hurt = [friend for friend in play.standing(actor.side) if friend.wounds and friend.name != actor.name]
    return min(hurt, key=lambda friend: friend.health, default=None)


def weakest_hero(play: QuestPlay) -> Character:
    return min(stats.party(play), key=lambda hero: (not hero.wounds, hero.health))


def _needs_healing(game: Quest, play: QuestPlay, side: Side) -> Character | None:
    revives = game.rules.healing_revives and side == "heroes"
    for friend in play.side(side):
        low = friend.health <= LOW_HEALTH and friend.wounds and not (friend.companion or friend.away)
        if low and (friend.in_play or (revives and not friend.health)):
            return friend
    return None


def _heal_if_needed(game: Quest, play: QuestPlay, healer: Character) -> None:
    patient = _needs_healing(game, play, healer.side) if effects.has_minor_heal(healer) else None
    if patient and not stats.source_of_sickness(play):
        effects.minor_heal(play, healer.name, patient.name)


def sensible_order(game: Quest, play: QuestPlay) -> Order:
    """Heal whoever is low, shine a light on a ghost, or attack. Other items are kept for another day."""
    if patient := _needs_healing(game, play, "heroes"):
        for lifeline in attacks.lifelines(game, play, patient):
            if lifeline.action != "give_item":
                item = {"item": lifeline.item} if lifeline.item else {}
                return Order(lifeline.action, {"actor": lifeline.helper, "target": patient.name, **item})
    ghosts = [monster for monster in play.standing("monsters") if monster.sheet.powers.ethereal]
    if ghosts and (bearer := effects.light_bearer(game, play.standing("heroes"))):
        return Order("use_item", {"actor": bearer[0], "item": bearer[1], "target": ghosts[0].name})
    name = game.next_to_act(play)
    if name is None or play[name].side != "heroes":
        return Order("end_turn")
    if target := choose_target(game, play, play[name]):
        return aimed("attack", play[name], target)
    return Order("plan_works")
