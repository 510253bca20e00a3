decimal_mark: "."
marking:
  and: and
  or: or
  right: Right, on the given data and on a second data set.
  right_on_given: Right.
  follows: Right, given your {sources}. The earlier slip is not counted again.
  repeats: This has the same slip as your {sources}, and is otherwise right. The slip is not counted again.
  lucky_on_given: On the given data this happens to come out right, but not on other data.
  pasted: >-
    This is right only on the given data. On a second data set your code gave the very same numbers, so they
    were typed in, not computed.
  given_only: This is right only on the given data. On a second data set of the same shape it is not.
  made_up: This is not the right result, and it does not come from the data, so nothing can be built on it.
  built_on_void: This is built on your {sources}, which cannot be used. Put that right first.
  ungrounded: This result is the same for any data, so it counts only once your {sources} is worked out.
  unfinished_on_hidden: >-
    Right on the given data, but on a second data set your code reached a limit before it got here. A person
    will look at it.
  needs_solver: >-
    This differs from the expected result, perhaps only because of your {sources}. Whether it follows from
    your own values is checked when you hand in.
  form_only: This has the right form. The value is checked when you hand in.
  not_run: Not marked yet, because the submission could not be run.
  on_case: "For the input {case}:"
  shape: This is {got}, but {expected} is asked for.
  start_with: Look at {sources} first.
  factor: Every entry is {factor} times what it should be.
  shape_of:
    number: a single number
    vector: a vector of length {length}
    matrix: an array of size {size}
  bare:
    correct: Right.
    incorrect: Not right.
    invalid: This cannot be read as an answer.
  differs:
    number: This is not the right value.
    vector: "Entries that differ: {count} of {total}. The first is at position {row}."
    matrix: "Entries that differ: {count} of {total}. The first is in row {row}, column {column}."
    many: "Entries that differ: {count} of {total}."
    values: You have {yours} where {expected} is expected.
    own: That is after allowing for your {sources}.
  invalid:
    object: This is an object of type {subject}, not numbers.
    too_large: This is too large to be the result that is asked for.
    text: This is the text {subject}, not numbers.
    mixed: This is a collection of unlike things, not a number, a vector or a matrix.
    empty: This is empty.
    nan: This holds NaN or NA. Look for a division of 0 by 0, the root of a negative number or a missing value.
    infinite: This holds infinite or absurdly large values. Look for a division by 0.
    complex: This holds complex numbers. A symmetric matrix has real eigenvalues, so check what you decomposed.
    call_failed: Your function stopped with an error.
    no_return: Your function returned nothing.
  missing:
    plain: No variable {name} with a value was found.
    stopped: The run ended before {name} had a value.
    errors: No variable {name} with a value was found. An error in your code may be why.
    near: No variable {name} with a value was found. Is it your {guess}? Then rename it.
    inside: "{name} is set only inside the function {function}. Return it and assign it at the top level."
    function: No function {name} was found.
    no_return: Your function {name} returns nothing yet.
  slip_title:
    transposed: Rows and columns swapped
    rounded-too-far: Rounded too far
    reversed-order: Reversed order
    other-order: Wrong order
    constant-factor: Off by a constant factor
    opposite-sign: Opposite sign
    few-wrong-entries: A few wrong entries
    given-data-only: Right only on the given data
    ignores-data: Not computed from the data
  slip_message:
    transposed: Rows and columns are swapped.
    rounded-too-far: The values are rounded too far.
    reversed-order: The right values are there, in reverse order.
    other-order: The right values are there, in another order.
    constant-factor: Every entry is off by the same factor.
    opposite-sign: The sign is the wrong way round.
    few-wrong-entries: Nearly all entries are right, but not all.
  slip_advice:
    transposed: A matrix product works on rows and columns differently. Check which the task asks for, and transpose.
    rounded-too-far: Rounding errors grow in later steps. Keep full precision, and round only what you print.
    reversed-order: Later steps pair entries by position. Check the order that the task asks for.
    other-order: Later steps pair entries by position. Check the order that the task asks for.
    constant-factor: The pattern is right, so look for a divisor or a unit that is missing or not the one meant.
    opposite-sign: Check the order of the terms in each difference.
    few-wrong-entries: Look at the marked entries. A loop that ends too early or a later assignment often does this.
    given-data-only: Compute the result from the data file, with no numbers, signs or orders copied from the output.
    ignores-data: Compute the result from the data file.
  question:
    missing: No answer was found under {id} in `answers`.
    later: Your answer has the right form. Whether it is right is checked when you hand in.
    by_person: A person will read and mark your answer.
  choice:
    right: Right.
    wrong: You chose an option that is not right.
    incomplete: What you chose is right, but there is more.
    unknown: "{given} is not one of the options. Use {keys}."
    only_one: Choose exactly one option.
  cloze:
    all: Every blank is right.
    some: "Blanks that are right: {right} of {total}."
    form: Some blanks are empty or cannot be read. Whether the others are right is checked when you hand in.
    not_named: Under {id}, give each answer with the name of its blank.
    stray: There is no blank named {names}.
    number: A number is asked for.
    names: "{count} names are asked for."
    twice: This answer already stands in another blank.
  figure:
    none: No figure was drawn.
    all: Every panel shows the right data.
    some: "Panels that show the right data: {right} of {total}."
    by_person: The data in one of your figures cannot be read automatically, so a person will look at it.
    later: This figure is checked when you hand in.
    void: This counts only once your {sources} is worked out from the data.
    lacks:
      heatmap: No heatmap shows these values.
      points: No scatter plot shows these points.
      arrows: No arrows or lines have these directions and relative lengths.
      outline: No line joins these corners.
  place:
    cell: cell {number}
    line: line {number}
  problem:
    exception: This statement failed. The statements after it were still run.
    call: Your function failed when it was called ({call}).
    missing_package: The package {subject} is not installed where this was checked.
    missing_package_held: >-
      The package {subject} is not installed where this was checked, so results may be missing. The score does
      not count until it is installed and this is checked again.
    syntax: This is not valid code, so it could not be run. What was computed before it counts.
    keyword: "{subject} is a keyword in Python and cannot name a variable. Choose another name."
    keyword_task: "{subject} is a keyword in Python and cannot name a variable. Use {names}."
    unreadable: The file cannot be read. Save it again and hand it in once more.
    exit: Your code ended the run here. What was computed before counts.
    crash: The run crashed here. What was computed before counts.
    time: The run was stopped after {seconds} s. Look for a loop that never ends. What was computed before counts.
    memory: The run needed more than {memory_mb} MB of memory. What was computed before counts.
    processes: The run started more than {processes} processes or threads. What was computed before counts.
    disk: The run wrote more than {disk_mb} MB. What was computed before counts.
    result_size: Your results and figures are larger than {result_mb} MB, so not all of them could be read.
    output_cut: Only the first {kb} kB of your printed output were kept. This costs no marks.
    answers_form:
      python: '`answers` must be a dict, such as `answers = {{"task": "…"}}`.'
      r: '`answers` must be a named list, such as `answers <- list(task = "…")`.'
    checked_later: >-
      This check uses only the data that you were given. When you hand in, your code also runs on other data,
      and your answers to the questions are marked.
    nothing_to_run: No file that can be run was found. A person will look at what you handed in.
    language-missing: This programming language is not installed where this was checked, so it is not marked yet.
    grader-fault: The grader failed on this submission. That is not your fault, and a person will look at it.
    other_data: >-
      This file was started from a handout with other data than it was marked on. A person will look at it.
