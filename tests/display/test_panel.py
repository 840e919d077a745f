"""What a panel sends to the browser."""

import re
from random import Random

from student import Student

import bigfoot as bf
from bigfoot.display.html import SEAM
from bigfoot.widgets.question import QuestionPanel


def listened_to(panel):
    sent = []
    panel._send = lambda message, buffers=None: sent.append(message)
    return sent


def click(panel, action, value="", behind=0, **fields):
    position, drawing = map(int, re.findall(r'data-(?:position|drawing)="(\d+)"', panel.html))
    message = {"action": action, "value": value, "fields": fields, "position": position}
    panel._receive(panel, message | {"drawing": drawing - behind}, [])


def test_the_pieces_of_each_reply_add_up_to_the_whole_table_and_are_less_to_send():
    table, student = bf.play("both", "wilderness", deal=3), Student("Ann", Random(3))
    sent, in_browser, new, whole = listened_to(table), table.html, 0, 0
    while "bf-prompt over" not in in_browser:
        action, value, fields, _ = student._at_table(in_browser)
        click(table, action, value, **fields)
        pieces, old = sent.pop()["content"]["pieces"], in_browser.split(SEAM)
        in_browser = SEAM.join(old[p] if isinstance(p, int) else p for p in pieces)
        assert in_browser == table.html and not sent
        new += sum(len(piece) for piece in pieces if isinstance(piece, str))
        whole += len(in_browser)
    assert new < 0.8 * whole


def test_a_browser_that_is_a_drawing_behind_is_sent_the_whole_table():
    table = bf.play("biologist", deal=1)
    sent = listened_to(table)
    click(table, "tab", "hands", behind=1)
    assert [message["state"] for message in sent] == [{"html": table.html}]


def test_a_seam_in_a_users_text_is_only_text():
    table = bf.play()
    table.act("choose", deal=SEAM)
    assert "&lt;!----&gt;" in table.html
    assert table.html.count(SEAM) == bf.play().html.count(SEAM)


def test_an_answer_is_drawn_once():
    question = bf.lesson("deduction", student="Ann").questions["cross_out"]
    panel = QuestionPanel(question)
    sent = listened_to(panel)
    click(panel, "answer", answer="1/9973")
    assert len(sent) == 1 and "1/9973" in panel.html
