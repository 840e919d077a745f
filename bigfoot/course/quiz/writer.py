"""A quiz's contents as TOML that a teacher can go on editing."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from bigfoot.course.quiz import VERSION


def toml_of(title: str, questions: Sequence[Mapping[str, Any]]) -> str:
    lines = [f"version = {VERSION}", f"title = {_written(title)}"]
    for question in questions:
        lines += ["", "[[question]]", *_pairs(question)]
    return "\n".join(lines) + "\n"


def _pairs(table: Mapping[str, Any]) -> list[str]:
    plain = {key: key if key.isascii() and key.isidentifier() else _written(key) for key in table}
    return [f"{plain[key]} = {_written(value)}" for key, value in table.items()]


def _written(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(_written, value))}]"
    return json.dumps(value, ensure_ascii=False)  # a JSON string or number is also one in TOML
