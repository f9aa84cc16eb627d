"""Hearing without playing: what would be understood at a table as it begins."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from combat.core.engine import Done, Paused, settle
from intents.decide.text import understand
from intents.meaning import ANSWER, Decision, Intent
from talebox.conversation.commands import BOX_COMMANDS
from talebox.listening.pipeline import AudioPipeline, DecidedUtterance
from talebox.reply import OutcomeName, command_of, order_of
from talebox.settings import Settings
from talebox.tables import load_table
from talebox.vocabulary import TableGrammar, context_for
from voice.asr.recogniser import Recogniser
from voice.audio import Block


@dataclass(frozen=True)
class Report:
    heard: DecidedUtterance
    outcome: OutcomeName
    command: dict[str, object] | None


class Listening:
    """`expects` names the list of an imagined open question. A rehearsal needs no wake word."""

    def __init__(
        self,
        table_file: Path | None,
        rules: str | None,
        recogniser: Recogniser,
        expects: str | None = None,
        *,
        settings: Settings | None = None,
        rehearsing: bool = False,
    ) -> None:
        settings = settings or Settings()
        self.loaded = load_table(table_file, rules)
        self.state = self.loaded.first_state(seed=0)
        grammar = TableGrammar(self.loaded, settings.wake_word)
        self.grammar = grammar.at(self.state)
        context = context_for(self.loaded.game, self.state, None)
        self.context = replace(
            context, expects=expects, needs_wake_word=grammar.wake_word is not None and not rehearsing
        )
        self.recogniser = recogniser
        self._pipeline = AudioPipeline(recogniser, settings.caution)

    def hear(self, blocks: Iterable[Block]) -> Iterator[Report]:
        self._pipeline.reset()
        context = self.context
        for block in blocks:
            for heard in self._pipeline.feed(block, self.grammar, context):
                is_chat = heard.decision.verdict == "ignore" and not heard.decision.is_a_prompt
                context = replace(context, unanswered=context.unanswered + 1 if is_chat else 0)
                yield self.report(heard)
        yield from map(self.report, self._pipeline.finish(self.grammar, context))

    def report(self, heard: DecidedUtterance) -> Report:
        return Report(heard, *self._understood(heard.decision))

    def meaning_of(self, text: str) -> dict[str, object] | None:
        """The command that a sentence gives when it is typed."""
        return self._understood(understand(text, self.grammar, self.context))[1]

    def outcome_of(self, text: str) -> OutcomeName:
        return self._understood(understand(text, self.grammar, self.context))[0]

    def command_for(self, intent: Intent) -> tuple[OutcomeName, dict[str, object]]:
        """With its fighters settled, and what the rules would first say to it."""
        if intent.action == ANSWER or intent.action in BOX_COMMANDS:
            return "done", {"action": intent.action, **intent.slots}
        settled = settle(self.loaded.game, self.state, order_of(intent))
        outcome: OutcomeName = (
            "done" if isinstance(settled, Done) else "asked" if isinstance(settled, Paused) else "refused"
        )
        return outcome, dict(command_of(settled.order) or {})

    def _understood(self, decision: Decision) -> tuple[OutcomeName, dict[str, object] | None]:
        if decision.verdict == "ignore":
            return "ignored", None
        outcome, command = self.command_for(decision.intents[0])
        return "asked" if decision.verdict == "ask" else outcome, command
