# What scripts call on a laptop or in RStudio does no harm here.

imitate_a_desktop <- function() {
  for (name in c("install.packages", "update.packages", "View", "browseURL", "fix", "file.edit")) {
    replace_function("utils", name, do_nothing)
  }
  for (name in c("quit", "q")) replace_function("base", name, leave)
  replace_function("base", "file.choose", choose_data)
  replace_function("base", "commandArgs", function(trailingOnly = FALSE) {
    if (trailingOnly) character() else c("R", "--no-echo", "--no-restore", paste0("--file=", run$file))
  })
  offer_functions(list(
    choose.files = choose_data,
    choose.dir = function(...) run$home,
    windowsFonts = do_nothing,
    windowsFont = do_nothing,
    memory.limit = do_nothing,
    browser = do_nothing,
    help = do_nothing,
    `?` = do_nothing,
    # R's main guard is `if (sys.nframe() == 0)`.
    sys.nframe = function() {
      if (identical(parent.frame(), globalenv()) && !isTRUE(run$sourcing)) 0L else max(sys.parent(), 1L)
    },
    # Assertions are about the given data.
    stopifnot = function(...) {
      if (run$hidden) return(invisible())
      call <- sys.call()
      call[[1L]] <- quote(base::stopifnot)
      eval(call, parent.frame())
    }
  ))
}

choose_data <- function(...) {
  if (length(run$data)) run$data[[1L]] else stop("file choice cancelled", call. = FALSE)
}

leave <- function(save = "default", status = 0L, runLast = TRUE) {
  if (!run$at_last_step || !isTRUE(status == 0L)) report_problem("exit", "quit()")
  end_run()
}
