"""Searching the cases: the ways to mark every nest his or empty that fit some facts.

A case need not have the right number of his nests, unless the total is one of those facts.
"""

from collections.abc import Sequence
from functools import cache

from bigfoot.logic.facts import Fact, Marks


def find_case(facts: Sequence[Fact], marks: Marks, near: str = "") -> str | None:
    """His nests in one case that fits the facts and the marks, leaning towards the hand `near`."""
    nests = sorted({nest for fact in facts for nest in fact.counted} - {*marks.letters})
    adds = [[fact.counted.count(nest) for fact in facts] for nest in nests]
    room = [
        [sum(add[n] for add in adds[place:]) for n in range(len(facts))]
        for place in range(len(nests) + 1)
    ]

    @cache
    def filled(place: int, counts: tuple[int, ...]) -> str | None:
        for fact, count, more in zip(facts, counts, room[place], strict=True):
            if count > fact.high or count + more < fact.low:
                return None
        if place == len(nests):
            return ""
        nest = nests[place]
        options = [("", counts), (nest, tuple(map(sum, zip(counts, adds[place], strict=True))))]
        for chosen, after in reversed(options) if nest in near else options:
            if (rest := filled(place + 1, after)) is not None:
                return chosen + rest
        return None

    rest = filled(0, tuple(fact.count(marks.his) for fact in facts))
    return None if rest is None else "".join(sorted(marks.his + rest))


def forced(facts: Sequence[Fact], known: Marks, claims: Marks) -> Marks:
    """Those of the claims that hold in every case that fits the facts and what is known."""
    for nest in claims.letters:
        if claim := claims.only(nest):
            case = find_case(facts, known | claim.opposite(), near=claims.empty)
            if case is not None:  # it may break other claims too
                claims = claims.without({*claims.his} - {*case} | {*claims.empty} & {*case})
    return claims
