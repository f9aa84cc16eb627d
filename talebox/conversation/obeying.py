"""From a command that was understood to its reply: as an answer, a command to the box, or a move."""

from dataclasses import replace

from combat.core.binding import bind
from combat.core.play import Given, Pause, Play, Refuse
from combat.core.questions import Answer, Question, YesOrNo
from combat.core.refusals import CalledOff
from combat.core.state import Order
from intents.meaning import ANSWER, Decision, Intent
from talebox.conversation import breath
from talebox.conversation.clarifying import CLARIFY, Clarify
from talebox.conversation.command import BoxCommand
from talebox.conversation.commands import BOX_COMMANDS
from talebox.conversation.commands.new_game import DESCRIBE_HERO
from talebox.conversation.magic_word import needs_magic_word
from talebox.conversation.sitting import Interview, Sitting
from talebox.notices import SetUpQuestion
from talebox.reply import Reply, order_of
from talebox.store.records import Attempt

ABOUT_A_HERO = frozenset({"tell_stats", "list_powers", "read_sheet", "status"})
"""While a party is being set up, these are not about the old one."""


def obey(sitting: Sitting, decision: Decision) -> Reply:
    intent = decision.intents[0]
    order, given = order_of(intent), answer_to(sitting.question, intent)
    if refusal := _kept_for_the_grown_up(sitting, decision):
        return refusal
    then = tuple(map(order_of, decision.then))
    if given is not None:
        return answer(sitting, given, then)
    if order.action == ANSWER:
        return Reply("ignored")
    return _in_turn(sitting, None, breath.spelt_out(sitting.match, (order, *then)), decision.command_words)


def clarify(sitting: Sitting, decision: Decision) -> Reply:
    """Ask which reading was meant, or whether the only one was."""
    if refusal := _kept_for_the_grown_up(sitting, decision):
        return refusal
    orders = tuple(map(order_of, decision.intents))
    attempt = Attempt(
        order=Order(CLARIFY),
        heard=decision.command_words,
        others=orders,
        then=tuple(map(order_of, decision.then)),
    )
    return _interview(sitting, attempt)


def answer(sitting: Sitting, given: Answer, then: tuple[Order, ...] = ()) -> Reply:
    """Answer the open question, and go on with whatever was waiting behind it."""
    if interview := sitting.interview:
        attempt = interview.attempt
        sitting.drop_interview()
        reply = _interview(sitting, replace(attempt, answers=(*attempt.answers, given)))
        return _in_turn(sitting, reply, then)
    waiting = sitting.match.history.waiting
    later = waiting.then if waiting else ()
    reply = sitting.match.answer(given)
    return _in_turn(sitting, reply, then if _was_called_off(reply) else later + then)


def take_up_interview(sitting: Sitting) -> None:
    """Open the question that the box was waiting on when it was last switched off."""
    attempt = sitting.match.history.interview
    if attempt and attempt.order.action in BOX_COMMANDS:
        sitting.drop_interview()
        _interview(sitting, attempt)


def answer_to(question: Question | None, intent: Intent) -> Answer | None:
    if question is None:
        return None
    if intent.action == "suggest" and question.choices and not isinstance(question, YesOrNo):
        return question.choices[0]
    if intent.action != ANSWER:
        return question.answer_in(order_of(intent))
    value = intent.slots.get("value", "")
    return (value,) if isinstance(value, int) else value


def _kept_for_the_grown_up(sitting: Sitting, decision: Decision) -> Reply | None:
    question = sitting.question
    for intent in () if decision.magic else (decision.intents[0], *decision.then):
        if needs_magic_word(sitting.match, order_of(intent), question, answer_to(question, intent)):
            return replace(sitting.decline("magic_word"), order=order_of(intent))
        question = None
    return None


def _in_turn(sitting: Sitting, reply: Reply | None, orders: tuple[Order, ...], words: str = "") -> Reply:
    """Carry `orders` out after `reply`, as far as the next question."""
    last = reply
    while orders := breath.still_to_do(sitting.match, last, orders):
        if orders[0].action == ANSWER and reply:  # "Yes, Mia" answers the next question too.
            given = answer_to(sitting.question, Intent(ANSWER, orders[0].slots))
            if given is None:
                orders = orders[1:]
                continue
            answered = answer(sitting, given, orders[1:])
            return replace(reply.followed_by(answered), outcome=answered.outcome)
        if last and last.outcome == "asked":
            sitting.keep_for_later(orders)
            break
        last, orders, words = _carry_out(sitting, orders[0], words), orders[1:], ""
        reply = reply.followed_by(last) if reply else last
    assert reply is not None
    assert last is not None
    if last.outcome == "refused" and reply.outcome == "done":
        return reply.followed_by(sitting.tell(sitting.prompt()))
    return reply


def _carry_out(sitting: Sitting, order: Order, words: str) -> Reply:
    if isinstance(sitting.question, SetUpQuestion) and order.action in ABOUT_A_HERO:
        order = Order(DESCRIBE_HERO, {"kind": order.slots.get("target", "")})
    kind = None if sitting.match.is_for_the_story(order) else BOX_COMMANDS.get(order.action)
    interview = sitting.interview
    leaves_it_open = kind.is_aside if kind else sitting.match.is_query(order)
    if interview and not leaves_it_open:
        if not interview.is_patient:
            sitting.drop_interview()
        if sitting.is_in_patient_interview and not (kind and kind.interrupts):
            return replace(sitting.decline("answer_first", sitting.prompt()), order=order)
    if kind:
        reply = _interview(sitting, Attempt(order=order, heard=words))
    elif sitting.match.question and sitting.match.cannot_wait(order):
        reply = sitting.match.slip_in(order)
    elif leaves_it_open:
        reply = sitting.match.carry_out(order, words)
    else:
        reply = _move(sitting, order, words)
    return reply if reply.order else replace(reply, order=order)


def _move(sitting: Sitting, order: Order, words: str) -> Reply:
    """A command that moves the game on, which first has to get past any question that is open."""
    match, passed = sitting.match, Reply("done")
    while (question := match.question) and question.fallback:
        passed = passed.followed_by(match.answer(question.fallback))
    reply = (
        sitting.decline("answer_first", match.prompt())
        if match.is_mid_command
        else match.carry_out(order, words)
    )
    return replace(passed.followed_by(reply), outcome=reply.outcome, order=reply.order)


def _interview(sitting: Sitting, attempt: Attempt) -> Reply:
    """Run a command to the box from its start, with the answers so far."""
    match = sitting.match
    play = Play(match.state, attempt.order, Given(answers=attempt.answers))
    kind: type[BoxCommand] = Clarify if attempt.others else BOX_COMMANDS[attempt.order.action]
    if kind.aims_at == "friend" and match.last_order and "actor" in match.last_order.slots:
        play.last_target = str(match.last_order.slots["actor"])  # "Give her another try."
    try:
        command = Clarify(attempt.others, attempt.then) if attempt.others else bind(match.game, play, kind)
        result = command.run(sitting, play)
    except Pause as pause:
        sitting.open_interview(Interview(attempt, pause.question, play.order, kind.is_patient))
        return replace(sitting.match.reply("asked", *play.events, pause.question), order=play.order)
    except Refuse as refuse:
        if isinstance(refuse.refusal, CalledOff):
            return replace(sitting.tell(refuse.refusal, sitting.prompt()), order=play.order)
        return replace(sitting.match.reply("refused", refuse.refusal), order=play.order)
    if isinstance(result, Order):
        return _in_turn(
            sitting, None, breath.spelt_out(sitting.match, (result, *attempt.then)), attempt.heard
        )
    reply = result if result.order else replace(result, order=play.order)
    return _in_turn(sitting, reply, attempt.then)


def _was_called_off(reply: Reply) -> bool:
    return any(isinstance(event, CalledOff) for event in reply.events)
