"""A simulated student: reads a widget's HTML and sends a kernel what a browser would."""

import re
from html import unescape

SETUP = """
import bigfoot as bf
lesson = bf.lesson("deduction", student={name!r})
display(bf.play("both", deal={name!r}))
display(*[q for q in lesson.questions.values() if q.kind == "probability"])
"""


class Student:
    """Plays both roles at the table, and answers questions wrongly so as to go on answering."""

    def __init__(self, name, rng):
        self.name, self.rng = name, rng
        self.screens = {}  # a widget's comm id -> its HTML; the table comes first
        self.moves, self.answers = [], []  # those confirmed on screen
        self._waiting = self._nest = None

    @property
    def code(self):
        return SETUP.format(name=self.name)

    def receive(self, message):
        """Take in a message from the kernel. True if it answers the last click."""
        content = message["content"]
        html = content.get("data", {}).get("state", {}).get("html")
        if html is None:
            return False
        self.screens[content["comm_id"]] = html
        if self._waiting is None or self._waiting[0] != content["comm_id"]:
            return False
        _, confirmed, what = self._waiting
        assert confirmed is not self.answers or f": {what}." in html
        confirmed.append(what)
        self._waiting = None
        return True

    def click(self):
        """The content of the comm message for the next click."""
        table, *questions = self.screens
        if self.rng.random() < 0.3 or "bf-prompt over" in self.screens[table]:
            comm, typed = self.rng.choice(questions), f"{len(self.answers) + 1}/9973"
            action, value, fields, note = "answer", "", {"answer": typed}, (self.answers, typed)
        else:
            comm = table
            action, value, fields, note = self._at_table(self.screens[table])
        self._waiting = (comm, *note)
        position = int(re.search(r'data-position="(\d+)"', self.screens[comm])[1])
        sent = {"action": action, "value": value, "fields": fields, "position": position}
        return {"comm_id": comm, "data": {"method": "custom", "content": sent}}

    def _at_table(self, html):
        if re.search(r'data-do="nest" data-value="">', html):
            paying = re.search(r'name="paying"(?:><option)? value="(\w+)"', html)
            move = f"guess {self._nest}" + (f" paying {paying[1]}" if paying else "")
            return "guess", "", {"paying": paying[1]} if paying else {}, (self.moves, move)
        buttons = re.findall(r'data-do="(move|nest|next|lift)"(?: data-value="(.*?)")?', html)
        kind = self.rng.choice(sorted({action for action, _ in buttons}))
        value = unescape(self.rng.choice([value for action, value in buttons if action == kind]))
        self._nest = value
        return kind, value, {}, (self.moves if kind == "move" else [], value)

    def lost(self, folder):
        """What was confirmed on screen but is not saved in the folder, or is someone else's."""
        import bigfoot as bf
        from bigfoot.table.saves import saved_games

        problems = []
        games = [saved.seat.game for saved in saved_games(folder, "", problems)]
        lines = [line for game in games for line in game.record().splitlines()]
        moves = [line.partition(": ")[2] for line in lines if ": " in line]
        if moves[: len(self.moves)] != self.moves or any(g.deal != self.name for g in games):
            problems.append(f"moves {self.moves} were saved as {moves}")
        work = bf.lesson("deduction", self.name, folder).work
        saved = {typed for answers in work.questions.values() for typed in answers.attempts}
        if not set(self.answers) <= saved or len(saved) > len(self.answers) + 1:
            problems.append(f"answers {self.answers} were saved as {saved}")
        return problems
