feedback:
  percent: "{n}%"
  points: {one: "{n} point", other: "{n} points"}
  days: {one: "{n} day", other: "{n} days"}
  hours: {one: "{n} hour", other: "{n} hours"}
  minutes: {one: "{n} minute", other: "{n} minutes"}

  report: Your report
  score: "Score: {score} of {max}"
  so_far: so far
  tasks: Tasks
  task: task {n}
  first_fix: First thing to fix
  go_to: Go to task {n}
  nothing_to_fix: Nothing to fix. Well done!
  notes: About your submission
  began_at: This goes back to
  expected: Expected
  chosen: Your choice
  right_option: Right answer
  figure: Your figure {n}
  other_figures: Other figures that you drew
  output: What your code printed
  outcome:
    correct: Correct
    carried: Follows correctly
    partial: Partial credit
    incorrect: Not right yet
    invalid: Unreadable
    missing: Missing
    pending: Not marked yet
  standing:
    title:
      graded: Handed in late
      review: Not final yet
      missing: Nothing handed in
    missing: We have no submission from you, so there is no score. If you did hand something in, please tell your instructor.
    held: Someone will look at your submission before this score counts. The notes say why.
    pending:
      one: One task is still to be marked, and can add up to {points}.
      other: "{n} tasks are still to be marked, and can add up to {points}."
    late: Your work arrived {time} after the deadline.
    penalty: It earned {raw}; the late penalty is {penalty}.
  override:
    title: Marked by a person
    automatic: The automatic check, described below, gave {points}.
    stale: This mark was given for an earlier version of your submission.
  maps:
    show: Show the values
    yours: Yours
    expected: Expected
    differs: Where they differ
    difference: Where they differ
    units: in units of
    input: "Called on:"
    subtraction: yours − expected
  window:
    matrix: Shown are rows {rows} and columns {columns} of the {size} matrix.
    vector: Shown are entries {columns} of {size}.
  identities:
    title: Do your results fit together?
    about: These equations were tried on your own values. They carry no points.
    holds: holds
    fails: does not hold
    gap: largest gap {gap}
  reveal:
    verdicts: This report gives verdicts only, with no hints or expected values.
    hints: This report gives hints, but no expected values or answers.

  sheet:
    title: Worksheet
    or: or
    give:
      value: "Variable:"
      function: "Function:"
      figure: "Your code should draw:"
      choice: "Choose one option. Entry in `answers`:"
      choices: "Choose all options that apply. Entry in `answers`:"
      cloze: "Fill in each blank under its name. Entry in `answers`:"
      text: "Answer in your own words. Entry in `answers`:"
    discussion: For discussion
    no_points: no points
    handing_in: How to hand in
    file: >-
      Complete one of the starter files and hand it in: a script (`.py`, `.R`) or a notebook (`.ipynb`, `.Rmd`, `.qmd`).
      It is run from top to bottom, so keep each result under the name that its task gives.
      If there is a data file, read it by its name and compute your results from it.
    answers: >-
      Answer the questions in one variable, `answers`, in the same file. Replace each `"..."` with an option's letter,
      a number or a text. Where a blank takes several names, give a list.
    check: "To check your work before you hand it in, run this in the folder of this sheet:"
    your_file: YOUR_FILE

  class:
    title: Class overview
    students: {one: "{n} student", other: "{n} students"}
    more: and {n} more
    median: median, of {max}
    mean: mean
    status: {graded: graded, review: in review, missing: missing}
    suspects:
      title: Suspect keys
      about: Nearly everyone failed these. Check the answer key and the wording before you release the grades.
      right: "{n} of {of} right."
      left_out: "{n} left it out."
      same_answer: "{n} answered"
      same_result: "{n} got the same wrong result."
    mistakes:
      title: Commonest mistakes
      about: What to go over in class. Each student counts once for a mistake.
      none: No known mistake was found.
      examples: "Examples:"
      rarer: Rarer mistakes ({n})
    tasks:
      difficulty: Difficulty (points earned)
      discrimination: Discrimination
      about: >-
        The fewer points earned, the harder the task. Discrimination is the correlation with the rest
        of the sheet. Near or below zero, strong students do no better on the task than weak ones.
    distribution:
      title: Score distribution
      about: Students by percent of the maximum, before late penalties (n = {n}). Missing and held submissions are left out.
      pending: Tasks that are not marked yet count as zero.
    questions:
      chosen: Chosen by
      wrong: Commonest wrong answer
    waiting:
      title: In review or missing
      about: "`grader review` lists and settles what waits for a person. Only graded results go to an LMS."
      pending: "Waits for a mark:"
      other: Other reasons, given in their reports.
      missing: Nothing handed in.
    leads:
      title: Leads
      about: Worth a look by a person. A lead proves nothing and never changes a score.
      further: Further leads ({n})
      code: Near-identical code ({share} shared, starter code aside)
      result: The same unusual wrong result
      data: The first student's answers fit a classmate's data
    table:
      title: Students
      search: Find a name or id
      filter: Filter by status or mistake
      everyone: Everyone
      student: Id
      name: Name
      status: Status
      score: Score
      penalty: Penalty
      show_all: Show all rows
