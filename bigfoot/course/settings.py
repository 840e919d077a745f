"""The small file in a handout that carries the class's code, language and lessons."""

import json
from pathlib import Path
from typing import NamedTuple

from bigfoot import files
from bigfoot.locale import fold, language_named, say, unknown
from bigfoot.toml import parse_toml

NAME = "bigfoot.toml"
VERSION = 1


class Settings(NamedTuple):
    class_code: str = ""
    language: str = ""  # empty: whichever is being spoken
    lessons: tuple[str, ...] = ()  # those that the class was given, in order; empty: all

    def text(self) -> str:
        """The contents of the file."""
        values = {"version": VERSION, **self._asdict()}
        if not self.lessons:  # then the first release can read it too
            del values["lessons"]
        # A JSON string, or a list of them, is also TOML.
        return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in values.items())


def read_settings(folder: files.StrPath) -> Settings:
    """A folder's settings. A damaged file is an error: guessing would change everyone's numbers."""
    path = Path(folder, NAME)
    if not path.is_file():
        return Settings()
    try:
        table = parse_toml(files.decode(files.read_bytes(path, files.MEGABYTE // 10)))
        return _settings({fold(key): value for key, value in table.items()})
    except (ValueError, OSError, RecursionError) as error:
        raise ValueError(say("settings.damaged", name=NAME, reason=error)) from None


def _settings(table: dict[str, object]) -> Settings:
    if str(table.pop("version", VERSION)) != str(VERSION):
        raise ValueError(say("settings.version", version=VERSION))
    for key in table:
        if key not in Settings._fields:
            raise ValueError(unknown("key", key, ("version", *Settings._fields)))
    code, language = (_text(key, table.get(key, "")) for key in ("class_code", "language"))
    given = table.get("lessons", [])
    lessons = [_text("lessons", each) for each in (given if isinstance(given, list) else [given])]
    return Settings(code, language and language_named(language), tuple(filter(None, lessons)))


def _text(key: str, value: object) -> str:
    if type(value) not in (str, int):
        raise ValueError(say("settings.not_text", key=key))
    return str(value).strip()
