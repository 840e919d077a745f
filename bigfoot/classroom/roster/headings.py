"""The headings that gradebooks and teachers give to a roster's columns, in many languages."""

import re
import unicodedata

# Within a kind, the likelier heading comes first. Case, accents and punctuation do not matter.
HEADINGS = {
    "name": """full name, first and last name, first name last name, vorname nachname,
        name, names, display name, last first, last name first name, 姓名,
        学生姓名, 名字, 學生姓名, 氏名, 名前, 이름, фио, nom complet, nom prénom,
        nombre completo, name vorname, vollständiger name, apellidos y nombre, nom, nombre,
        nome, naam, namn, navn, student, students, pupil, pupils, learner, child,
        participant, candidate, schüler, schüler/in,
        schülerin, élève, étudiant, alumno, estudiante, aluno, leerling, 学生, 學生""",
    "first": """first name, given name, given names, first, forename, firstname(s), vorname,
        prénom, nombres, voornaam, förnamn, fornavn, imię, имя, 名""",
    "last": """last name, surname, family name, last, nachname, familienname, nom de famille,
        apellido, apellidos, apellido(s), sobrenome, apelido, cognome, achternaam, efternamn,
        efternavn, etternavn, nazwisko, фамилия, 姓, 姓氏""",
    "id": """sis user id, student id, student number, student no, student nr, id number, id no,
        org defined id, sis id, 学号, 學號, 学籍号, 学生编号, 学籍番号, 학번, id-nummer,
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
    mögliche punkte, moyenne, promedio, 合计, 总计, 平均, 平均分, 满分"""
LAST_ACCENT = "\u036f"  # the marks after it, such as Hindi's vowels, make a different name


def bare(text: str) -> str:
    """Only the letters and digits, without case or accents."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(
        c for c in plain if c.isalnum() or (c > LAST_ACCENT and unicodedata.category(c)[0] == "M")
    )


_KINDS = {
    bare(heading): (kind, rank)
    for kind, headings in HEADINGS.items()
    for rank, heading in enumerate(headings.split(","))
}
_NOT_STUDENTS = set(map(bare, NOT_STUDENTS.split(",")))


def kind_of(heading: str) -> tuple[str, int] | None:
    """What a heading says that its column holds, and its rank among headings of that kind."""
    heading = re.sub(r"(?<=\w) ?#", " no", heading[:80])  # "Student #"
    whole = bare(heading)
    unbracketed = bare(re.sub(r"[(（\[]\D*$", "", heading))  # "Name (required)"
    unowned = re.sub(
        "^(student|pupil|learner|child|participant|candidate)s?", "", unbracketed
    )  # "Student's e-mail"
    return _KINDS.get(whole) or _KINDS.get(unbracketed) or _KINDS.get(unowned)


def is_no_student(text: str) -> bool:
    return bare(text) in _NOT_STUDENTS
