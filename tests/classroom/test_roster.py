import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from bigfoot.classroom.roster.matching import StudentIndex
from bigfoot.classroom.roster.reader import RosterFile
from bigfoot.classroom.roster.students import Student

CLASS = [("00123", "Zoë Müller"), ("00124", "Ana María de la Cruz"), ("00125", "Sean O'Neil")]
CLEAN = "Name,ID\n" + "".join(f"{name},{code}\n" for code, name in CLASS)
NAMES = [name for _, name in CLASS]


def read(content, typed=(), **corrections):
    Path("roster").write_bytes(content.encode() if isinstance(content, str) else content)
    return [
        (student.id, student.name)
        for student in RosterFile("roster", **corrections).read(typed).students
    ]


def workbook(*sheets, id_format="General"):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        for cell in sheet["A"]:
            cell.number_format = id_format
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (
            "canvas.csv",
            [
                ("00123", "Müller, Zoë"),
                ("00124", "de la Cruz, Ana María"),
                ("00125", "O'Neil, Sean"),
                ("00126", "王, 小明"),
            ],
        ),
        ("moodle.csv", [*CLASS, ("00126", "王小明")]),
        ("german_excel.csv", CLASS),
        ("chinese_excel.csv", [("00126", "王小明"), ("00127", "李 华"), ("00128", "李华")]),
        ("names.txt", [("", name) for name in [*NAMES, "王小明"]]),
    ],
)
def test_a_gradebooks_export_gives_its_students_and_no_one_else(cases, file, expected):
    assert read((cases / "rosters" / file).read_bytes()) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", " , "])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_separators_encodings_and_line_ends_make_no_difference(encoding, separator, newline):
    assert read(CLEAN.replace(",", separator).replace("\n", newline).encode(encoding)) == CLASS


@pytest.mark.parametrize(
    "text",
    [
        "Class 9b, spring\nStudents\n\n" + CLEAN,
        CLEAN.replace("\n", "\n,\n\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN + "Total,3\n".replace(",3", ",") + "Exported on 3 May 2026\n",
        CLEAN + "Total,3\n",
        CLEAN + "Name,ID\nZoë Müller,00123\n",
        CLEAN.replace("Name,ID", "STUDENT'S NAME (required),Student_No."),
        CLEAN.replace(",001", ",'001"),
        CLEAN.replace(",00123", ',="00123"'),
        CLEAN.replace("00123", '00123,"ill').replace("ID", "ID,Note"),
        CLEAN.removeprefix("Name,ID\n"),
        "Nom;Prénom;Matricule\nMüller;Zoë;00123\nde la Cruz;Ana María;00124\nO'Neil;Sean;00125",
    ],
)
def test_titles_totals_blanks_and_other_habits_make_no_difference(text):
    assert read(text) == CLASS


@pytest.mark.parametrize(
    ("text", "encoding", "names"),
    [
        ("王芳\n李明\n", "gbk", ["王芳", "李明"]),
        ("João Conceição\n", "cp1252", ["João Conceição"]),
        ("Фамилия;Имя\nИванов;Пётр\n", "cp1251", ["Пётр Иванов"]),
        ("學號,姓名\n001,陳美玲\n", "big5", ["陳美玲"]),
        ("Müller, Zoë\nO'Neil, Sean\nCher\n", "utf-8", ["Müller, Zoë", "O'Neil, Sean", "Cher"]),
        ("Name\nMüller, Zoë\nO'Neil, Sean\n", "utf-8", ["Müller, Zoë", "O'Neil, Sean"]),
        ("Class 9b\n\nAl Li\nAl Li\nBo Wu\n", "utf-8", ["Al Li", "Al Li", "Bo Wu"]),
        ("Student 1\nStudent 2\nStudent 3\n", "utf-8", ["Student 1", "Student 2", "Student 3"]),
        ("1. Al Li\n2) Bo Wu\n- Cy Ng\n", "utf-8", ["Al Li", "Bo Wu", "Cy Ng"]),
        ("Al Li <al@example.org>\nBo Wu <bo@example.org>\n", "utf-8", ["Al Li", "Bo Wu"]),
        ("Name:,Mr Ng\n\nMark,Pupil\n1,Al Li\n", "utf-8", ["Al Li"]),
        ("Name,Mark\n\nAl Li,1\nName,Mark\nBo Wu,2\n", "utf-8", ["Al Li", "Bo Wu"]),
        ("Name,ID\nAl Li,101\nCher,\nBo Wu,102\n", "utf-8", ["Al Li", "Cher", "Bo Wu"]),
        ("Al Li\n1002\nBo Wu\n", "utf-8", ["Al Li", "1002", "Bo Wu"]),
        ("Name,ID\n=1+1,1\n<b>,2\n", "utf-8", ["=1+1", "<b>"]),
    ],
)
def test_short_lists_and_old_encodings_keep_their_names(text, encoding, names):
    assert [name for _, name in read(text.encode(encoding))] == names


def test_a_workbook_gives_ids_as_excel_shows_them():
    rows = [["Class 9b"], [], ["ID", "Name"], *([int(code), name] for code, name in CLASS)]
    assert read(workbook([["Some notes"]], rows, id_format="00000")) == CLASS
    assert read(workbook([["ID", "Name"], [123.0, "=1+1"]])) == [("123", "=1+1")]


def test_the_notes_say_which_sheet_was_read_and_what_was_left_out():
    read(workbook([["Name", "Code"], ["Al", "7"], ["Average"]], [["Name"], ["Bo"]]))
    notes = " ".join(RosterFile("roster").read().told)
    assert "has 2 sheets" in notes and "Average" in notes


def test_the_teacher_corrects_a_column_by_its_heading_or_its_number():
    text = "Tutor,Who,Desk,Code\nMr Ng,Al,101,7\nMs Oz,Bo,102,8"
    assert read(text) == [("101", "Mr Ng"), ("102", "Ms Oz")]
    assert read(text, columns={"who": "name", "4": "id"}) == [("7", "Al"), ("8", "Bo")]
    assert read("Who,Team\nAl,Red", columns={"who": "name"}) == [("", "Al")]
    with pytest.raises(ValueError, match=r'no.*"Pupil".*1 "Tutor", 2 "Who"'):
        read(text, columns={"Pupil": "name"})


@pytest.mark.parametrize(
    ("file", "students"),
    [
        ("two_names.csv", "Li Nan|Lin An"),
        ("preferred_names.csv", "Ines Okafor|Teo Marsh|Uma Roy"),
        ("admission_numbers.csv", "Ines Okafor (004417)|Teo Marsh (004418)"),
        ("spanish_classroom.csv", "Ines Okafor (ines@example.org)|Teo Marsh (teo@example.org)"),
        ("total_row.csv", "林小雨 (2301)|莫思远 (2302)"),
        ("korean_excel.csv", "김민준|이서연|박지호|최수아"),
        ("canvas_gradebook.csv", "Okafor, Ines (S4417)|Marsh, Teo (S4418)"),
    ],
)
def test_a_schools_own_list_gives_exactly_its_students(cases, file, students):
    assert "|".join(map(str, RosterFile(cases / "rosters" / file).read().students)) == students


@pytest.mark.parametrize(
    "text",
    [
        "Legal Surname,Chosen Forename,UPN\nLee,Ann,1001\nChen,Bo,1002",
        "Nachname;Rufname;Kennziffer\nLee;Ann;1001\nChen;Bo;1002\nAnzahl;2;",
        "Adm. No.,Teacher name,Surname,Forename\n1001,Mr Ng,Lee,Ann\n1002,Ms Oz,Chen,Bo",
        "Name,Phone,Born,Ref\nAnn Lee,07700,2011-03-04,1001\nBo Chen,07701,2011-05-06,1002",
        "Name,Parent first name,ID\nAnn Lee,Jo,1001\nBo Chen,Al,1002",
        "Nom,Prénom,ID,DS\nDate de remise,,,12 oct\nBarème,,,10\nLee,Ann,1001,8\nChen,Bo,1002,9",
        "Achternaam,Voornaam,ID\nDatum,,\nPunten,,\nKlasgemiddelde,,\nLee,Ann,1001\nChen,Bo,1002",
        "姓氏,名字,学号,作业\n日期,,,10月12日\n分数,,,10\nLee,Ann,1001,8\nChen,Bo,1002,9",
        "No,Ad,Soyad,Okul No\n1,Ann,Lee,1001\n2,Bo,Chen,1002\n,Toplam,,2",
        "序号,考生姓名,准考证号\n1,Ann Lee,1001\n2,Bo Chen,1002\n,共2名,\n制表人：王老师,,",
        "No,Name,ID\n1,Ann Lee,1001\n2,Bo Chen,1002\nCount,2,\nTotal,2 students,",
        "Name,ID\nAnn Lee,1001\nBo Chen,1002\nNumber of students,2",
        "Surname,Preferred name,ID\nLee,Ann Lee,1001\nChen,Bo,1002",
        "Ann Lee,1001,Student\nBo Chen,1002,Student",
    ],
)
def test_headings_and_extra_rows_in_unknown_words_make_no_difference(text):
    assert read(text) == [("1001", "Ann Lee"), ("1002", "Bo Chen")]


def test_a_student_is_found_by_either_first_name():
    read("Last Name,First Name,Preferred First Name\nOkafor,Maria,Ines\nMarsh,Teo,")
    register = RosterFile("roster").read().register
    assert register.in_full("Ines Okafor") == register.in_full("Maria Okafor") == [0]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("王芳 李明", "gbk"), ("陳美玲 林志豪", "cp950"), ("山田太郎 佐藤花子", "cp932")],
)
def test_a_few_names_among_much_ascii_show_their_encoding(names, encoding):
    rows = [f"{x},230{n},s{n}@example.org,Mathematics 9B\n" for n, x in enumerate(names.split())]
    text = "Name,ID,Email,Course\n" + "".join(rows)
    assert [name for _, name in read(text.encode(encoding))] == names.split()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no students"),
        ("Name,ID\n", "no students"),
        ("序号,姓名,序号,姓名\n1,王芳,2,李明\n", "two columns called"),
        ("Name,ID\nMüller, Zoë,00123\n", "row 2 has more cells"),
        ("Name,ID\nAl,1.10101E+17\n", "rounded the ID"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "old .xls format"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (workbook([["Name"], ["Al"]])[:900], "damaged"),
        ("Al\n" * 20_001, "20,000 rows"),
        (b"x" * 10_000_001, "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_roster_that_cannot_be_read_is_refused_with_the_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        read(content)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("bigfoot.classroom.roster.rows.MOST_UNPACKED", 1000)
    data = workbook([["Name"], ["Al"]])
    assert sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist) > 1000
    with pytest.raises(ValueError, match="unpacked"):
        read(data)


@pytest.mark.parametrize("file", ["canvas.csv", "moodle.csv"])
@pytest.mark.parametrize(
    ("typed", "places"),
    [
        ("00123", [0]),
        ("123", [0]),
        ("００１２４", [1]),
        ("S00125@Example.org", [2]),
        ("s00125", [2]),
        ("zoe muller", [0]),
        ("Mueller, Zoe", [0]),
        ("Zoë Müller (00123)", [0]),
        ("Ana Maria De La Cruz", [1]),
        ("Sean O’Neil", [2]),
        ("王小明", [3]),
        ("小明 王", [3]),
        ("Zoë", []),
        ("Zoë Müller 00124", []),
        ("Test Student", []),
        ("", []),
    ],
)
def test_a_student_is_found_by_id_email_or_whole_name(cases, file, typed, places):
    assert StudentIndex(RosterFile(cases / "rosters" / file).read().students).find(typed) == places


def test_a_name_that_fits_two_students_is_never_guessed(cases):
    register = StudentIndex(RosterFile(cases / "rosters" / "chinese_excel.csv").read().students)
    assert register.find("李华") == register.find("李 华") == [1, 2]
    assert register.find("00128") == [2]


def test_an_exact_match_comes_before_a_loose_one():
    register = StudentIndex([Student("Zoë Li", "007"), Student("Zoe Li", "07")])
    assert [register.find(typed) for typed in ("zoë li", "07", "7", "Li Zoe")] == [
        [0],
        [1],
        [0, 1],
        [0, 1],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Student #,Last Name,First Name\n1001,Lee,Ann\n1002,Chen,Bo",
        "Child name,Group,ID#\nAnn Lee,Red,1001\nBo Chen,Blue,1002",
        "Name,ID,Quiz\nDate,,3 May\nPoints,,10\nAnn Lee,1001,7\nBo Chen,1002,8",
        "1001 Ann Lee\n1002 Bo Chen",
        "Ann Lee (1001)\nBo Chen (1002)",
    ],
)
def test_an_id_is_told_from_a_name(text):
    assert read(text) == [("1001", "Ann Lee"), ("1002", "Bo Chen")]


@pytest.mark.parametrize("text", ["Ann Lee,F\nBo Chen,M\nCy Diaz,M", "Ann Lee,Red\nBo Chen,Blue"])
def test_a_second_column_is_never_glued_to_a_whole_name(text):
    assert read(text)[:2] == [("", "Ann Lee"), ("", "Bo Chen")]


def test_a_typed_list_may_have_two_family_names_before_the_comma():
    assert read("García López, Ana\nRuiz Díaz, Eva") == [
        ("", "García López, Ana"),
        ("", "Ruiz Díaz, Eva"),
    ]


def test_a_first_name_matches_nobody_even_if_it_is_someones_login():
    park = Student("Sam Park", email="sam@example.org", aliases=("sam",))
    register = StudentIndex([park, Student("Sam Ruiz", email="sruiz@example.org")])
    assert [register.find(typed) for typed in ("Sam", "sam@example.org", "sruiz")] == [[], [0], [1]]


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("No,Father's Name,Name of the Student\n1,Raj Rao,Diya Rao\n", ["Diya Rao"]),
        ("No,Parent name,Pupil name\n1,Raj Rao,Diya Rao\n", ["Diya Rao"]),
        ("Primer apellido;Segundo apellido;Nombre\nPeña;López;María\n", ["María Peña"]),
        ("Roepnaam;Tussenvoegsel;Achternaam\nZoë;;Jansen\n", ["Zoë Jansen"]),
        ("Příjmení;Jméno\nNovák;Jiří\n", ["Jiří Novák"]),
        ("Επώνυμο;Όνομα\nΓεωργίου;Ελένη\n", ["Ελένη Γεωργίου"]),
        ("Ann Lee, Bob Ray, Cy Dunn\n", ["Ann Lee", "Bob Ray", "Cy Dunn"]),
        ("张三、李四、王五", ["张三", "李四", "王五"]),
        ("张三 李四 王五", ["张三", "李四", "王五"]),
    ],
)
def test_lists_from_other_countries_and_on_one_line(file, expected):
    assert [name for _, name in read(file)] == expected
