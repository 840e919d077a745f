"""Finding the next step: the one that needs the fewest facts, and of those the easiest to see."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations
from math import comb
from operator import and_

from bigfoot.engine.clues import Hands, fitting, space_of
from bigfoot.engine.rules import Rules
from bigfoot.locale import ENGLISH, speaking
from bigfoot.logic.cases import forced
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.reasons import EveryCase, Reason, Supposition
from bigfoot.logic.steps import Step
from bigfoot.logic.sums import Sum, sums_of
from bigfoot.logic.wording import LONGEST

MOST_GROUPS = 5_000  # of one size; past this, settle for a group with no fact to spare
MOST_ADDED = 6  # facts in one sum
MOST_DOUBLED = 4  # facts in a sum that uses some of them twice

Facts = tuple[Fact, ...]
Lead = tuple[Facts, Marks]  # facts, and what they would settle with the help of the total


class Solver:
    """Finds the next step of a proof. It uses sets of hands to skip facts that settle nothing."""

    def __init__(self, rules: Rules, facts: Iterable[Fact]) -> None:
        self._space = space = space_of(rules)
        self.groups_tried = 0
        self._fits = {f: fitting(f.reading, space) if f.reading else space.all for f in facts}

    def easiest(self, known: Marks, most: int) -> Step | None:
        """A plain step from the fewest facts that can settle anything, if those are few enough."""
        for size in range(1, most + 1):
            leads = list(self._leads(known, size))
            if step := best(plain_steps(leads, known)):
                return step
            if any(forced(group, known, claims) for group, claims in leads):
                break
        return None

    def gets_through(self, most: int) -> bool:
        """True only if steps of so few facts settle every nest. Quick, as it finds no reasons."""
        known = Marks()
        while len(known) < len(self._space.rules.nests):
            leads = (lead for size in range(1, most + 1) for lead in self._leads(known, size))
            # A lead may need the total, so the group must have it or have room for it.
            sure = (claims for group, claims in leads if len(group) < most or not group[-1].reading)
            if not (claims := next(sure, None)):
                return False
            known |= claims
        return True

    def plain(self, known: Marks, most: int) -> Step | None:
        """The plain step with the fewest facts, whatever a harder argument could do with fewer."""
        steps = (best(plain_steps(self._leads(known, n), known)) for n in range(1, most + 1))
        return next(filter(None, steps), None)

    def step(self, known: Marks, goal: str = "") -> Step | None:
        """A step of any kind from the fewest facts, or None if nothing more can be settled."""
        facts = self._open(known)
        certain = self._certain(reduce(and_, facts.values(), self._hands(known)), known)
        for size in range(1, len(facts) + 1) if certain else ():
            if comb(len(facts), size) > MOST_GROUPS:
                return step_from([(self._pruned(known, certain), certain)], known, goal)
            if step := step_from(list(self._leads(known, size)), known, goal):
                return step
        return None

    def _open(self, known: Marks) -> dict[Fact, Hands]:
        """The facts that count a nest not yet settled."""
        settled = {*known.letters}
        return {fact: hands for fact, hands in self._fits.items() if {*fact.counted} - settled}

    def _hands(self, known: Marks) -> Hands:
        hands, holding = self._space.all, self._space.holding
        for nest in known.his:
            hands &= holding[nest]
        for nest in known.empty:
            hands &= ~holding[nest]
        return hands

    def _certain(self, hands: Hands, known: Marks) -> Marks:
        his = empty = ""
        for nest, holding in self._space.holding.items():
            if nest not in known.his and nest not in known.empty:
                held = hands & holding
                if held == hands:
                    his += nest
                elif not held:
                    empty += nest
        return Marks(his, empty)

    def _leads(self, known: Marks, size: int) -> Iterator[Lead]:
        start, facts = self._hands(known), self._open(known)
        groups = zip(combinations(facts, size), combinations(facts.values(), size), strict=True)
        for group, fits in groups:
            self.groups_tried += 1
            if claims := self._certain(reduce(and_, fits, start), known):
                yield group, claims

    def _pruned(self, known: Marks, certain: Marks) -> Facts:
        """Facts that settle something, with none to spare."""
        start, facts = self._hands(known), self._open(known)
        for fact in [fact for fact in facts if fact.reading]:
            others = {other: hands for other, hands in facts.items() if other != fact}
            if self._certain(reduce(and_, others.values(), start), known):
                facts = others
        readings = tuple(fact for fact in facts if fact.reading)
        return readings if forced(readings, known, certain) else tuple(facts)


def plain_steps(leads: Iterable[Lead], known: Marks, most: int = 1) -> Iterator[Step]:
    for group, _ in leads:
        if len(group) <= (MOST_ADDED if most == 1 else MOST_DOUBLED):
            for found in sums_of(group, known, most):
                yield Step(group, known, found.settled, found)


def hard_step(leads: Sequence[Lead], known: Marks, goal: str) -> Step | None:
    """For when no fact added or taken away once will do."""
    leads = [(group, sure) for group, claims in leads if (sure := forced(group, known, claims))]
    tries = supposing(leads, known, 1), plain_steps(leads, known, 2), supposing(leads, known, 3)
    with speaking(ENGLISH):  # so that every language has the same steps
        for steps in tries:
            if step := best((step for step in steps if len(step.text) <= LONGEST), goal):
                return step
    return best((Step(group, known, sure, EveryCase()) for group, sure in leads), goal)


def step_from(leads: Sequence[Lead], known: Marks, goal: str = "") -> Step | None:
    """The best step that uses all the facts of one of these leads."""
    return best(plain_steps(leads, known), goal) or hard_step(leads, known, goal)


def supposing(leads: Iterable[Lead], known: Marks, most: int) -> Iterator[Step]:
    """Steps that suppose the opposite, and follow it by sums of up to `most` facts."""
    for group, claims in leads:
        for nest in claims.letters:
            supposed = claims.only(nest).opposite()
            if links := chain(group, known | supposed, min(most, len(group) - 1)):
                yield Step(group, known, claims.only(nest), Supposition(supposed, links))


def chain(facts: Facts, known: Marks, most: int) -> tuple[Sum, ...]:
    """Sums that lead from these marks to an impossible one, with none to spare; or else ()."""
    links: list[Sum] = []
    marks = known
    while not (links and links[-1].impossible):
        sizes = (_sums(facts, marks, size) for size in range(1, most + 1))
        if not (sums := next(filter(None, sizes), None)):
            return ()
        links.append(min(sums, key=lambda link: (not link.impossible, effort(link))))
        marks |= links[-1].settled
    for spare in reversed(range(len(links) - 1)):
        links = _followed(links[:spare] + links[spare + 1 :], known) or links
    return tuple(links)


def _sums(facts: Facts, known: Marks, size: int) -> list[Sum]:
    return [found for group in combinations(facts, size) for found in sums_of(group, known)]


def _followed(links: Sequence[Sum], known: Marks) -> list[Sum]:
    """The same facts in turn, from these marks; [] unless they reach an impossible sum."""
    followed = []
    for link in links:
        if sums := list(sums_of(link.facts, known)):
            followed.append(min(sums, key=lambda again: (not again.impossible, effort(again))))
            if followed[-1].impossible:
                return followed
            known |= followed[-1].settled
    return []


def best(steps: Iterable[Step], goal: str = "") -> Step | None:
    return min(steps, key=lambda s: (not s.settled.only(goal), effort(s.reason)), default=None)


def effort(reason: Reason) -> tuple[int, ...]:
    """Lower for a reason that is easier to see. Puzzles depend on the order among sums."""
    if isinstance(reason, Sum):
        size = len(reason.added.open + reason.taken.open)
        return reason.by_parity, reason.slack > 0, -len(reason.settled), size
    if isinstance(reason, Supposition):
        return (sum(len(link.facts) for link in reason.links),)
    return ()
