"""The command line. Each subcommand imports its own module, so that the others start quickly."""

import argparse
import sys
from pathlib import Path

from svmbook.commands import CommandError
from svmbook.commands.chapters import book_folder, chapters_in

MOST_VARIANTS = 2000


def run_refresh(arguments: argparse.Namespace) -> None:
    from svmbook.commands.refresh import refresh

    for path in arguments.notebooks or chapters_in(book_folder()):
        refresh(path)
        print(f"Refreshed {path}", flush=True)


def run_worksheet(arguments: argparse.Namespace) -> None:
    from svmbook.worksheet.kinds import KINDS
    from svmbook.worksheet.pages import write
    from svmbook.worksheet.variants import secret_seed

    count = arguments.variants
    if not 1 <= count <= MOST_VARIANTS:
        raise CommandError(f"--variants must be from 1 to {MOST_VARIANTS}, not {count}.")
    if arguments.chapters:
        refuse_unknown("--chapters", arguments.chapters, [kind.chapter for kind in KINDS.values()])
        kinds = [kind for kind in KINDS.values() if kind.chapter in arguments.chapters]
    else:
        refuse_unknown("--kinds", arguments.kinds, list(KINDS))
        kinds = [kind for kind in KINDS.values() if kind.name in arguments.kinds]
    seed = secret_seed() if arguments.seed is None else arguments.seed
    sheets, key, moodle = write(
        arguments.folder, kinds, count, seed, arguments.title, arguments.overwrite
    )
    print(
        f"Sheets: {sheets}\nKey:    {key}\nMoodle: {moodle}\n"
        "Print the pages from a browser. Only the sheets are for students."
    )


def refuse_unknown(option: str, given: list, known: list) -> None:
    for value in given:
        if value not in known:
            choices = ", ".join(map(str, dict.fromkeys(known)))
            raise CommandError(f"{option} takes any of {choices}, but not {value}.")


def run_homework(arguments: argparse.Namespace) -> None:
    from svmbook.homework.course import ASSIGNMENTS, write
    from svmbook.worksheet.variants import secret_seed

    write(arguments.folder, secret_seed() if arguments.seed is None else arguments.seed)
    print(
        f"Wrote an nbgrader course to {arguments.folder}. Its assignments are "
        f"{', '.join(ASSIGNMENTS)}.\nIt holds the solutions. For the students' copy, run this "
        "there, and hand out only what it puts in release:\n"
        f"nbgrader generate_assignment {next(iter(ASSIGNMENTS))}"
    )


def run_site(arguments: argparse.Namespace) -> None:
    from svmbook.site.build import build

    front_page = build(chapters_in(book_folder()), arguments.folder)
    print(
        f"Copy {front_page.parent} to any web server. To read it here, run this line, and open "
        "http://localhost:8000.\n"
        f'python -m http.server --bind 127.0.0.1 --directory "{front_page.parent}"'
    )


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="svmbook",
        usage="svmbook [JupyterLab options]\n       svmbook COMMAND ...",
        description="With no command, open the book in JupyterLab and pass it the options, "
        "such as --no-browser or --port=8890.",
    )
    commands = parser.add_subparsers(
        title="commands", prog="svmbook", metavar="COMMAND", required=True
    )

    def command(name: str, does: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.")

    refresh = command("refresh", "run the chapters and save their outputs")
    refresh.add_argument(
        "notebooks", nargs="*", type=Path, metavar="NOTEBOOK", help="default: every chapter"
    )
    refresh.set_defaults(run=run_refresh)

    worksheet = command("worksheet", "write problem sheets, their key and questions for Moodle")
    add = worksheet.add_argument
    add("folder", nargs="?", type=Path, default="worksheets", help="default: %(default)s")
    add(
        "-n", "--variants", type=int, default=1, metavar="N", help="sheets, up to 2,000; default: 1"
    )
    add("--seed", type=int, help="the same seed gives the same sheets; default: a secret one")
    add("--title", default="Support vector machines by hand", help="the heading of each page")
    add("--overwrite", action="store_true", help="replace the files of an earlier run")
    add = worksheet.add_mutually_exclusive_group().add_argument
    add("--chapters", nargs="+", type=int, metavar="N", help="any of 1, 3, 4 and 9")
    add(
        "--kinds",
        nargs="+",
        default=["hard", "soft"],
        metavar="KIND",
        help="any of distance, hard, soft, roles, interval and smo; default: hard soft",
    )
    worksheet.set_defaults(run=run_worksheet)

    homework = command("homework", "write an nbgrader course that marks itself")
    add = homework.add_argument
    add("folder", type=Path, metavar="DIR", help="where to write")
    add("--seed", type=int, help="the same seed gives the same course; default: a secret one")
    homework.set_defaults(run=run_homework)

    site = command("site", "build the book as web pages, with nothing to install")
    site.add_argument("folder", type=Path, metavar="DIR", help="where to write")
    site.set_defaults(run=run_site)
    return parser


def main(argv: list[str] | None = None) -> None:
    argv = sys.argv[1:] if argv is None else argv
    # Redirected output on Windows may lack the letters of a folder's name.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
            from svmbook.commands.launch import launch

            launch(argv)
        else:
            arguments = make_parser().parse_args(argv)
            arguments.run(arguments)
    except (CommandError, OSError) as error:
        sys.exit(f"svmbook: {error}")
    except KeyboardInterrupt:
        sys.exit("svmbook: interrupted.")
