"""The host's command line. Each command imports only what it needs, so that starting stays quick."""

import argparse
import io
import sys
from importlib.metadata import version
from pathlib import Path


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="hooks-and-pacts",
        description="With no command, runs the bot. Settings come from the environment or a .env file.",
    )
    top.add_argument("--version", action="store_true", help="show the version")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    practice = commands.add_parser(
        "practice", help="play at a simulated table in your browser; needs no token"
    )
    practice.add_argument(
        "game", nargs="?", default="in-love-and-war", help="in-love-and-war, sealed-pacts, or a game file"
    )
    practice.add_argument("--port", type=int, help="a fixed port on this computer")
    practice.add_argument("--no-browser", action="store_true", help="only print the address")
    check = commands.add_parser("check", help="check a game file or a homebrew file")
    check.add_argument("file", type=Path, metavar="FILE")
    check.add_argument("--game", help="the game, or game file, that homebrew is for, if it doesn't say")
    commands.add_parser("doctor", help="check settings, token, database and permissions")
    backup = commands.add_parser("backup", help="write a consistent copy of the database, even during play")
    backup.add_argument("file", type=Path, metavar="FILE")
    backup.add_argument("--force", action="store_true", help="replace FILE if it exists")
    commands.add_parser("restore", help="put a backup back").add_argument("file", type=Path, metavar="FILE")
    commands.add_parser("copy", help="copy everything into another, empty database").add_argument(
        "url", metavar="URL"
    )
    forget = commands.add_parser("forget", help="erase what is stored about a person or a server")
    whom = forget.add_mutually_exclusive_group(required=True)
    whom.add_argument("--person", type=_discord_id, metavar="ID", help="on every server")
    whom.add_argument("--server", type=_discord_id, metavar="ID", help="with all its campaigns")
    prune = commands.add_parser("prune", help="erase the servers that removed the bot DAYS ago or more")
    prune.add_argument("days", type=_days, metavar="DAYS")
    for erasing in (forget, prune):
        erasing.add_argument("--yes", action="store_true", help="list, but don't ask")
    return top


def _discord_id(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**63):
        raise argparse.ArgumentTypeError("give the number that Discord's Copy ID gives, in Developer Mode")
    return int(text)


def _days(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("give a whole number of days, such as 30")
    return int(text)


def _dispatch(arguments: argparse.Namespace) -> int:
    if arguments.command == "practice":
        from bot.host.practice.serve import practice

        return practice(arguments.game, port=arguments.port, browser=not arguments.no_browser)
    if arguments.command == "check":
        from bot.host.authoring import check

        return check(arguments.file, arguments.game)
    if arguments.command == "doctor":
        from bot.host.doctor.examine import doctor

        return doctor()
    if arguments.command is None:
        from bot.host.run import run

        return run()
    if arguments.command in ("forget", "prune"):
        from bot.host import erasing

        if arguments.command == "prune":
            return erasing.prune(arguments.days, asked=not arguments.yes)
        if arguments.person:
            return erasing.forget_person(arguments.person, asked=not arguments.yes)
        return erasing.forget_server(arguments.server, asked=not arguments.yes)

    from bot.host import maintenance

    if arguments.command == "backup":
        return maintenance.backup(arguments.file, force=arguments.force)
    return (
        maintenance.restore(arguments.file)
        if arguments.command == "restore"
        else maintenance.copy(arguments.url)
    )


def main(argv: list[str] | None = None) -> int:
    arguments = parser().parse_args(argv)
    if arguments.version:
        print(version("hooks-and-pacts"))
        return 0
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A service's log needs each line at once, and a Windows pipe can't show every character.
        sys.stdout.reconfigure(line_buffering=True, errors="replace")

    from bot.settings import BadSetting
    from bot.store.db.errors import StoreError

    try:
        return _dispatch(arguments)
    except (BadSetting, StoreError) as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, BadSetting) else 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
