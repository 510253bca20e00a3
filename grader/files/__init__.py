"""Files as people save them, and the files that ship with the grader."""
