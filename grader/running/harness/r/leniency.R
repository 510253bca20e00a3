# For a lenient run: inside functions and blocks too, a statement that fails does not stop the next.

SHORT_TRY <- 5L  # statements; such a try() is there to catch, while a longer one wraps the work

# Not inside `while` or `repeat`, which might never end.
guard_inside <- function(code) {
  if (!is_call_to(code, c("{", "function", "for", "<-", "=", "<<-", TRANSPARENT))) return(code)
  if (is_call_to(code, c("try", "tryCatch")) && length(code) > 1L && length(code[[2L]]) <= SHORT_TRY + 1L) return(code)
  for (index in seq_along(code)[-1L]) {
    if (!is.call(code[[index]])) next
    inner <- guard_inside(code[[index]])
    code[[index]] <- if (is_call_to(code, "{")) guarded(inner) else inner
  }
  code
}

# What it fails to set becomes NULL, so that the function can still return it beside its results.
guarded <- function(statement) {
  if (defines_main(statement)) return(statement)
  if (!is_assignment(statement) || !is.name(statement[[2L]])) {
    return(bquote(base::tryCatch(.(statement), error = function(error) NULL)))
  }
  so_far <- bquote(base::get0(.(as.character(statement[[2L]])), parent.env(environment()), inherits = FALSE))
  statement[[3L]] <- bquote(base::tryCatch(.(statement[[3L]]), error = function(error) .(so_far)))
  statement
}
