"""What a panel sends to the browser."""

import re
import subprocess
import sys

import ipywidgets
import pytest

import bigfoot as bf
from bigfoot.display.html import SEAM, button, file_box, select, tag
from bigfoot.display.panel import Panel
from bigfoot.host import HOST, Host


def listened_to(panel):
    sent = []
    panel.send = sent.append
    return sent


def click(panel, action, value="", **fields):
    position = int(re.search(r'data-position="(\d+)"', panel.html)[1])
    panel.receive({"action": action, "value": value, "fields": fields, "position": position})


def test_a_click_aimed_at_an_earlier_position_changes_nothing_but_is_answered():
    table = bf.play("both", deal=3).panel
    table.move_on()
    sent, before = listened_to(table), table.html
    table.receive({"action": "new", "value": "", "fields": {}, "position": -1})
    assert sent == [{"html": table.html}]
    assert table.html != before and table.html.partition(">")[2] == before.partition(">")[2]


class Controls(Panel):
    done = None

    def handle(self, action, value):
        self.done = (action, value, HOST.get())

    def draw(self):
        return tag(
            "form",
            button("Take", "take", "A & B", title="not disabled yet"),
            button("Take", "take", "C", disabled=True),
            button('<b data-do="secret">', "pass"),
            select({"en": "English"}, "en", data_do="speak"),
            tag("input", data_do="slide", type="range"),
            file_box("Roster", "give", data_value="roster"),
            tag("button", "Save", data_value="save"),
            data_do="answer",
        )


@pytest.mark.parametrize(
    ("action", "offered", "not_offered"),
    [
        ("take", ["A & B"], ["", "A", "C", "live"]),
        ("pass", [""], ["A & B"]),
        ("speak", ["en"], ["zh"]),
        ("slide", ["7"], []),
        ("give", ["roster"], ["../roster"]),
        ("answer", ["", "save"], ["erase"]),
        ("secret", [], [""]),
    ],
)
def test_a_message_does_only_what_the_last_drawing_offers(action, offered, not_offered):
    for value in offered + not_offered:
        sent = listened_to(panel := Controls())
        click(panel, action, value)
        assert panel.done == ((action, value, panel.host) if value in offered else None)
        assert len(sent) == 1


def test_a_panel_acts_under_the_host_that_made_it():
    usual, outer = HOST.get(), HOST.set(other := Host())
    panel = Controls()
    HOST.reset(outer)
    click(panel, "pass")
    assert (panel.done[2], HOST.get()) == (other, usual)


def test_a_public_call_returns_an_ipywidget_that_follows_its_panel():
    lesson = bf.lesson("deduction", student="Ann")
    shown = [bf.play(), bf.desk(), bf.companion(), bf.projector(), lesson.start(), lesson.explore()]
    assert list(ipywidgets.VBox(shown).children) == shown
    lesson.questions["cross_out"].check(lesson.questions["cross_out"].variant.answer)
    assert "1 point" in shown[4].line.get_state()["html"]


def test_a_panel_is_drawn_with_no_widget_library():
    code = """import sys, bigfoot as bf
print('data-do="answer"' in bf.lesson("fog").questions["medical_test"].panel().html)
print({"anywidget", "ipywidgets", "IPython", "traitlets"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"True", b"set()"]


def test_a_seam_in_a_users_text_is_only_text():
    table = bf.play()
    table.act("free", "on")
    table.act("choose", deal=SEAM)
    assert "&lt;!----&gt;" in table.html
    assert table.html.count(SEAM) == bf.play().html.count(SEAM)


def test_an_answer_is_drawn_once():
    question = bf.lesson("deduction", student="Ann").questions["cross_out"]
    panel = question.panel()
    sent = listened_to(panel)
    click(panel, "answer", answer="1/9973")
    assert len(sent) == 1 and "1/9973" in panel.html
