# Answers written as a literal count even if the run never reaches them, or fails on one entry.

LITERAL_PARTS <- c("list", "c", "(", "-", "+", "*", "/", ":", "sqrt", "paste", "paste0", "T", "F", "pi")

# answers <- ..., answers$exam <- ... or answers[["cloze"]]$n <- ...
sets_answers <- function(code) {
  if (!is_assignment(code)) return(FALSE)
  target <- code[[2L]]
  by_name <- function(part) is_call_to(part, c("[[", "[")) && is.character(part[[length(part)]])
  while (is_call_to(target, "$") || by_name(target)) target <- target[[2L]]
  identical(target, quote(answers))
}

is_guard <- function(code) is_call_to(code, "if") && any(c("sys.nframe", "interactive") %in% all.names(code[[2L]]))

# The assignments to `answers` in a statement, also inside main(), its guard, and blocks that always run.
answer_assignments <- function(code) {
  if (!is.call(code) || !"answers" %in% all.names(code)) return(list())
  if (sets_answers(code)) return(list(code))
  if (defines_main(code)) return(answer_assignments(code[[3L]][[3L]]))
  if (is_guard(code)) return(answer_assignments(code[[3L]]))
  if (is_call_to(code, WRAPPERS)) return(answer_assignments(as.list(code)$expr %||% code[[2L]]))
  if (is_call_to(code, "{")) unlist(lapply(as.list(code)[-1L], answer_assignments))
}

# Steps that run nothing, for the answers in code that does not parse as a whole.
literal_steps <- function(lines) {
  lapply(grep("^\\s*answers\\b", lines), function(start) {
    list(unreached = parse_lines(lines[start:length(lines)], count = 1L))
  })
}

literals_of <- function(step) {
  code <- step$code %||% step$unreached
  if (is.expression(code) && length(code)) answer_assignments(code[[1L]])
}

# The value of code that needs nothing but constants. In a list, other entries are left out.
literal_value <- function(code) {
  if (is_call_to(code, "list")) {
    entries <- as.list(code)[-1L]
    return(lapply(entries[!vapply(entries, identical, NA, quote(expr = ))], literal_value))
  }
  if (all(all.names(code) %in% LITERAL_PARTS)) {
    tryCatch(suppressWarnings(eval(code, baseenv())), error = function(error) NULL)
  }
}

apply_literals <- function(answers, assignments) {
  scope <- list2env(list(answers = answers), parent = baseenv())
  for (assignment in assignments) {
    value <- literal_value(assignment[[3L]])
    if (!is.null(value)) try(eval(call("<-", assignment[[2L]], value), scope), silent = TRUE)
  }
  scope$answers
}

# A step is behind us. If it did not set its answers, they stay in force until the script sets others.
pass_literal <- function(index, succeeded) {
  assignments <- run$literals_ahead[[index]]
  if (!length(assignments)) return()
  run$literals_ahead[index] <- list(NULL)
  if (!succeeded || index %in% run$main_definitions) {
    run$latest["answers"] <- list(apply_literals(run$latest$answers, assignments))
  }
  report_answers()
}

report_answers <- function() {
  answers <- apply_literals(run$latest$answers, unlist(run$literals_ahead))
  if ("answers" %in% run$variables) send("value", "answers", if (!is.null(answers)) describe_answers(answers))
}
