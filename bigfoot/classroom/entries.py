"""The clues entered in the companion: what follows from them, and which of them may be a slip."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from bigfoot.engine.belief import Belief, Contradiction
from bigfoot.engine.cards import Sensor
from bigfoot.engine.rules import Rules


@dataclass(frozen=True)
class Entry:
    """A clue as it was entered: a sensor and its reading, or a nest and whether it was his."""

    subject: Sensor | str
    value: int

    @property
    def is_find(self) -> bool:
        return isinstance(self.subject, str) and self.value == 1

    def added_to(self, belief: Belief) -> Belief:
        if not isinstance(self.subject, str):
            return belief.given(self.subject, self.value)
        return belief.found(self.subject) if self.value else belief.ruled_out(self.subject)


Entries = tuple[Entry, ...]


def trace(rules: Rules, entries: Entries) -> list[Belief]:
    """The belief at the start and after each entry, up to the first entry that does not fit."""
    beliefs = [Belief(rules)]
    for entry in entries:
        try:
            beliefs.append(entry.added_to(beliefs[-1]))
        except Contradiction:
            break
    return beliefs


def spliced(entries: Entries, place: int, *new: Entry) -> Entries:
    """With these in the place of one entry."""
    return (*entries[:place], *new, *entries[place + 1 :])


def moved(entries: Entries, place: int, to: int) -> Entries:
    others = spliced(entries, place)
    return (*others[:to], entries[place], *others[to:])


def suspects(rules: Rules, entries: Entries) -> dict[int, str]:
    """The places of the entries that could each be the one slip, with the kind of slip.

    A find changes what every later sensor counts, so an entry can be at fault without being in
    any proof of the clash. Each possible mend is therefore tried.
    """
    fitting = len(trace(rules, entries)) - 1
    if fitting == len(entries):
        return {}
    # With two slips no one mend helps, so then look for the first slip only.
    return _mendable(rules, entries) or _mendable(rules, entries[: fitting + 1])


def _mendable(rules: Rules, entries: Entries) -> dict[int, str]:
    slips: dict[int, str] = {}
    for place in range(len(entries)):
        for slip, mended in _mends(rules, entries, place):
            if len(trace(rules, mended)) > len(mended):
                slips[place] = slip
                break
    return slips


def _mends(rules: Rules, entries: Entries, place: int) -> Iterator[tuple[str, Entries]]:
    entry = entries[place]
    if not isinstance(entry.subject, str):
        yield "reading", spliced(entries, place)
        return
    flipped = replace(entry, value=1 - entry.value)
    yield "empty" if entry.is_find else "found", spliced(entries, place, flipped)
    if entry.is_find:
        for to in sorted(range(len(entries)), key=lambda to: abs(to - place)):
            yield "earlier" if to < place else "later", moved(entries, place, to)
    for letter in rules.letters:
        if all(other.subject != letter for other in entries):
            yield "nest", spliced(entries, place, replace(entry, subject=letter))
    yield "nest", spliced(entries, place)
