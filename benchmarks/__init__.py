"""Times the grader against its peers: `python -m benchmarks --help`."""
