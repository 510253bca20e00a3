from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.cli.deciding import add_folder


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser, student=False)
    parser.add_argument("--format", choices=("csv", "xlsx", "json", "moodle", "canvas"), required=True)
    parser.add_argument("--to", metavar="PATH", type=Path, required=True, help="a file; for moodle, a folder")
    parser.add_argument("--assignment", metavar="NAME", help="for canvas: its column, if there are several")


def run(arguments: Namespace) -> int:
    from grader.course.gradebook import Gradebook
    from grader.feedback.terminal import plain_lines
    from grader.grading.export import export

    with Gradebook.open(arguments.folder) as book:
        print(plain_lines(export(book, arguments.format, arguments.to, assignment=arguments.assignment)))
    return 0
