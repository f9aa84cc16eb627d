"""What a good game master sees to after a move, without being asked."""

from dataclasses import replace

from combat.core.events import LeftPlay
from combat.core.names import with_word_replaced
from combat.core.questions import BOX_ROLLS
from talebox.conversation import obeying
from talebox.conversation.commands.bedtime import toward_bed
from talebox.conversation.commands.real_dice import is_for_the_box_to_roll
from talebox.conversation.sitting import Sitting
from talebox.narration.narrator import Passage
from talebox.notices import CheerInvited
from talebox.reply import Reply


def minded(sitting: Sitting, reply: Reply) -> Reply:
    while is_for_the_box_to_roll(sitting):
        rolled = obeying.answer(sitting, BOX_ROLLS)
        reply = replace(reply.followed_by(rolled), outcome=rolled.outcome)
    match = sitting.match
    reply = toward_bed(sitting, reply, _goes_taken(sitting, reply))
    state, friend = match.state, sitting.suggestion()[0]
    fans = state.fans
    is_new = any(isinstance(event, LeftPlay) for event in reply.events) or _monsters_moved(sitting, reply)
    if fans and is_new and not sitting.question and (cheered := state.find(friend)):
        invited = CheerInvited(fans[0].name, cheered.name)
        reply = reply.with_remark(match.say(invited)) if cheered.side == "heroes" else reply
    return reply


def without_banned_words(sitting: Sitting, reply: Reply) -> Reply:
    """Lines and adventures that were written about a banned monster speak of its stand-in."""
    banned = [one for one in sitting.match.state.stand_ins if not one.keeps_kind]
    if not banned or (reply.order and reply.order.action in ("never_use", "use_again")):
        return reply

    def reworded(passage: Passage) -> Passage:
        text = passage.text
        for stand_in in banned:
            text = with_word_replaced(text, stand_in.word, stand_in.name)
        return replace(passage, text=text)

    passages = tuple(map(reworded, reply.narration.passages))
    return replace(reply, narration=replace(reply.narration, passages=passages))


def _goes_taken(sitting: Sitting, reply: Reply) -> int:
    match, order = sitting.match, reply.order
    actor = match.state.find(str(order.slots.get("actor"))) if order else None
    if not (order and actor and actor.side == "heroes" and reply.outcome == "done") or match.is_query(order):
        return 0
    return int(
        match.game.whose_go(match.state) != actor.name
        or len(match.state.standing("heroes")) == 1
        or _monsters_moved(sitting, reply)
    )


def _monsters_moved(sitting: Sitting, reply: Reply) -> bool:
    actors = (sitting.match.state.find(getattr(event, "actor", None)) for event in reply.events)
    return any(actor and actor.side == "monsters" for actor in actors)
