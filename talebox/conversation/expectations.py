"""What the box listens for next: the table's grammar, and the state of play."""

from dataclasses import dataclass, replace

from combat.core.questions import RollWanted, WhoIsMeant
from intents.grammar.table import Grammar
from intents.meaning import ANSWER, GUESSED, Context, Decision
from talebox.conversation.adventuring.answers import listening_in, titles
from talebox.conversation.learning import learnt
from talebox.conversation.sitting import Sitting
from talebox.notices import SetUpQuestion, WhichHero
from talebox.vocabulary import context_for, fighter_forms

HEARD_WHILE_PAUSED = frozenset({"wake", "quit", ANSWER})


@dataclass
class Thread:
    """What has just passed between the box and the table. It is forgotten when time passes."""

    just_acted: bool = False
    """So "no, the orc" corrects a move."""
    has_spoken: bool = False
    just_invited: bool = False
    unanswered: int = 0
    near_misses: int = 0
    last_ignored: str = ""
    was_prompted: bool = False
    """The sentence in hand asked a child for their move, so the chat before it no longer counts."""
    missed: str = ""
    """The sentence before, if the box had to own up to not getting it."""
    guessed_at: str = ""
    """The sentence before, if the box asked what it meant. After a "no" it counts as missed."""
    doubted: Decision | None = None
    """The answer that the box has just said back, to check it."""


def expectations(sitting: Sitting, thread: Thread) -> tuple[Grammar, Context]:
    game, state, question = sitting.match.game, sitting.match.state, sitting.question
    table_grammar = sitting.matches.grammar
    lists = {"adventure": titles(sitting.match.loaded.rules), "hero": fighter_forms(state.side("heroes"))}
    table_grammar.extra = {**table_grammar.extra, **lists}
    if is_setting_up := isinstance(question, SetUpQuestion):
        loaded = sitting.matches.table_for(question.rules)
        if loaded.rules != sitting.match.loaded.rules:
            game, state, table_grammar = (
                loaded.game,
                loaded.first_state(0),
                sitting.matches.grammar_for(loaded.rules),
            )
    grammar = table_grammar.at(state, naming=is_setting_up)
    if sitting.is_paused:
        expects = "yes_no" if sitting.interview else None
        asleep = context_for(game, state, None)
        return grammar, replace(
            asleep, only=HEARD_WHILE_PAUSED, expects=expects, unanswered=thread.unanswered
        )
    flags = {
        "lesson": sitting.lesson is not None,
        "invited": thread.just_invited or question is not None,
        GUESSED: thread.doubted is not None,
        "roll_wanted": isinstance(question, RollWanted),
        "who_wanted": isinstance(question, WhoIsMeant),
        "setting_up": is_setting_up,
        "choosing_hero": isinstance(question, WhichHero),
        "hero_down": bool(state.fans),
        "somebody_away": any(hero.away for hero in state.side("heroes")),
        "after_action": thread.just_acted,
        "naming": is_setting_up or state.phase != "fighting",
    }
    context = context_for(game, state, question)
    context = replace(
        context,
        flags=frozenset(flag for flag, is_on in flags.items() if is_on),
        needs_wake_word=table_grammar.wake_word is not None,
        moment="setup" if is_setting_up else context.moment,
        learnt=learnt(sitting.match.history.household),
        just_invited=thread.just_invited,
        unanswered=thread.unanswered,
        near_misses=thread.near_misses,
        last_ignored=thread.last_ignored,
    )
    story = sitting.story_listening
    return grammar, listening_in(story, context) if story else context
