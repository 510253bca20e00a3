import sys

if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # the current folder, where a student's numpy.py must not stand in for NumPy
    from grader.cli.main import command

    sys.exit(command())
