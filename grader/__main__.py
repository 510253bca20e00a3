import sys

from grader.cli.main import command

if __name__ == "__main__":
    sys.exit(command())
