"""Which student on a roster typed this name, ID or e-mail address."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from bigfoot.classroom.roster.headings import bare
from bigfoot.classroom.roster.reader import Student
from bigfoot.locale import fold

# How people type letters that their keyboard lacks, where dropping an accent is not enough.
SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})


class Register:
    """A roster's students, looked up exactly if possible and loosely if not."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._exact: dict[str, set[int]] = defaultdict(set)
        self._loose: dict[str, set[int]] = defaultdict(set)
        # A login such as "sam" is also what the other Sam would type.
        words = {fold(word) for student in students for word in re.findall(r"\w+", student.name)}
        for place, student in enumerate(students):
            logins = [code for code in student.other_ids if fold(code) not in words]
            codes = [student.id, student.email, *logins]
            for text in filter(None, [student.name, *codes]):
                self._exact[fold(text)].add(place)
            mailboxes = [code.partition("@")[0] for code in codes]
            loosely = [student.name, *codes, *(m for m in mailboxes if fold(m) not in words)]
            loosely += [f"{name} {student.id}" for name in _orders(student.name)]
            for key in {key for text in loosely for key in _loose_keys(text)}:
                self._loose[key].add(place)

    def find(self, typed: str) -> list[int]:
        """The places on the roster of everyone who fits."""
        places = self._exact.get(fold(typed)) or {
            place for key in _loose_keys(typed) for place in self._loose.get(key, ())
        }
        return sorted(places)


def _orders(name: str) -> list[str]:
    """A name starting from each of its words, so that "Last, First" meets "First Last"."""
    words = re.findall(r"[^\s,，()（）]+", name)[:12]
    return [" ".join(words[n:] + words[:n]) for n in range(len(words))]


def _loose_keys(text: str) -> Iterator[str]:
    """What is left without accents, punctuation, word order and leading zeros."""
    lower = unicodedata.normalize("NFKC", text).casefold()
    for spelling in {lower.translate(PLAIN), lower.translate(SPELLED_OUT).translate(PLAIN)}:
        for order in _orders(spelling):
            # Digits stay apart: 1-23 and 12-3 may be two students.
            parts = re.split(r"(\d+)", order)
            if key := "".join(f"<{p.lstrip('0')}>" if p.isdecimal() else bare(p) for p in parts):
                yield key
