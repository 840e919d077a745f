"""The `bigfoot` command."""

import argparse
import ctypes
import locale
import os
import sys
from collections.abc import Collection, Sequence
from importlib.metadata import version
from pathlib import Path

from bigfoot import files
from bigfoot.classroom.commands import add_commands
from bigfoot.course.notebooks import fresh_copy, originals
from bigfoot.locale import ENGLISH, VARIABLE, language, languages, match_language, say, speaking
from bigfoot.site import commands as site

WORKING_FOLDER = "bigfoot-notebooks"


def main(argv: Sequence[str] | None = None) -> int:
    # The language comes first, since the help is written in it.
    first = argparse.ArgumentParser(prog="bigfoot", add_help=False, allow_abbrev=False)
    first.add_argument("--lang", default=system_language())
    chosen, words = first.parse_known_args(argv)
    try:
        with speaking(chosen.lang):
            return _run(words)
    except ValueError as error:  # no such language
        print(f"bigfoot: {error}", file=sys.stderr)
        return 2


def _run(words: list[str]) -> int:
    parser = _parser()
    try:
        if words[:1] == ["lab"] and not {"-h", "--help"} & set(words):
            lab(words[1:])
            return 0
        args = parser.parse_args(words)
        if "run" not in args:
            parser.print_help()
            return 0
        return int(args.run(args) or 0)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ValueError as error:
        problem = str(error)
    print(f"bigfoot: {problem}", file=sys.stderr)
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bigfoot", description=say("cli.about"))
    parser.add_argument("--version", action="version", version=version("bigfoot-lab"))
    commands = parser.add_subparsers()
    about, options = say("cli.lab"), say("cli.lab_options")
    command = commands.add_parser("lab", help=about, description=about, epilog=options)
    command.add_argument("FOLDER", nargs="?", help=say("cli.folder", default=WORKING_FOLDER))
    add_commands(commands)
    site.add_commands(commands)
    for command in commands.choices.values():
        command.add_argument("--lang", choices=languages(), help=say("cli.lang"))
    return parser


def system_language() -> str:
    names = [os.environ.get(n, "") for n in (VARIABLE, "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")]
    if sys.platform == "win32":
        number = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        names.append(locale.windows_locale.get(number, ""))
    return match_language(next(filter(None, names), "").partition(":")[0]) or ENGLISH


def lab(words: list[str]) -> None:
    """Copy the notebooks to a working folder and open JupyterLab there."""
    from jupyterlab.labapp import LabApp  # slow to load

    folder, options = folder_and_options(words, LabApp.flags)
    first = copy_notebooks(folder)
    print(say("cli.working", folder=folder), flush=True)
    os.environ[VARIABLE] = language()  # for the kernels
    os.chdir(folder)
    ours = [f"--LabApp.default_url=/lab/tree/{first.relative_to(folder).as_posix()}"]
    ours.append(f"--ServerApp.root_dir={folder}")
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        ours.append("--allow-root")
    LabApp.launch_instance([*ours, *options])  # type: ignore[no-untyped-call]


def folder_and_options(words: list[str], flags: Collection[str]) -> tuple[Path, list[str]]:
    """Tell the folder from JupyterLab's options, where "--port 8890" is one option."""
    for place, (previous, word) in enumerate(zip(["", *words], words, strict=False)):
        is_value = previous[:1] == "-" and "=" not in previous and previous.lstrip("-") not in flags
        if not (word.startswith("-") or is_value):
            return Path(word).expanduser().resolve(), words[:place] + words[place + 1 :]
    return Path(WORKING_FOLDER).resolve(), words


def copy_notebooks(folder: Path) -> Path:
    """Add the notebooks that a folder lacks, and return the one to open."""
    handed_out = sorted(folder.glob("*.ipynb")) if (folder / "bigfoot.toml").exists() else []
    if handed_out:  # the teacher has chosen which lessons belong here
        return handed_out[0]
    folder = folder if language() == ENGLISH else folder / language()
    for original in originals():
        if not (folder / original.name).exists():
            files.write(folder / original.name, fresh_copy(original))
    return folder / originals()[0].name
