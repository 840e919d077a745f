"""Which student on a roster typed this name, ID or e-mail address."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate, combinations

from bigfoot import names
from bigfoot.classroom.roster.headings import bare
from bigfoot.classroom.roster.students import Student
from bigfoot.locale import fold

# How people type letters that their keyboard lacks, where dropping an accent is not enough.
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
MOST_WORDS = 12  # of a name


class StudentIndex:
    """Finds the students who fit a typed name, ID or address: exactly if it can, else loosely."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._students = students
        # A login such as "sam" is also what the other Sam would type.
        self._words = {fold(word) for s in students for word in re.findall(r"\w+", s.name)}
        self._exact: dict[str, set[int]] = defaultdict(set)
        for place, student in enumerate(students):
            for text in filter(None, [student.name, *self._codes(student)]):
                self._exact[names.key(text)].add(place)

    def find(self, typed: str) -> list[int]:
        """The places on the roster of everyone who fits."""
        return self.in_full(typed) or self._run_together(typed) or self._in_part(typed)

    def in_full(self, typed: str) -> list[int]:
        """Those who fit with no word left over on either side."""
        places = self._exact.get(names.key(typed)) or {
            place for key in _loose_keys(typed) for place in self._loose.get(key, ())
        }
        return sorted(places)

    def _run_together(self, typed: str) -> list[int]:
        """Those who fit but for a space left out. LiNan may be Li Nan, but Lin An is not."""
        return sorted(
            {
                place
                for letters, spaces in _spacings(typed)
                for place, theirs in self._by_letters.get(letters, ())
                if spaces <= theirs or theirs <= spaces
            }
        )

    def _in_part(self, typed: str) -> list[int]:
        words = _words(typed)
        near = {place for pair in _pairs(words) for place in self._by_two_words.get(pair, ())}
        return sorted(place for place in near if _fits_in_part(words, self._students[place]))

    def _codes(self, student: Student) -> list[str]:
        aliases = [code for code in student.aliases if fold(code) not in self._words]
        return [student.id, student.email, *aliases]

    @cached_property
    def _loose(self) -> dict[str, set[int]]:
        places = defaultdict(set)
        for place, student in enumerate(self._students):
            codes = self._codes(student)
            mailboxes = [code.partition("@")[0] for code in codes]
            texts = {student.name, *codes, *(m for m in mailboxes if fold(m) not in self._words)}
            texts |= {f"{name} {student.id}" for name in _orders(student.name)}
            for key in {key for text in texts for key in _loose_keys(text)}:
                places[key].add(place)
        return places

    @cached_property
    def _by_letters(self) -> dict[str, list[tuple[int, set[int]]]]:
        places = defaultdict(list)
        for place, student in enumerate(self._students):
            number = student.id if re.search(r"\d", student.id) else ""  # and not a login
            for letters, spaces in (*_spacings(student.name), *_spacings(number)):
                places[letters].append((place, spaces))
        return places

    @cached_property
    def _by_two_words(self) -> dict[tuple[str, str], set[int]]:
        places = defaultdict(set)
        for place, student in enumerate(self._students):
            for pair in _pairs(_words(student.name)):
                places[pair].add(place)
        return places


def _fits_in_part(typed: list[str], student: Student) -> bool:
    """Whether the two differ only by a middle name, a second surname or a suffix."""
    listed = _words(student.name)
    shared = {word for word in typed if word in listed and len(word) > 1}
    extras = [[word for word in words if word not in shared] for words in (typed, listed)]
    if any(c.isdecimal() for words in extras for word in words for c in word):
        return False
    # Where both have a word over, it is one name and its initial, or else they are two people.
    for one, other in zip(*extras, strict=False):
        if one != other[0] and other != one[0]:
            return False
    before, comma, _ = student.name.replace("，", ",").partition(",")
    family = set(_words(student.family or (before if comma else "")))
    return bool(shared & family and shared - family) if family else listed[0] in shared


def _words(name: str) -> list[str]:
    words = re.split(r"[\s,，.·()（）-]+", name[:200].casefold().translate(PLAIN))
    return list(filter(None, map(bare, words)))[:MOST_WORDS]


def _pairs(words: list[str]) -> Iterator[tuple[str, str]]:
    return combinations(sorted({word for word in words if len(word) > 1}), 2)


def _orders(name: str) -> list[str]:
    """A name starting from each of its words, so that "Last, First" meets "First Last"."""
    words = re.findall(r"[^\s,，()（）]+", name)[:MOST_WORDS]
    return [" ".join(words[n:] + words[:n]) for n in range(len(words))]


def _loose_keys(text: str) -> Iterator[str]:
    """What is left without accents, punctuation, word order and leading zeros."""
    lower = unicodedata.normalize("NFKC", text).casefold()
    for spelling in {lower.translate(PLAIN), lower.translate(SPELLED_OUT).translate(PLAIN)}:
        for order in _orders(spelling):
            # Digits stay apart: 1-23 and 12-3 may be two students.
            spaced = re.sub(r"0*(\d+)", r" \1 ", order)
            # O'Neil is typed as ONeil, and as O Neil.
            for words in {tuple(spaced.split()), tuple(re.sub("[.'’_-]", " ", spaced).split())}:
                if key := names.key(" ".join(map(bare, words))):
                    yield key


def _spacings(text: str) -> Iterator[tuple[str, set[int]]]:
    """Each loose key without its spaces, and where they were."""
    for words in map(str.split, set(_loose_keys(text))):
        yield "".join(words), set(accumulate(map(len, words)))
