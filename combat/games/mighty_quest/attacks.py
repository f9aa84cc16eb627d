"""One attack, from the die to the last thing that a hit sets off."""

from dataclasses import dataclass, replace
from typing import Any

from combat.core.dice import D6
from combat.games.mighty_quest import effects, events, last_chance, stats
from combat.games.mighty_quest.sheet import RESISTED_WITH, Attribute
from combat.games.mighty_quest.table import Character, HouseRules, Quest, QuestPlay


@dataclass(frozen=True)
class Feat:
    """A check that is about to be rolled."""

    actor: str
    attribute: Attribute
    needed: int

    def roll(self, play: QuestPlay, purpose: str, called: int | None = None) -> dict[str, Any]:
        """The fields that every kind of `FeatRolled` has."""
        sheet, rolled_by_box = play[self.actor].sheet, len(play.box_faces)
        faces = play.roll(D6, self.actor, purpose, called=called)
        bonus = stats.check_bonus(sheet, self.attribute)
        return {
            "actor": self.actor,
            "attribute": self.attribute,
            "needed": self.needed,
            "faces": faces,
            "bonus": bonus,
            "passed": faces[0] + bonus >= self.needed,
            "venomed": bool(sheet.venom),
            "by_hand": len(play.box_faces) == rolled_by_box,
        }


def attack(game: Quest, play: QuestPlay, actor: str, target: str, called: int | None = None) -> None:
    attacker = play[actor]
    if attacker.side == "monsters":
        play.record = replace(play.record, targeted=(*play.record.targeted, target))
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
    faces = play.roll(D6, attacker.name, "charmed_attack" if charmed else "attack", called=called)
    stat, base = stats.attack_stat(sheet)
    from_items = 0 if charmed else stats.attack_from_items(sheet)
    bonus = base + from_items - stats.venom_penalty(sheet)
    needed = stats.armour(game.rules, defender, play.standing(defender.side))
    hit = _hits(game.rules, faces[0], bonus, needed)
    if hit and defender.health == 1:
        last_chance.offer(game, play, attacker.name, defender)
    swung = events.Swung(
        actor=attacker.name,
        target=target,
        faces=faces,
        bonus=bonus,
        needed=needed,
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
        effects.wound(play, target, attacker.name)
    return hit


def _hits(rules: HouseRules, face: int, bonus: int, needed: int) -> bool:
    if face == D6.sides and rules.six_always_hits:
        return True
    return face + bonus >= needed and not (face == 1 and rules.one_always_misses)


def _slam(play: QuestPlay, attacker: Character, target: str) -> None:
    if needed := attacker.sheet.powers.shield_slam:
        rolled = Feat(attacker.name, "strength", needed).roll(play, "shield_slam")
        slam = events.SlamRolled(**rolled, target=target)
        play.tell(slam)
        if slam.passed:
            effects.add_stun(play, target, 1)


def _threaten(game: Quest, play: QuestPlay, attacker: Character, target: str) -> None:
    for threat, needed in attacker.sheet.powers.threats:
        rolled = Feat(target, RESISTED_WITH[threat], needed).roll(play, f"resist_{threat}")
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
        for friend in play.standing(charmed.side)
        if friend.name != charmed.name and not friend.sheet.powers.ethereal
    ]
    if friends and charmed.sheet.powers.attacks:
        healthiest = max(friends, key=lambda friend: friend.health)
        _swing(game, play, charmed, healthiest.name, None, charmed=True)
