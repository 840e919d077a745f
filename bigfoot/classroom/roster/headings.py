"""The headings that a roster's columns have in many languages, and the row that holds them."""

import re
import unicodedata
from collections.abc import Collection
from itertools import islice, pairwise

from bigfoot.classroom.roster.rows import Rows

# Within a kind, the likelier heading comes first. Case, accents and punctuation do not matter.
HEADINGS = {
    "name": """full name, first and last name, first name last name, vorname nachname,
        name, names, display name, last first, last name first name, 姓名,
        学生姓名, 名字, 學生姓名, 氏名, 名前, 이름, 성명, фио, nom complet, nom prénom,
        nombre completo, name vorname, vollständiger name, apellidos y nombre,
        name of student, name of the student, nome do aluno, họ và tên, họ tên, nom, nombre, név,
        nome, naam, namn, navn, student, students, pupil, pupils, learner, child,
        participant, candidate, schüler, schüler/in,
        schülerin, élève, étudiant, alumno, estudiante, aluno, leerling, 学生, 學生""",
    "first": """first name, given name, given names, first, forename, firstname(s), vorname,
        prénom, nombres, voornaam, roepnaam, förnamn, fornavn, etunimi, imię, jméno, tên, имя,
        ім'я, όνομα, שם פרטי, 名""",
    "last": """last name, surname, family name, last, nachname, familienname, nom de famille,
        apellido, apellidos, apellido(s), sobrenome, apelido, cognome, achternaam, efternamn,
        efternavn, etternavn, sukunimi, nazwisko, příjmení, primer apellido, apellido paterno,
        họ đệm, фамилия, прізвище, επώνυμο, שם משפחה, 姓, 姓氏""",
    "id": """sis user id, student id, student number, student no, student nr, id number, id no,
        org defined id, sis id, 学号, 學號, 学籍号, 学生编号, 学生id, 学籍番号, 학번, id-nummer,
        matrikelnummer, matrikelnr, schülernummer, numéro d'identification, numéro étudiant,
        número de id, matrícula, matricule, codice identificativo, número de identificação,
        studentnummer, leerlingnummer, roll number, roll no, admission number, candidate number,
        sid, id, user id, 考号, username, sis login id, login id, login, 用户名, anmeldename""",
    "email": """email, email address, mail, e-mail-adresse, e-mailadres, courriel,
        adresse e-mail, adresse de courriel, correo, correo electrónico, dirección de correo,
        endereço de email, indirizzo email, 邮箱, 电子邮箱, 电子邮件, 电子邮件地址, 電子郵件,
        メールアドレス""",
}
# Rows that a gradebook adds among its students.
NOT_STUDENTS = """points possible, points, max points, out of, date, due date, student test,
    test student, total, totals, sum, average,
    mean, class average, overall average, summe, gesamt, durchschnitt, mittelwert,
    mögliche punkte, moyenne, promedio, 合计, 总计, 小计, 人数, 总人数, 平均, 平均分,
    满分, 合計, 합계, count, итого, всего"""
# Headings that say more, such as "Preferred first name". They rank after all of the above.
PARTS = {
    "first": "(first|given|fore|nick|preferred) ?name|known as",
    "last": "(last|family|sur) ?name",
    "name": r"\bname$|姓名",
}
IN_PART = 1000
OTHERS = "father|mother|parent|guardian|teacher|家长|父|母|教师"  # whose names a list may give too
ALSO_NAMES = ("sid", "child", "first", "last", "nev", "ten")
TOP = 40  # the headings are among this many rows
CODE = r"(?!\d+[/-]\d+[/-]\d+$)(?=.*\d)[A-Za-z\d/_-]{3,}"  # and not a date
EMAIL = r"[^\s@]+@\S+"
LAST_ACCENT = "\u036f"  # the marks after it, such as Hindi's vowels, make a different name


def bare(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(
        c for c in plain if c.isalnum() or (c > LAST_ACCENT and unicodedata.category(c)[0] == "M")
    )


_KINDS = {
    bare(heading): (rank, kind)
    for kind, headings in HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}
_NOT_STUDENTS = set(map(bare, NOT_STUDENTS.split(",")))


def kind_of(heading: str) -> tuple[int, str] | None:
    """A heading's rank among those of its kind, and that kind: what its column holds."""
    heading = re.sub(r"(?<=\w) ?#", " no", heading[:80])  # "Student #"
    whole = bare(heading)
    unbracketed = bare(re.sub(r"[(（\[]\D*$", "", heading))  # "Name (required)"
    unowned = re.sub("^(student|pupil|learner|child|participant|candidate)s?", "", unbracketed)
    parts = (kind for kind, pattern in PARTS.items() if re.search(pattern, heading, re.I))
    rank = IN_PART + 2 * bool(re.search(OTHERS, heading, re.I))
    in_part = next(((rank + (kind == "name"), kind) for kind in parts), None)
    return _KINDS.get(whole) or _KINDS.get(unbracketed) or _KINDS.get(unowned) or in_part


def is_no_student(text: str) -> bool:
    return bare(text) in _NOT_STUDENTS


def headings_in(row: list[str], chosen: Collection[str]) -> int:
    """How many cells are headings that we know, or that the teacher has named."""
    named = {bare(text) for text in chosen if not text.isdecimal()}
    return sum(bool(kind_of(cell)) or bare(cell) in named for cell in row if cell)


def heading_row(rows: Rows, chosen: Collection[str]) -> int:
    """Its number, or 0. A title may hold such a word too, but fewer, or has a gap under it."""
    top, scores = dict(islice(rows.items(), TOP)), {}
    for number, row in top.items():
        known, below = headings_in(row, chosen), rows.get(number + 1, [])
        # One such word alone may be a student's name, or stand beside a student's ID.
        names = ALSO_NAMES if number > min(top) else ALSO_NAMES[:1]
        beside = zip(row, below or rows.get(number - 1, []), strict=False)
        coded = any(_is_code(cell) and _is_code(other) for cell, other in beside)
        if known > 1 or (known and not coded and set(names).isdisjoint(map(bare, row))):
            scores[number] = known, bool(below), sum(map(bool, row))
    if scores:
        best = rows[max(scores, key=scores.__getitem__)]
        return next(number for number in scores if rows[number] == best)  # if they come again
    # Headings in words that we do not know stand above the first row that has a number.
    for above, number in pairwise([0, *top]):
        if any(cell.isdecimal() or _is_code(cell) for cell in top[number]):
            words = [*filter(None, top.get(above, []))]
            return (
                above if len(words) >= len(top[number]) and (words[1:] or words[0].isupper()) else 0
            )
    return 0


def _is_code(cell: str) -> bool:
    return bool(re.fullmatch(f"{CODE}|{EMAIL}", cell[:200]))
