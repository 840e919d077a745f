"""The small file in a handout that carries the class code and the language to each lesson."""

import json
import tomllib
from pathlib import Path
from typing import NamedTuple

from bigfoot import files
from bigfoot.locale import fold, language_named, say, unknown

NAME = "bigfoot.toml"
VERSION = 1


class Settings(NamedTuple):
    class_code: str = ""
    language: str = ""  # empty: whichever is being spoken

    def text(self) -> str:
        """The contents of the file."""
        values = {"version": VERSION, **self._asdict()}
        # A JSON string is also a TOML string.
        return "".join(f"{k} = {json.dumps(v, ensure_ascii=False)}\n" for k, v in values.items())


def read_settings(folder: files.StrPath) -> Settings:
    """A folder's settings. A damaged file is an error: guessing would change everyone's numbers."""
    path = Path(folder, NAME)
    if not path.is_file():
        return Settings()
    try:
        table = tomllib.loads(files.decode(files.read_bytes(path, files.MEGABYTE // 10)))
        return _settings({fold(key): value for key, value in table.items()})
    except (ValueError, OSError, RecursionError) as error:
        raise ValueError(say("settings.damaged", name=NAME, reason=error)) from None


def _settings(table: dict[str, object]) -> Settings:
    if str(table.pop("version", VERSION)) != str(VERSION):
        raise ValueError(say("settings.version", version=VERSION))
    for key, value in table.items():
        if key not in Settings._fields:
            raise ValueError(unknown("key", key, ("version", *Settings._fields)))
        if type(value) not in (str, int):
            raise ValueError(say("settings.not_text", key=key))
    code, language = (str(table.get(key, "")).strip() for key in Settings._fields)
    return Settings(code, language and language_named(language))
