"""One attack, from the die to the last thing that a hit sets off."""

from combat.core.dice import D6
from combat.core.table import MOST_ITEMS
from combat.games.mighty_quest import effects, events, stats
from combat.games.mighty_quest.questions import LastChance, Lifeline
from combat.games.mighty_quest.rolls import roll_feat
from combat.games.mighty_quest.sheet import RESISTED_WITH
from combat.games.mighty_quest.stats import source_of_sickness
from combat.games.mighty_quest.table import Character, Gear, Quest, QuestPlay
from combat.shared.items import carried, hand_over
from combat.shared.rolls import Trial, roll_trial
from combat.shared.taking_part import fair_game


def attack(game: Quest, play: QuestPlay, actor: str, target: str, called: int | None = None) -> None:
    attacker = play[actor]
    if attacker.side == "monsters":
        play.change_record(targeted=(*play.record.targeted, target))
    if not _swing(game, play, attacker, target, called):
        return
    powers = attacker.sheet.powers
    if play[target].in_play:
        _slam(play, attacker, target)
        if venom := powers.venom + attacker.sheet.worn.venom:
            effects.envenom(play, [target], venom)
    if powers.life_drain:
        effects.heal_self(play, actor, powers.life_drain, "life_drain")
    if fangs := play[target].sheet.worn.venom_when_hit:
        own_go = play.record.turn == attacker.side and actor not in play.record.done
        effects.envenom(play, [actor], fangs, own_go=own_go)
    if powers.threats and play[target].in_play:
        _threaten(game, play, attacker, target)


def _swing(
    game: Quest,
    play: QuestPlay,
    attacker: Character,
    target: str,
    called: int | None,
    *,
    charmed: bool = False,
) -> bool:
    sheet, defender = attacker.sheet, play[target]
    stat, base = stats.attack_stat(sheet)
    from_items = 0 if charmed else stats.attack_from_items(sheet)
    trial = Trial(
        actor=attacker.name,
        purpose="charmed_attack" if charmed else "attack",
        dice=D6,
        bonus=base + from_items - stats.venom_penalty(sheet),
        needed=stats.armour(game.rules, defender, play.standing(defender.side)),
        called=called,
        highest_wins=game.rules.six_always_hits,
        lowest_fails=game.rules.one_always_misses,
    )
    rolled = roll_trial(play, trial)
    hit = rolled.passed
    if hit and defender.health == 1:
        _offer_last_chance(game, play, attacker.name, defender)
    swung = events.Swung(
        **rolled.told,
        target=target,
        hit=hit,
        damage=int(hit),
        health_left=play[target].health - hit,
        weapon=attacker.weapon,
        stat=stat,
        base=base,
        from_items=from_items,
        venomed=bool(sheet.venom),
        charmed=charmed,
    )
    play.tell(swung)
    if hit:
        game.wound(play, target, 1, attacker.name)
    return hit


def _slam(play: QuestPlay, attacker: Character, target: str) -> None:
    if needed := attacker.sheet.powers.shield_slam:
        rolled = roll_feat(play, attacker.name, "strength", needed, "shield_slam")
        slam = events.SlamRolled(**rolled, target=target)
        play.tell(slam)
        if slam.passed:
            effects.add_stun(play, target, 1)


def _threaten(game: Quest, play: QuestPlay, attacker: Character, target: str) -> None:
    for threat, needed in attacker.sheet.powers.threats:
        rolled = roll_feat(play, target, RESISTED_WITH[threat], needed, f"resist_{threat}")
        check = events.ResistRolled(**rolled, threat=threat)
        play.tell(check)
        if check.passed:
            continue
        if threat == "charm":
            _turn_on_a_friend(game, play, play[target])
        else:
            effects.add_stun(play, target, 1)


def _turn_on_a_friend(game: Quest, play: QuestPlay, charmed: Character) -> None:
    friends = [
        friend
        for friend in fair_game(play.standing(charmed.side))
        if friend.name != charmed.name and not friend.sheet.powers.ethereal
    ]
    if friends and charmed.sheet.powers.attacks:
        healthiest = max(friends, key=lambda friend: friend.health)
        _swing(game, play, charmed, healthiest.name, None, charmed=True)


def _offer_last_chance(game: Quest, play: QuestPlay, attacker: str, target: Character) -> None:
    """One chance to save a hero from a blow that has already been rolled (MQ-H15)."""
    if not game.rules.last_chance or target.side != "heroes" or target.companion or target.sheet.stun:
        return
    if not (found := lifelines(game, play, target)):
        return
    answer = play.ask(LastChance(attacker=attacker, target=target.name, lifelines=found))
    for lifeline in found:
        if answer in ("yes", lifeline.answer):
            _throw(game, play, lifeline, target.name)
            return


def lifelines(game: Quest, play: QuestPlay, target: Character) -> tuple[Lifeline, ...]:
    """The hero's own healing first, then a friend's, then a ring."""
    friends = [friend for friend in play.standing(target.side) if not friend.sheet.stun]
    friends.sort(key=lambda friend: friend.name != target.name)
    held = [(friend, gear) for friend in friends for gear in carried(game.catalogue, friend.items)]
    found = []
    if target.wounds and not source_of_sickness(play):
        found += [
            Lifeline("use_item", friend.name, gear.name) for friend, gear in held if _heals(gear, target)
        ]
        found += [
            Lifeline("heal_friend", friend.name) for friend in friends if effects.has_minor_heal(friend)
        ]
    if game.rules.trade_in_fights and len(target.items) < MOST_ITEMS:
        found += [
            Lifeline("give_item", friend.name, gear.name)
            for friend, gear in held
            if gear.hearts and friend.name != target.name and effects.can_spare(friend, gear)
        ]
    return tuple(dict.fromkeys(found))


def _heals(gear: Gear, target: Character) -> bool:
    return bool(gear.heal) and not gear.thrown and (bool(target.sheet.venom) or not gear.needs_venom)


def _throw(game: Quest, play: QuestPlay, lifeline: Lifeline, target: str) -> None:
    if lifeline.item is None:
        effects.minor_heal(play, lifeline.helper, target)
    elif lifeline.action == "give_item":
        hand_over(game, play, lifeline.helper, lifeline.item, target)
    else:
        effects.consume(game, play, lifeline.helper, game.catalogue.items[lifeline.item], target)
