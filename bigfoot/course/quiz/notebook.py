"""The notebook in which students take a quiz."""

import json
import re

from bigfoot.course.outlines import Outline
from bigfoot.locale import ENGLISH, language, say


def notebook_of(quiz: Outline) -> str:
    # Spelt as entities, a teacher's signs are neither Markdown nor HTML nor a formula.
    title = re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", quiz.title)
    title = title.replace("&#36;", "<span>&#36;</span>")
    speak = "" if language() == ENGLISH else f"bf.set_language({json.dumps(language())})\n\n"
    code = [
        f"import bigfoot as bf\n\n{speak}lesson = bf.lesson({_quoted(quiz.name)})\nlesson.start()",
        *(f"lesson.questions[{_quoted(id)}]" for id in quiz.questions),
        "lesson.finish()",
    ]
    folded: dict[str, object] = {"metadata": {"jupyter": {"source_hidden": True}}}
    cells: list[dict[str, object]] = [
        {"cell_type": "markdown", "source": f"# {title}", "metadata": {}},
        {"cell_type": "markdown", "source": say("quiz.begin"), "metadata": {"tags": ["jupyter"]}},
        *(
            {"cell_type": "code", "source": cell, "outputs": [], "execution_count": None, **folded}
            for cell in code
        ),
    ]
    kernel = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
    notebook = {
        "cells": [cell | {"id": f"quiz-{number}"} for number, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1) + "\n"


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)
