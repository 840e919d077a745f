"""The command `bigfoot site`."""

import sys
from argparse import ArgumentParser, Namespace, _SubParsersAction
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bigfoot.classroom.commands import chosen_lessons, lesson_options
from bigfoot.classroom.jobs import checked_code
from bigfoot.locale import say

if TYPE_CHECKING:
    from bigfoot.site.serve import Server

PORT = 8000


def add_commands(subparsers: "_SubParsersAction[ArgumentParser]") -> None:
    about = say("site.command.about")
    parser = subparsers.add_parser("site", help=about, description=about)
    parser.set_defaults(run=_run)
    parser.add_argument("folder", metavar="FOLDER", type=Path, help=say("site.command.folder"))
    lesson_options(parser)
    parser.add_argument("--serve", action="store_true", help=say("site.command.serve"))
    address_options(parser)


def address_options(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=PORT, help=say("site.command.port", port=PORT))
    parser.add_argument("--host", metavar="ADDRESS", help=say("site.command.host"))


def _run(args: Namespace) -> None:
    with needing_the_extra():
        _build(args)
        if args.serve:
            _serve(args)


@contextmanager
def needing_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ValueError(say("site.build.needs_extra", library=error.name)) from None


def _build(args: Namespace) -> None:
    from bigfoot.site import build  # needs the extra

    lessons = chosen_lessons(args) if args.lessons or args.quiz else []
    class_code = checked_code(args.class_code)
    build.earlier_files(args.folder)  # refuse before the slow part
    print(say("site.build.building"), flush=True)
    site = build.make_site(lessons, class_code)
    build.write_site(site.files, args.folder)
    if not site.compiled:
        print(say("site.build.no_node"))
    print(say("site.build.done", path=args.folder), flush=True)
    if not args.serve:
        print(say("site.build.next"))


def _serve(args: Namespace) -> None:
    from bigfoot.site.serve import Server

    server = listening(args, partial(Server, args.folder))
    share(server, server.links(), say("site.serve.link", link=server.links()[0]))


def listening(args: Namespace, make: "Callable[[str, int], Server]") -> "Server":
    from bigfoot.site.serve import EVERYWHERE

    try:
        if not 0 <= args.port < 2**16:
            raise OverflowError(f"0–{2**16 - 1}")
        return make(args.host or EVERYWHERE, args.port)
    except (OSError, OverflowError) as error:
        raise ValueError(say("site.serve.no_port", port=args.port, reason=error)) from None


def share(server: "Server", links: list[str], words: str) -> None:
    """Show the first link's QR code and these words, and serve until Ctrl+C."""
    import segno

    with server, suppress(KeyboardInterrupt):
        # Half-height blocks make a smaller code, but not every terminal has them.
        segno.make_qr(links[0]).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
        print(words)
        if links[1:]:
            print(say("site.serve.others", links="  ".join(links[1:])))
        print(say("site.serve.stop"), flush=True)
        server.serve_forever()
