"""Refusals that every game makes in the same way."""

from typing import Any

from combat.core import refusals
from combat.core.names import LONGEST_NAME, tidy_name
from combat.core.play import Play


def require_fight(play: Play[Any, Any]) -> None:
    if not play.in_fight:
        play.refuse(refusals.NoFight(escaped=play.phase == "escaped"))


def require_peace(play: Play[Any, Any]) -> None:
    if play.phase == "fighting":
        play.refuse(refusals.NotDuringFight())


def require_here(play: Play[Any, Any], name: str) -> None:
    if play[name].away:
        play.refuse(refusals.IsAway(name))


def require_in_play(play: Play[Any, Any], target: str) -> None:
    if not play[target].in_play:
        play.refuse(refusals.TargetIsOut(target, tuple(one.name for one in play.standing(play[target].side))))


def require_standing(play: Play[Any, Any], actor: str) -> None:
    require_here(play, actor)
    if not play[actor].in_play:
        play.refuse(refusals.ActorIsOut(actor))


def require_foe(play: Play[Any, Any], actor: str, target: str) -> None:
    """The target is there to be attacked, and is not a friend unless the grown-up allows it."""
    require_here(play, target)
    foes = tuple(foe.name for foe in play.foes_of(actor))
    if not play[target].in_play:
        play.refuse(refusals.TargetIsOut(target, foes))
    if target not in foes:
        joke = refusals.FriendlyFire(actor, target, next(iter(foes), None))
        (play.refuse if actor == target else play.object_to)(joke)


def require_friend(play: Play[Any, Any], actor: str, target: str) -> None:
    if play[actor].side != play[target].side:
        play.object_to(refusals.NotAFriend(actor, target))


def require_item(play: Play[Any, Any], actor: str, item: str) -> None:
    if item not in play[actor].items:
        holder = next((friend.name for friend in play.side(play[actor].side) if item in friend.items), None)
        play.object_to(refusals.LacksItem(actor, item, holder))


def usable_words(play: Play[Any, Any], said: str) -> str:
    """A name or a look, without the marks around it."""
    words = tidy_name(said).lstrip("@? ").rstrip(".,!? ")
    if len(words) > LONGEST_NAME or not any(map(str.isalnum, words)):
        play.refuse(refusals.BadName(LONGEST_NAME))
    return words


def require_between(play: Play[Any, Any], number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        play.refuse(refusals.OutOfRange(least, most))
