"""Which columns of a table hold the names, the IDs and the e-mail addresses."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain

from bigfoot.classroom.roster.headings import HEADINGS, bare, kind_of
from bigfoot.classroom.roster.matching import Register
from bigfoot.classroom.roster.students import Student
from bigfoot.locale import clip, listing, say

HAN = "[\u3040-\u9fff\uac00-\ud7af]+"  # scripts that write the family name first, with no space
LOOKS = {"email": r"\S+@\S+", "id": r"(?=\S*\d)[\w/-]{3,}", "name": r"\D+"}
NAMING = ["name", "first", "last"]
MOST_TRIED = 20  # columns, against the hand-ins

Places = dict[str, list[int]]  # for each kind of column, where it is, the likeliest first


@dataclass
class Columns:
    headings: list[str]  # empty, if there are none
    rows: list[list[str]]
    chosen: Mapping[str, str]  # by the teacher: kind -> a heading, or a number from 1
    places: Places = field(default_factory=lambda: {kind: [] for kind in (*HEADINGS, "alias")})
    learned: list[int] = field(default_factory=list)  # from the hand-ins

    def __post_init__(self) -> None:
        width = len(self.headings) or max(map(len, self.rows))
        self._labels = self.headings or next(row for row in self.rows if len(row) == width)
        self._used = [x for x in range(width) if self._filled(x)]
        self._by_headings() if self.headings or self.chosen else self._by_look()

    def _filled(self, x: int) -> list[str]:
        return [row[x] for row in self.rows if x < len(row) and row[x]]

    def _by_headings(self) -> None:
        named = self._used if self.headings else []
        known = sorted((meaning, x) for x in named if (meaning := kind_of(self.headings[x])))
        for (kind, _), x in known:
            self.places[kind].append(x)
        for kind, text in self.chosen.items():
            found = [
                x for x in self._used if text == str(x + 1) or bare(text) == bare(self._labels[x])
            ]
            if len(found) != 1:
                raise ValueError(say("roster.no_column", name=clip(text), columns=self.choices))
            for others in self.places.values():
                others[:] = [x for x in others if x not in found]
            self.places |= {kind: found} | ({"first": [], "last": []} if kind == "name" else {})
        twins = [what for what, x in known if x in self.places[what[0]][:2] and what[0] != "email"]
        if len(set(twins)) < len(twins):
            self._forget()

    def _by_look(self) -> None:
        alone = len(self._used) == 1
        for x in self._used:
            kind = _kind_by_look(self._filled(x), alone) or ("name" if alone else None)
            if kind is None or self.places[kind]:
                return self._forget()
            self.places[kind].append(x)
        return None

    def _forget(self) -> None:
        """It is unclear, and no guess is made."""
        self.places = {kind: [] for kind in self.places}

    @property
    def choices(self) -> str:
        return listing(
            say("roster.column", number=x + 1, text=clip(self._labels[x], 30))
            for x in self._used[:12]
        )

    def label(self, x: int) -> str:
        return clip(self.headings[x]) if self.headings and self.headings[x] else str(x + 1)

    def student(self, row: list[str], places: Places | None = None) -> Student:
        places = places or self.places
        cells = {
            k: [row[x] if x < len(row) else "" for x in places.get(k, ())] for k in self.places
        }
        name, first, last, code, email = ([*cells[kind], ""][0] for kind in HEADINGS)
        family = last
        # Beside a column for one part of the name, "Name" or "Nom" is the other part.
        if not (name and ((first and last) or (first in name and last in name))):
            first, last = first or name, last or name
            name = last + first if re.fullmatch(HAN, last + first) else f"{first} {last}".strip()
        name = re.sub(r"^(\d{1,3}[.)、]\s*(?=\D)|[•*-] )", "", name)  # numbered, or with bullets
        if addressed := re.fullmatch(r"([^<]+) <([^@]+@[^>]+)>;?", name):  # from a To line
            name, email = addressed[1], email or addressed[2]
        aliases = tuple(filter(None, cells["id"][1:] + cells["email"][1:] + cells["alias"]))
        if not (name or code or email) and aliases:
            name = aliases[0]
        return Student(name, code, email, aliases, family)

    def learn(self, typed: Collection[str], unmatched: Collection[str]) -> None:
        """Take in the columns that hold what students typed and the others do not explain."""
        left, candidates = set(unmatched), list(self._candidates())
        sought = {piece for text in left for piece in _pieces(text)}
        likely = {x for each in candidates for xs in each.values() for x in xs}
        likely = {x for x in likely if any(sought & _pieces(cell) for cell in self._filled(x))}
        tried = [
            (each, self._fitting(each, typed))
            for each in candidates
            if any(xs[0] in likely for xs in each.values())
        ]
        known = self._fitting(self.places, typed) if tried else {}
        for places, fitting in sorted(tried, key=lambda pair: -len(pair[1])):
            # A column of partners has the right names in the wrong rows.
            if any(text in known and not rows & known[text] for text, rows in fitting.items()):
                continue
            # One stranger's "7" is no reason to take a column of marks for IDs.
            news = left.intersection(fitting)
            if any(len(bare(t).encode()) > 3 or 2 * len(fitting) > len(typed) for t in news):
                self._take(places, len(fitting), typed)
                left -= news
        if self.learned and not any(self.places[kind] for kind in NAMING):
            self._name_by_look(candidates)

    def _name_by_look(self, candidates: list[Places]) -> None:
        names = [each["name"][0] for each in candidates if "name" in each]
        if len(names) == 1:
            self.places["name"] = names
        elif len(names) == 2:
            self.places |= next((e for e in candidates if sorted(chain(*e.values())) == names), {})

    def _candidates(self) -> Iterator[Places]:
        """Columns, and neighbours that make a name, in which nearly every row is different."""
        taken = {x for kind, xs in self.places.items() for x in (xs[:1] if kind == "name" else xs)}
        free = [x for x in self._used if x not in taken]
        distinct = [x for x in free if _mostly_distinct(self._filled(x))][:MOST_TRIED]
        for x in distinct:
            cells = self._filled(x)
            coded = 2 * sum(bool(re.search(r"\d", cell)) for cell in cells) > len(cells)
            emails = 2 * sum("@" in cell for cell in cells) > len(cells)
            logins = all(cell.islower() and " " not in cell for cell in cells)
            yield {"email" if emails else "id" if coded or logins else "name": [x]}
        words = [
            x for x in self._used[:MOST_TRIED] if _kind_by_look(self._filled(x), True) == "name"
        ]
        for x in words:
            if x + 1 in words and not {x, x + 1} <= taken and "name" not in self.chosen:
                han = re.fullmatch(HAN, self._filled(x)[0])
                yield {"first": [x + 1], "last": [x]} if han else {"first": [x], "last": [x + 1]}

    def _fitting(self, places: Places, typed: Collection[str]) -> dict[str, set[int]]:
        """The rows that each typed name fits, going by these columns."""
        register = Register([self.student(row, places) for row in self.rows])
        return {text: set(rows) for text in typed if (rows := register.find(text))}

    def _take(self, new: Places, fitting: int, typed: Collection[str]) -> None:
        """They come first of their kind if they fit more hand-ins, but nobody is renamed."""
        kinds = [*new] if new.keys() & {"id", "email"} else NAMING
        old = {kind: self.places[kind][:1] for kind in kinds}
        self.learned += [x for xs in new.values() for x in xs]
        named = kinds == NAMING and all(self.student(row, old).name for row in self.rows)
        if not (named or kinds[0] in self.chosen) and fitting > len(self._fitting(old, typed)):
            self.places["alias"] += [x for kind in kinds[:1] for x in self.places[kind]]
            self.places |= {kind: new.get(kind, []) for kind in kinds}
        elif len(new) == 1:
            self.places["alias"] += next(iter(new.values()))


def _pieces(text: str) -> set[str]:
    """A quick test of whether two texts could match: they must share one of these."""
    words = [text] if text.isalnum() else [text, *re.split(r"[\W_]+", text)]
    return {(word if word.isdecimal() else bare(word)).lstrip("0") for word in words} - {""}


def _mostly_distinct(cells: list[str]) -> bool:
    return 5 * len(set(cells)) >= 4 * len(cells)


def _kind_by_look(cells: list[str], leniently: bool) -> str | None:
    """What a column with no heading holds."""
    for kind, pattern in LOOKS.items():
        fitting = [cell for cell in cells if re.fullmatch(pattern, cell)]
        if 2 * len(fitting) > len(cells) if leniently else len(set(fitting)) == len(cells):
            return kind
    return None
