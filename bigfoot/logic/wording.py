"""A reason in words. Every number in them is read from the reason itself."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from bigfoot.locale import listing, paragraph, say
from bigfoot.logic.facts import Fact, Marks
from bigfoot.logic.reasons import EveryCase, Reason, Revealed, Supposition
from bigfoot.logic.sums import Sum, SumSide, less

HAN = "[\u4e00-\u9fff]"
LONGEST = 599  # characters that can still be checked by eye


def told(reason: Reason, facts: Sequence[Fact], known: Marks, settled: Marks) -> list[str]:
    """The sentences of a step."""
    so = say("argue.so", marks=stated(settled))
    match reason:
        case Revealed():
            nest = settled.letters
            return [say("argue.found" if settled.his else "argue.ruled_out", nest=nest)]
        case Sum():
            sentences = [*_sum(reason), so]
            if len(paragraph(sentences)) > LONGEST:
                brief = say("argue.stop", opening=_source(reason))
                sentences = [*_known(facts, known), brief, *_verdict(reason), so]
        case Supposition():
            sentences = [*_known(facts, known), *_supposition(reason), so]
        case EveryCase(evidence):
            clues = listing([*map(named, facts), *map(str, evidence)])
            tried = say("argue.every_case", clues=clues)
            sentences = [*_known(facts, known), tried, say("argue.in_each", marks=stated(settled))]
    return [tidy(sentence) for sentence in sentences]


def tidy(sentence: str) -> str:
    """A sentence built from clauses gets its capital, true minus signs, and Chinese spacing."""
    sentence = re.sub(r"(?<= )-(?=\d)", "−", sentence[0].upper() + sentence[1:])
    sentence = re.sub(f"(?<={HAN})(?=[A-Z])", " ", sentence)
    return re.sub(f"(?<={HAN}) (?={HAN})", "", sentence)


def stated(marks: Marks) -> str:
    """Marks as a clause: "A and B are his, and C is empty"."""
    his = say("argue.his", nests=listing(marks.his), n=len(marks.his))
    empty = say("argue.empty", nests=listing(marks.empty), n=len(marks.empty))
    if marks.his and marks.empty:
        return say("argue.both", first=his, second=empty)
    return his if marks.his else empty


def quoted(fact: Fact) -> str:
    """A fact as a clause: "the forest camera read 2"."""
    return str(fact.reading) if fact.reading else say("argue.total", n=fact.low)


def named(fact: Fact) -> str:
    """A fact as a noun: "the forest camera's 2"."""
    if fact.reading:
        return say("argue.reading_named", sensor=fact.reading.sensor.title, n=fact.reading.value)
    return say("argue.total_named", n=fact.low)


def counted_by(counted: str) -> str:
    """Nests with their counts: "A (twice), B and C", or "A and B (twice each), with C"."""
    counts = Counter(counted)
    doubles = [nest for nest, n in counts.items() if n == 2]
    if len(doubles) < 2:
        return listing(_repeated(counts.items()))
    each = say("argue.twice_each", nests=listing(doubles))
    others = _repeated((nest, n) for nest, n in counts.items() if n != 2)
    return say("argue.with", first=each, second=listing(others)) if others else each


def _repeated(things: Iterable[tuple[str, int]]) -> list[str]:
    keys = {1: "argue.once", 2: "argue.twice"}
    return [say(keys.get(n, "argue.times"), thing=thing, n=n) for thing, n in things]


def _amount(n: object, bound: str) -> str:
    """`bound` is "exactly", "at_least" or "at_most"."""
    return say("argue.exactly" if (n, bound) == (0, "at_most") else f"argue.{bound}", n=n)


def _known(facts: Sequence[Fact], known: Marks) -> list[str]:
    used = known.only("".join(fact.counted for fact in facts))
    return [say("argue.known", marks=stated(used))] if used else []


def _sum(found: Sum) -> list[str]:
    first, second = found.sides
    if len(first.facts + second.facts) == 1:
        return _side(first, _bound(found, first), alone=True) + _verdict(found)
    sentences = _known(found.facts, first.known | second.known) + _side(first, _bound(found, first))
    if not second.facts:
        return sentences + _verdict(found)
    sentences += _side(second, _bound(found, second))
    return sentences + (_short_cut(found) or _difference(found) + _verdict(found))


def _bound(found: Sum, side: SumSide) -> str:
    return "exactly" if found.exact else "at_least" if side is found.added else "at_most"


def _side(side: SumSide, bound: str, alone: bool = False) -> list[str]:
    """What one side's facts say, and what that leaves for the nests not yet settled."""
    if all(fact.low == fact.high for fact in side.facts):
        bound = "exactly"
    opening, his = _opening(side, bound), side.known.his
    values = {"nests": counted_by(side.open), "left": _amount(side.left, bound)}
    if not (side.known if alone else his):
        if len(side.facts) == 1 and not side.facts[0].reading:
            return [say("argue.among" if side.known else "argue.all", opening=opening, **values)]
        return [say("argue.from", opening=opening, **values)]
    given, marks = side.value - side.left, stated(side.known)
    if not alone:
        marks = say("argue.gives", nests=listing(his), n=len(his), given=given)
    elif given > len(his):
        marks = say("argue.giving", nests=listing(his), n=len(his), given=given)
        if empty := side.known.without(his):
            marks = say("argue.both", first=marks, second=stated(empty))
    return [say("argue.stop", opening=opening), say("argue.leaves", marks=marks, **values)]


def _opening(side: SumSide, bound: str) -> str:
    value = _amount(side.value, bound)
    if len(side.facts) > 1:
        key = "argue.together" if bound == "exactly" else "argue.foggy_together"
        return say(key, facts=_facts(side), value=value, n=len({*side.facts}))
    fact = quoted(side.facts[0])
    return fact if bound == "exactly" else say("argue.foggy", fact=fact, value=value)


def _facts(side: SumSide) -> str:
    return listing(_repeated((named(fact), n) for fact, n in Counter(side.facts).items()))


def _short_cut(found: Sum) -> list[str]:
    """The two commonest sums with nothing to spare, told as a person would see them."""
    if found.slack or found.by_parity or not (found.exact and found.gaining and found.shared):
        return []
    gaining, shared, taken = found.gaining, found.shared, found.taken
    if not {*gaining + found.losing} & {*shared}:
        if not found.losing or not taken.left:
            return []
        nests = {"gaining": counted_by(gaining), "shared": counted_by(shared)}
        counts = {"first": found.added.left, "most": len(gaining), "rest": taken.left}
        return [
            say("argue.overlap", **nests, **counts, n=len({*gaining})),
            say("argue.used_up", losing=listing(dict.fromkeys(found.losing)), **counts),
            say("argue.overlap_needs", **nests, **counts, n=len({*gaining})),
        ]
    if len(found.added.facts) == len(taken.facts) == 1 and not taken.facts[0].reading:
        values = {"nests": listing(gaining), "extra": found.difference, "left": taken.left}
        sentences = [say("argue.counts_twice", **values, n=len(gaining))]
        if found.losing:
            sentences.append(say("argue.unseen", nests=listing(found.losing, "or")))
        return sentences
    return []


def _difference(found: Sum) -> list[str]:
    first, second = found.sides
    more, fewer = less(first.open, second.open), less(second.open, first.open)
    bound = _bound(found, first)
    gap = say("argue.minus", a=first.left, b=second.left, n=first.left - second.left)
    values = {"more": counted_by(more), "fewer": counted_by(fewer), "gap": _amount(gap, bound)}
    if not fewer:
        return [say("argue.within", **values)]
    same = first.left == second.left and bound == "exactly"
    cancel = say("argue.cancel", shared=counted_by(found.shared))
    return [cancel, say("argue.same" if same else "argue.more", **values, n=len({*more}))]


def _verdict(found: Sum) -> list[str]:
    """Why the equation that is left settles what it does."""
    settled, gaining, losing = found.settled, found.gaining, found.losing
    if found.by_parity:
        key = "argue.odd" if settled.his else "argue.even"
        alone = len({*gaining + losing}) == 1
        return [] if alone else [say(key, nest=found.odd, n=abs(found.difference))]
    most = {"nests": listing(dict.fromkeys(gaining)), "most": len(gaining), "n": len({*gaining})}
    if not found.slack:
        if gaining and losing:
            return [say("argue.only_just", **most, losing=listing(settled.empty))]
        return [say("argue.all_needed", n=len(settled))] if len(settled.his) > 1 else []
    sentences = []
    if his := settled.his:
        without = len(gaining) - min(map(gaining.count, his))
        key = "argue.needed_more" if losing else "argue.needed"
        sentences.append(say(key, nest=listing(his, "or"), most=without))
    if empty := settled.empty:
        if gaining:
            others = listing(dict.fromkeys(losing))
            sentences.append(say("argue.allows", **most, losing=others, slack=found.slack))
        sizes = sorted({*map(losing.count, empty)})
        size = _amount(sizes[0], "at_least" if sizes[1:] else "exactly")
        key = "argue.both_terrains" if len(found.facts) == len(empty) == 1 else "argue.too_big"
        sentences.append(say(key, nest=listing(empty, "or"), size=size))
    return sentences


def _supposition(reason: Supposition) -> list[str]:
    *links, last = reason.links
    return [say("argue.suppose", marks=stated(reason.supposed)), *map(_link, links), _end(last)]


def _link(link: Sum) -> str:
    marks = stated(link.settled)
    if len(link.facts) > 1 or link.slack or link.by_parity:
        return say("argue.then", source=_source(link), marks=marks)
    if link.gaining:
        return say("argue.then_needs", fact=named(link.facts[0]), nests=listing(link.settled.his))
    return say("argue.then_used_up", fact=named(link.facts[0]), marks=marks)


def _end(last: Sum) -> str:
    """Why the supposition cannot be."""
    if last.slack >= 0:
        return say("argue.never_odd", source=_source(last))
    if len(last.facts) > 1:
        key = "argue.too_few" if last.gaining else "argue.cannot_be"
        nests = listing(dict.fromkeys(last.gaining))
        return say(key, source=_source(last), nests=nests, most=len(last.gaining))
    (fact,) = last.facts
    if last.added.facts:
        count = _amount(fact.low + last.slack, "at_most")
    else:
        count = _amount(fact.high - last.slack, "at_least")
    if not fact.reading:
        return say("argue.wrong_total", count=count, n=fact.low)
    key = "argue.wrong_reading" if last.exact else "argue.wrong_in_fog"
    return say(key, sensor=fact.reading.sensor.title, count=count, value=fact.reading.value)


def _source(found: Sum) -> str:
    """A sum in brief: its facts, and the equation that they leave."""
    first, second = found.sides
    more, fewer = less(first.open, second.open), less(second.open, first.open)
    facts = _facts(first)
    if second.facts:
        facts = say("argue.less", first=facts, second=_facts(second))
    left = _amount(first.left - second.left, _bound(found, first))
    key = "argue.leaves_more" if fewer else "argue.leaves_for" if more else "argue.leaves_over"
    values = {"facts": facts, "left": left, "more": counted_by(more), "fewer": counted_by(fewer)}
    source = say(key, **values, n=len({*first.facts}))
    return source if found.exact else say("argue.in_fog", source=source)
