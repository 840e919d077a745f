"""Adding facts and taking others away, and what the one equation that is left settles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from bigfoot.logic.facts import Fact, Marks, alphabetical


@dataclass(frozen=True)
class SumSide:
    """The facts on one side of a `Sum`. The nests not yet settled (`open`) add up to `left`."""

    facts: tuple[Fact, ...]
    value: int
    known: Marks  # the settled nests that they count
    open: str
    left: int

    @classmethod
    def of(cls, facts: Sequence[Fact], value: int, known: Marks) -> "SumSide":
        counted, settled = "".join(fact.counted for fact in facts), known.his + known.empty
        open = alphabetical([nest for nest in counted if nest not in settled])
        left = value - sum(fact.count(known.his) for fact in facts)
        return cls(tuple(facts), value, known.only(counted), open, left)


@dataclass(frozen=True)
class Sum:
    """The equation that results from adding some facts and subtracting others.

    It says that the `gaining` nests add up to `difference` more than the `losing` ones. In fog it
    says "at least", since each reading may be off by one.
    """

    added: SumSide
    taken: SumSide
    gaining: str
    losing: str
    by_parity: bool = False

    @classmethod
    def of(cls, added: Sequence[Fact], taken: Sequence[Fact], known: Marks) -> "Sum":
        first = SumSide.of(added, sum(fact.low for fact in added), known)
        second = SumSide.of(taken, sum(fact.high for fact in taken), known)
        return cls(first, second, less(first.open, second.open), less(second.open, first.open))

    @property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(dict.fromkeys(self.added.facts + self.taken.facts))

    @property
    def sides(self) -> tuple[SumSide, SumSide]:
        """The sides as they are told: the one to start from, and the one to take from it."""
        turned = not self.gaining or (self.losing and self.difference < 0)
        if self.taken.facts and (turned or not self.added.facts):
            return self.taken, self.added
        return self.added, self.taken

    @property
    def exact(self) -> bool:
        return all(fact.low == fact.high for fact in self.facts)

    @property
    def shared(self) -> str:
        """What both sides count, and so cancels."""
        return less(self.added.open, self.gaining)

    @property
    def difference(self) -> int:
        return self.added.left - self.taken.left

    @property
    def slack(self) -> int:
        """What there is to spare if every gaining nest is his and every losing one is empty."""
        return len(self.gaining) - self.difference

    @property
    def odd(self) -> str:
        """The nests that are left counting an odd number of times."""
        rest = self.gaining + self.losing
        return alphabetical({nest for nest in rest if rest.count(nest) % 2})

    @property
    def impossible(self) -> bool:
        return self.slack < 0 or (self.exact and not self.odd and self.difference % 2 == 1)

    @property
    def settled(self) -> Marks:
        """The nests that the equation forces, by parity or because too little is to spare."""
        if self.by_parity:
            return Marks(his=self.odd) if self.difference % 2 else Marks(empty=self.odd)
        slack = self.slack
        his, empty = (
            alphabetical({nest for nest in nests if nests.count(nest) > slack})
            for nests in (self.gaining, self.losing)
        )
        return Marks(his, empty)


def less(nests: str, others: str) -> str:
    for nest in others:
        nests = nests.replace(nest, "", 1)
    return nests


def sums_of(facts: Sequence[Fact], known: Marks, most: int = 1) -> Iterator[Sum]:
    """The sums that settle a nest or are impossible, with each fact used 1 to `most` times."""
    ways = [times * sign for times in range(1, most + 1) for sign in (1, -1)]
    nests = sorted({nest for fact in facts for nest in fact.counted} - {*known.letters})
    rows = [[fact.counted.count(nest) for nest in nests] for fact in facts]
    given = [fact.count(known.his) for fact in facts]
    exact = all(fact.low == fact.high for fact in facts)
    # Most sums settle nothing, and bare arithmetic shows that sooner than building a Sum would.
    choices = [
        [
            (way, way * ((fact.low if way > 0 else fact.high) - his), *(way * n for n in row))
            for way in ways
        ]
        for fact, row, his in zip(facts, rows, given, strict=True)
    ]
    for chosen in product(*choices):
        _, difference, *net = map(sum, zip(*chosen, strict=True))
        tight = sum(n for n in net if n > 0) - difference < max(map(abs, net), default=0)
        odd = sum(n % 2 for n in net) if exact else None
        if tight or odd == 1 or (odd == 0 and difference % 2):
            pairs = [(fact, way) for fact, (way, *_) in zip(facts, chosen, strict=True)]
            added = [fact for fact, way in pairs for _ in range(way)]
            taken = [fact for fact, way in pairs for _ in range(-way)]
            found = Sum.of(added, taken, known)
            yield found if tight else replace(found, by_parity=True)
