from argparse import ArgumentParser, Namespace
from pathlib import Path

from grader.cli.deciding import add_folder


def add_arguments(parser: ArgumentParser) -> None:
    add_folder(parser, student=False)
    parser.add_argument("--format", choices=("csv", "xlsx", "json", "moodle", "canvas"), required=True)
    parser.add_argument("--to", metavar="PATH", type=Path, required=True, help="a file; for moodle, a folder")


def run(arguments: Namespace) -> int:
    from grader.course.gradebook import Gradebook
    from grader.feedback.terminal import plain_lines
    from grader.grading.export import export

    with Gradebook.open(arguments.folder) as book:
        print(plain_lines(export(book, arguments.format, arguments.to)))
    return 0
