"""The teacher's commands: handout, grade, print and rules."""

from argparse import ArgumentParser, Namespace, _SubParsersAction
from pathlib import Path

from bigfoot import files
from bigfoot.classroom.deck import deck_page
from bigfoot.classroom.house import judge, write_example
from bigfoot.locale import say
from bigfoot.rules import rules_named


def add_commands(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    paper = subparsers.add_parser("print", help=say("command.print.about"))
    paper.add_argument("what", choices=["cards"])
    paper.add_argument("--rules", default="classic")
    paper.set_defaults(run=_print)
    rules = subparsers.add_parser("rules", help=say("command.rules.about"))
    rules.add_argument("rules")
    rules.add_argument("--example", action="store_true")
    rules.set_defaults(run=_rules)


def _print(args: Namespace) -> None:
    print(files.write_new(Path("cards.html"), deck_page(rules_named(args.rules))))


def _rules(args: Namespace) -> None:
    print(write_example(args.rules) if args.example else "\n".join(judge(args.rules).sentences()))
