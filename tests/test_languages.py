"""Every language says all that English does, and nothing but the words depends on it."""

import ast
import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from pathlib import Path
from string import Formatter

import matplotlib as mpl
import nbformat
import pytest
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

import bigfoot as bf
from bigfoot import cli, locale
from bigfoot.course import notebooks
from bigfoot.course.outlines import outlines
from bigfoot.engine.rules import rules_named
from bigfoot.locale import ENGLISH, catalogue, languages, speaking

PACKAGE = Path(bf.__file__).parent
OTHERS = [code for code in languages() if code != ENGLISH]
HAN = re.compile("[\u4e00-\u9fff]")
SYSTEM = (locale.VARIABLE, "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")

each_other = pytest.mark.parametrize("code", OTHERS)
each_lesson = pytest.mark.parametrize("lesson", outlines(), ids=lambda lesson: lesson.name)


# Catalogues


def placeholders(message):
    """Each placeholder with its format. A language may group thousands or not."""
    fields = Formatter().parse(message)
    return {(name, spec.replace(",", "")) for _, name, spec, _ in fields if name is not None}


def plain_keys(messages):
    return {key for key in messages if not (key.endswith("_one") and key[:-4] in messages)}


def faults(english, other):
    wanted, present = plain_keys(english), plain_keys(other)
    found = [f"missing: {key}" for key in wanted - present]
    found += [f"extra: {key}" for key in present - wanted]
    for key in wanted & present:
        theirs, ours = placeholders(english[key]), placeholders(other[key])
        found += [f"{key} lacks {field}" for field in theirs - ours]
        found += [f"{key} has an extra {field}" for field in ours - theirs]
        if english[key].strip() and not other[key].strip():
            found.append(f"{key} is empty")
    for key in set(other) - present:  # a singular may leave values out, but has no more of them
        given = placeholders(english.get(key[:-4], "")) | placeholders(english.get(key, ""))
        extra = dict(placeholders(other[key])).keys() - dict(given).keys()
        found += [f"{key} has an extra {name}" for name in extra]
    return sorted(found)


@each_other
def test_a_catalogue_has_the_keys_and_placeholders_of_the_english_one(code):
    assert faults(catalogue(ENGLISH), catalogue(code)) == []


@pytest.mark.parametrize(
    ("other", "fault"),
    [
        ({}, "missing: won"),
        ({"won": "{n} {rate:.0%}", "lost": "x"}, "extra: lost"),
        ({"won": "{rate:.0%}"}, "won lacks ('n', '')"),
        ({"won": "{n} {rate}"}, "won lacks ('rate', '.0%')"),
        ({"won": "{n} {rate:.0%} {who}"}, "won has an extra ('who', '')"),
        ({"won": "{n} {rate:.0%}", "won_one": "{who}"}, "won_one has an extra who"),
    ],
)
def test_each_kind_of_slip_in_a_catalogue_is_named(other, fault):
    assert fault in faults({"won": "{n:,} wins, {rate:.0%}", "won_one": "one win"}, other)


@pytest.mark.parametrize("code", languages())
def test_no_message_is_written_in_two_files(code):
    keys = Counter(key for file in locale.files_of(code) for key in locale.messages_in(file))
    assert [key for key, times in keys.items() if times > 1] == []


def test_every_key_that_the_source_spells_out_is_in_english_and_gets_its_values():
    english, calls, problems = catalogue(ENGLISH), 0, []
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("say"), [ast.Constant(key)], keywords):
                    calls += 1
                    given = {keyword.arg for keyword in keywords}  # None stands for **values
                    needed = {name for name, _ in placeholders(english.get(key, ""))}
                    if key not in english or not (None in given or needed <= given):
                        problems.append(f"{path.name}:{node.lineno}: {key}")
    assert problems == []
    assert calls > 300


def test_no_english_sentence_is_left_in_the_chinese_catalogue():
    english = catalogue(ENGLISH)
    worded = [
        key
        for key, message in catalogue("zh").items()
        if message == english.get(key)
        and re.search("[a-z]{2} [a-z]{2}", re.sub("{.*?}", "", message))
    ]
    assert worded == []


# Notebooks


def code_cells(path):
    cells = nbformat.read(path, as_version=4).cells
    return [
        [line for line in cell.source.splitlines() if line]
        for cell in cells
        if cell.cell_type == "code"
    ]


@each_other
def test_a_language_has_every_notebook(code):
    english, theirs = (
        sorted(path.name for path in folder.glob("*.ipynb"))
        for folder in (notebooks.FOLDER, notebooks.FOLDER / code)
    )
    assert theirs == english


@each_other
@pytest.mark.parametrize("name", sorted(p.name for p in notebooks.FOLDER.glob("*.ipynb")))
def test_twins_have_the_same_code_but_for_choosing_the_language(code, name):
    twin = code_cells(notebooks.FOLDER / code / name)
    place = twin[0].index(f'bf.set_language("{code}")')
    assert all(line.startswith(("import ", "from ")) for line in twin[0][:place])
    del twin[0][place]
    assert twin == code_cells(notebooks.FOLDER / name)


# Figures


def drawable(code):
    paths = [font_manager.findfont("DejaVu Sans"), *(locale.FOLDER / code).glob("*.[ot]tf")]
    return {chr(point) for path in paths for point in FT2Font(str(path)).get_charmap()}


@pytest.mark.parametrize("code", languages())
def test_the_fonts_have_every_character_that_a_figure_can_use(code):
    text = "".join(catalogue(code).values())
    for example in PACKAGE.glob(f"engine/rules/example.{code}.toml"):
        text += example.read_text(encoding="utf-8")
    assert sorted(set(text) - drawable(code) - {"\n"}) == []


def test_the_chinese_font_is_small_and_has_common_characters_for_house_rules():
    assert set("北京上海操场图书馆食堂宿舍竹林熊猫戈壁雪莲") <= drawable("zh")
    (font,) = (locale.FOLDER / "zh").glob("*.otf")
    assert font.stat().st_size < 1_000_000


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.slow
def test_the_bundled_font_draws_a_chinese_figure_and_the_users_settings_are_untouched(cases):
    before = dict(mpl.rcParams.copy())
    bf.set_language("zh")
    record = (cases / "records/wilderness.txt").read_text(encoding="utf-8")
    chart = bf.plot_probabilities(record, 1)
    for format in ("png", "pdf", "svg"):
        chart.savefig(saved := io.BytesIO(), format=format)
    drawn_with = set(re.findall(r'<path id="([A-Za-z]+)', saved.getvalue().decode()))
    assert {name for name in drawn_with if name[0].isupper()} == {"DejaVuSans", "BigfootSansSC"}
    assert "O  雪鸮原" in [label.get_text() for label in chart.axes[0].get_yticklabels()]
    bf.plot_rounds(record).savefig(io.BytesIO(), dpi=30)
    assert {k: v for k, v in mpl.rcParams.copy().items() if k != "backend"} == {
        k: v for k, v in before.items() if k != "backend"
    }


# Names


@pytest.mark.parametrize("code", ["en", "zh"])
def test_a_belief_takes_chinese_names_whichever_language_is_spoken(code):
    bf.set_language(code)
    # Three of the four forest nests are his, and Alder Bend is one of the four.
    belief = bf.Belief().given(bf.Camera("森林"), 3)
    assert belief.probability("赤杨湾") == Fraction(3, 4)
    assert belief.found("熊岭").probability("赤杨湾") == Fraction(2, 3)
    assert belief.ruled_out("柏树洼").probability("赤杨湾") == 1
    assert bf.Motion("河流", "森林") == bf.Motion("forest", "river")
    assert len(bf.Belief().given("camera：森林", 3)) == 4 * 15


def in_chinese_names(line):
    """A record's line with each nest, terrain and half that it names put into Chinese."""
    chinese, nests = catalogue("zh"), rules_named("wilderness").nests
    names = {nest.letter: chinese[f"nest.{nest.name}"] for nest in nests}
    for key, text in chinese.items():
        if key.startswith(("terrain.", "half.")):
            names[key.partition(".")[2]] = text
    return re.sub(r"(?<=[ :+])\w+(?![\w/])", lambda word: names.get(word[0], word[0]), line)


@pytest.mark.parametrize("name", ["dodge_rest_dodge", "plain_dash", "wilderness"])
def test_a_record_with_chinese_names_is_the_same_game(cases, name):
    record = (cases / f"records/{name}.txt").read_text(encoding="utf-8")
    record = "\n".join(line.partition("#")[0] for line in record.splitlines())
    chinese = "\n".join(map(in_chinese_names, record.splitlines()))
    assert re.search(f"guess {HAN.pattern}", chinese)
    assert re.search(f"camera:{HAN.pattern}", chinese)
    assert bf.Game.from_record(chinese).history() == bf.Game.from_record(record).history()


def test_a_game_played_in_chinese_with_chinese_names_has_the_english_record():
    records, typed = [], ""
    for code in ("en", "zh"):
        with speaking(code):
            game = bf.Game("classic", deal="第二节")
            while game.legal_moves:
                moves = sorted(map(str, game.legal_moves), key=lambda move: (move == "pass", move))
                move = in_chinese_names(moves[0]) if code == "zh" else moves[0]
                typed += move + "\n"
                game.play(move)
            records.append(game.record())
    assert records[0] == records[1]
    assert "guess 赤杨湾" in typed


def test_house_rules_may_name_the_kits_nests_and_terrains_in_chinese():
    Path("ours.toml").write_text(
        'hidden = 1\nsensors = ["camera:森林", "motion:沙滩+森林"]\n[nests]\n'
        'A = { name = "赤杨湾", terrains = ["森林"] }\n'
        'B = { name = "渡口", terrains = ["沙滩"] }\n',
        encoding="utf-8",
    )
    rules = rules_named("ours.toml")
    assert [(nest.name, nest.terrains) for nest in rules.nests] == [
        ("Alder Bend", ("forest",)),
        ("渡口", ("沙滩",)),
    ]
    assert bf.Belief(rules).given(bf.Camera("forest"), 0).probability("渡口") == 1


@pytest.mark.parametrize(
    "path", sorted(PACKAGE.glob("engine/rules/example.*.toml")), ids=lambda p: p.name
)
def test_a_translated_example_is_the_same_game_under_other_names(path):
    def shape(rules):
        counts = [[sensor.count([nest]) for nest in rules.nests] for sensor in rules.sensors]
        return sorted(counts), rules.actions, rules.hidden, rules.rounds, rules.draw, rules.fog

    assert shape(rules_named(path)) == shape(rules_named(PACKAGE / "engine/rules/example.toml"))


def test_presets_sensors_and_whole_action_cards_go_by_their_chinese_names():
    rules = rules_named("初次追寻")
    assert rules == rules_named("first-hunt")
    assert rules.card("照相机：森林") == bf.Camera("forest")
    assert str(rules.card("完美伏击/成功伪装")) == "ambush/disguise"


def test_the_companion_takes_chinese_names_and_full_width_digits():
    bf.set_language("zh")
    companion = bf.companion()
    companion.act("read", sensor="camera:森林", reading="３")
    companion.act("found", "赤杨湾")
    assert f"还有 {3 * 15} 种可能" in companion.html


# Lessons and grades


def without_time(path):
    return json.loads(path.read_bytes()) | {"saved": ""}


@each_other
@each_lesson
@pytest.mark.slow
def test_a_student_gets_the_same_numbers_and_hand_in_in_each_language(code, lesson):
    seen = []
    for spoken in (ENGLISH, code):
        bf.set_language(spoken)
        opened = bf.lesson(lesson.name, student="王小明", folder=spoken)
        for question in opened.questions.values():
            question.hint()
            question.check(next(iter(question.variant.mistakes.values()), "ABCDE"))
            assert question.check(question.variant.answer).verdict == "right"
            question.solution()
        answers = [question.variant.answer for question in opened.questions.values()]
        seen.append((answers, (path := opened.hand_in()).name, without_time(path)))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(("code", "heading"), [("en", "Name"), ("zh", "姓名")])
def test_a_mixed_class_is_graded_in_one_run(code, heading):
    Path("in").mkdir()
    for student, spoken, right in [("Ada Park", "en", 3), ("王小明", "zh", 2), ("李华", "en", 1)]:
        with speaking(spoken):
            lesson = bf.lesson("deduction", student=student, folder=spoken)
            for question in list(lesson.questions.values())[:right]:
                question.check(question.variant.answer)
            shutil.copy(lesson.hand_in(), "in")
    Path("名单.csv").write_text("姓名\n王小明\nAda Park\n李华\n", encoding="gb18030")
    assert cli.main(["grade", "in", "--roster", "名单.csv", "--lang", code]) == 0
    with Path("grades/grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row[heading], [*row.values()][-1]) for row in csv.DictReader(file)]
    assert rows == [("王小明", "2"), ("Ada Park", "3"), ("李华", "1")]
    report = Path("grades/report.html").read_text(encoding="utf-8")
    assert f'<html lang="{code}"' in report
    assert ">deduction<" not in report


# Choosing


@pytest.mark.parametrize("command", ["lab", "handout", "grade", "print", "rules"])
def test_every_commands_help_is_in_the_chosen_language(command, capsys):
    with pytest.raises(SystemExit):
        cli.main([command, "--help", "--lang", "zh"])
    assert "语言（默认跟随系统）" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("command", "made", "words"),
    [
        ("handout class --lessons 3", "class/03_deduction.ipynb", "条件概率"),
        ("print cards", "cards.html", "赤杨湾"),
        ("print worksheet", "worksheet.html", "请写出计算过程"),
        ("print key", "key.html", "典型错误"),
        ("rules --example 规则.toml", "规则.toml", "湖畔"),
    ],
)
def test_a_command_makes_its_file_in_chinese(command, made, words, capsys):
    assert cli.main([*command.split(), "--lang", "zh"]) == 0
    assert words in Path(made).read_text(encoding="utf-8")
    assert "已保存" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("system", "options", "first"),
    [
        ({"LANG": "zh_CN.UTF-8"}, [], "zh/00_play.ipynb"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_TW:en"}, [], "zh/00_play.ipynb"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "en_GB.UTF-8"}, [], "00_play.ipynb"),
        ({"LANG": "zh_CN.UTF-8"}, ["--lang", "en"], "00_play.ipynb"),
        ({"LANG": "C"}, ["--lang", "zh-Hans"], "zh/00_play.ipynb"),
        ({"LANG": "tlh_AQ.UTF-8"}, [], "00_play.ipynb"),
    ],
)
def test_lab_follows_the_system_unless_told_otherwise(system, options, first, monkeypatch):
    launched = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launched.extend)
    for name in SYSTEM:
        monkeypatch.setenv(name, system.get(name, ""))
    assert cli.main(["lab", "work", *options]) == 0
    assert f"--LabApp.default_url=/lab/tree/{first}" in launched
    chinese = first.startswith("zh")
    assert bool(HAN.search(Path(first).read_text(encoding="utf-8"))) == chinese
    assert os.environ[locale.VARIABLE] == ("zh" if chinese else "en")


def test_the_tables_menu_changes_that_table_alone():
    table = bf.play("biologist", "first-hunt", deal=1)
    table.act("language", "zh")
    assert "就这样分" in table.html
    assert "Start the hunt" in bf.play(folder="other").html


def test_a_third_language_takes_files_and_no_code(tmp_path):
    site = tmp_path / "site"
    shutil.copytree(PACKAGE, site / "bigfoot", ignore=shutil.ignore_patterns("notebooks"))
    (site / "bigfoot/locale/eo").mkdir()
    (site / "bigfoot/locale/eo/game.toml").write_text(
        'language.name = "Esperanto"\nterrain.forest = "arbaro"\nnest."Alder Bend" = "Alnejo"\n'
    )
    (site / "notebooks/eo").mkdir(parents=True)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("# Ludu")])
    nbformat.write(notebook, site / "notebooks/eo/00_play.ipynb")
    for english in notebooks.FOLDER.glob("*.ipynb"):
        shutil.copy(english, site / "notebooks")
    script = """if True:
        import bigfoot as bf, bigfoot.cli
        bigfoot.cli.main(["handout", "klaso", "--lang", "eo"])
        bigfoot.cli.main(["print", "cards", "--lang", "eo"])
        print("Esperanto" in bf.play().html)
        print(bf.Belief().given(bf.Camera("arbaro"), 3).probability("Alnejo"))
    """
    env = os.environ | {"PYTHONPATH": str(site)}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.split()[-2:] == ["True", "3/4"], done.stderr
    assert "Ludu" in Path("klaso/00_play.ipynb").read_text(encoding="utf-8")
    assert Path("klaso/03_deduction.ipynb").exists()  # in English, until it is translated
    cards = Path("cards.html").read_text(encoding="utf-8")
    assert "Alnejo" in cards
    assert "Bear Ridge" in cards  # what is not translated yet is in English
