"""Playing the whole app by typed sentences, with no save and no sound."""

import tempfile
from pathlib import Path

from talebox.conversation.matches import Launch
from talebox.conversation.session import Session


class Talk:
    """`Talk("chima", toml, dice=[3, 4]).say("Rogo attacks the wolf")` gives a `Reply`."""

    def __init__(self, rules="mighty-quest", toml=None, *, dice=(), seed=1, **launch):
        with tempfile.TemporaryDirectory() as folder:
            if toml is not None:
                launch["table"] = Path(folder, "table.toml")
                launch["table"].write_text(toml, encoding="utf-8")
            launch.setdefault("saved", False)
            self.session = Session(Launch(rules=rules, seed=seed, loaded_faces=tuple(dice), **launch))
        self.greeting = self.session.greeting()
        self.reply = self.greeting

    @property
    def state(self):
        return self.session.match.state

    @property
    def question(self):
        return self.session.question

    def __getitem__(self, name):
        return self.state.find(name)

    def say(self, *sentences, dice=None):
        """Say each in turn and give the last reply. `dice` are the box's next faces."""
        if dice is not None:
            self.session.match.faces.to_come = tuple(dice)
        for sentence in sentences:
            self.reply = self.session.type(sentence)
        return self.reply

    def told(self, kind):
        """The last reply's events of one class."""
        return [event for event in self.reply.events if isinstance(event, kind)]

    def close(self):
        self.session.close()
