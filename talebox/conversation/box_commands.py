"""Commands to the box itself, as opposed to moves in the game."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, get_args

from combat.core.names import keyword
from combat.core.refusals import Incomplete
from combat.core.state import Order
from combat.core.table import Level
from combat.games import game_names
from talebox import notices
from talebox.conversation.dialogue import Dialogue, Talk
from talebox.conversation.learning import learn_name
from talebox.conversation.new_game import set_up
from talebox.conversation.recap import recap
from talebox.narration.narrator import Narration, Passage
from talebox.notices import Declined, Notice
from talebox.reply import Reply

if TYPE_CHECKING:
    from talebox.conversation.session import Session

Handler = Callable[["Session", Order], Reply]


def _undo(session: "Session", order: Order) -> Reply:
    if session.drop_dialogue():
        return session.match.reply("done", Notice("cancelled"), session.match.prompt())
    return session.match.undo()


def _cancel(session: "Session", order: Order) -> Reply:
    return _undo(session, order) if session.question else session.match.reply("done", Notice("cancelled"))


def _repeat(session: "Session", order: Order) -> Reply:
    return Reply("done", Narration((Passage(session.last_said or session.match.say(session.prompt()).text),)))


def _help(session: "Session", order: Order) -> Reply:
    if session.question:
        return session.match.reply("done", Notice("question_open"), session.question)
    return session.match.reply("done", notices.Helped(*session.suggestion()))


def _why(session: "Session", order: Order) -> Reply:
    why = session.match.why
    return (
        session.match.reply("done", notices.Explained(why))
        if why
        else _decline(session, "nothing_to_explain")
    )


def _explain(session: "Session", order: Order) -> Reply:
    match, topic = session.match, str(order.slots.get("topic", ""))
    item = match.game.catalogue.items.find(topic)
    answer = match.narrator.script.topics.get(keyword(topic))
    if answer := answer or (item.about if item else ""):
        return match.reply("done", notices.Explained(answer))
    return _decline(session, "unknown_topic")


def _recap(session: "Session", order: Order) -> Reply:
    told = recap(session.match.history)
    return session.match.reply("done", *told) if told else _decline(session, "no_history")


def _pause(session: "Session", order: Order) -> Reply:
    session.is_paused = True
    return session.match.reply("done", Notice("paused"))


def _wake(session: "Session", order: Order) -> Reply:
    session.is_paused = False
    return session.match.reply("done", Notice("awake"), session.prompt())


def _quit(session: "Session", order: Order) -> Reply:
    def talk() -> Talk:
        if (yield notices.ReallyQuit()) == "no":
            return session.match.reply("done", Notice("carrying_on"), session.match.prompt())
        session.match.history.save.end_sitting()
        return replace(session.match.reply("done", Notice("goodbye")), farewell=True)

    return session.begin(Dialogue(talk(), order))


def _switch_game(session: "Session", order: Order) -> Reply:
    rules = str(order.slots.get("game"))
    if rules not in game_names():
        return session.match.reply("refused", Incomplete("game"))
    if not session.matches.switch_to(rules):
        return _decline(session, "game_unavailable")
    session.matches.remember_game()
    return session.greeting()


def _pairing_code(session: "Session", order: Order) -> Reply:
    code = session.pairing_code()
    return (
        session.match.reply("done", notices.PairingCode(", ".join(code)))
        if code
        else _decline(session, "no_screen")
    )


def _prefer(session: "Session", order: Order, said: Any, **changes: Any) -> Reply:
    match = session.match
    snapshot = replace(match.history.snapshot, preferences=replace(match.preferences, **changes))
    return match.step_to(order, snapshot, said)


def _set_level(session: "Session", order: Order) -> Reply:
    level = order.slots.get("level")
    if level not in get_args(Level):
        return session.match.reply("refused", Incomplete("level"))
    return _prefer(session, order, notices.LevelSet(str(level)), level=level)


def _adjust(session: "Session", order: Order) -> Reply:
    change, before = str(order.slots.get("change")), session.match.preferences
    after = before.adjusted(change)
    return _prefer(session, order, notices.Adjusted(change, after != before), **vars(after))


def _set_sounds(session: "Session", order: Order) -> Reply:
    on = order.slots.get("mode") == "on"
    return _prefer(session, order, Notice("sounds_on" if on else "sounds_off"), sounds=on)


def _decline(session: "Session", because: str) -> Reply:
    return session.match.reply("refused", Declined(because))


BOX_COMMANDS: dict[str, Handler] = {
    "undo": _undo,
    "cancel": _cancel,
    "allow": lambda session, order: session.match.allow(),
    "correct": lambda session, order: session.match.correct(str(order.slots.get("name"))),
    "stop": lambda session, order: Reply("done"),
    "repeat": _repeat,
    "help": _help,
    "why": _why,
    "explain": _explain,
    "tip": lambda session, order: session.match.reply("done", notices.Tip()),
    "recap": _recap,
    "pause": _pause,
    "wake": _wake,
    "quit": _quit,
    "switch_game": _switch_game,
    "new_game": lambda session, order: session.begin(Dialogue(set_up(session), order, is_patient=True)),
    "learn_name": lambda session, order: session.begin(Dialogue(learn_name(session, order), order)),
    "pairing_code": _pairing_code,
    "set_level": _set_level,
    "adjust": _adjust,
    "set_sounds": _set_sounds,
}
ASIDES = frozenset(BOX_COMMANDS) - {"allow", "correct", "quit", "switch_game", "new_game", "learn_name"}
"""These leave an open question open, unless closing it is their job."""
