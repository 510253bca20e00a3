# Reading R's list of drawing operations. Where it lacks the meaning, marks of our own are put into it.

mark_drawing_functions <- function() {
  rewrite_function("graphics", "image.default", {
    .cells <- if (!missing(z)) z else if (!missing(x) && is.list(x)) x$z else if (!missing(x)) x
    # Both save time: the default colours are slow to look up, and many cells are slow to draw one by one.
    if (missing(col)) col <- COLOURS
    options(preferRaster = length(.cells) > 2000L)
    .limited <- !missing(xlim) || !missing(ylim)
    UNRECORDED(BODY)
    MARK(.cells, turned = TRUE, edges = if (.limited) list(x, y))
  }, UNRECORDED = unrecorded, MARK = mark_heatmap, COLOURS = grDevices::hcl.colors(12L, "YlOrRd", rev = TRUE))
  rewrite_function("stats", "heatmap", {
    .cells <- x
    .result <- UNRECORDED(BODY)
    MARK(.cells, turned = TRUE)
    invisible(.result)
  }, UNRECORDED = unrecorded, MARK = mark_heatmap)
  for (name in c("legend", "grid")) {
    rewrite_function("graphics", name, UNRECORDED(BODY), UNRECORDED = unrecorded)
  }
  # These draw with polygons, rectangles and lines that are not the data.
  for (name in c("barplot.default", "plot.histogram", "bxp", "pie", "mosaicplot.default", "stars")) {
    rewrite_function("graphics", name, UNREAD(BODY), UNREAD = function(code) {
      result <- withVisible(unrecorded(code))
      mark("unread")
      if (result$visible) result$value else invisible(result$value)
    })
  }
  setHook("plot.new", function() if (run$unrecorded > 0L) mark("skip"))
}

mark <- function(...) {
  if (!is.null(open_page())) grDevices::recordGraphics(NULL, list(grader_mark = list(...)), baseenv())
  invisible()
}

# `edges` are those of the rows and of the columns, where the axes' limits may leave some out.
mark_heatmap <- function(cells, turned, edges = NULL) {
  if (run$unrecorded == 0L && is_capturing()) {
    mark("heatmap", as.double(unclass(cells)), as.integer(dim(cells)), turned, lapply(edges, as.double))
  }
  invisible()
}

# What this code draws is shown, but is not data.
unrecorded <- function(code) {
  run$unrecorded <- run$unrecorded + 1L
  mark("skip")
  on.exit({
    run$unrecorded <- run$unrecorded - 1L
    if (run$unrecorded == 0L) try(mark("resume"), silent = TRUE)  # or its error would hide the student's
  })
  code
}

WITHOUT_DATA <- c(
  "C_par", "C_layout", "C_axis", "C_box", "C_title", "C_mtext", "C_clip", "C_erase",
  "C_strWidth", "C_strHeight", "palette", "palette2"
)

read_operations <- function(entries, page) {
  operations <- lapply(entries, function(entry) {
    arguments <- as.list(entry[[2L]])
    if (inherits(arguments[[1L]], "NativeSymbolInfo")) {
      return(read_operation(arguments[[1L]]$name, arguments[-1L], page$skipping))
    }
    marked <- if (length(arguments) > 1L && is.list(arguments[[2L]])) arguments[[2L]]$grader_mark
    if (is.null(marked)) return(if (!page$skipping) list("unread"))
    if (!marked[[1L]] %in% c("skip", "resume")) return(marked)
    page$skipping <- marked[[1L]] == "skip"
    NULL
  })
  operations[!vapply(operations, is.null, NA)]
}

read_operation <- function(routine, arguments, skipping) {
  numbers <- function(values) suppressWarnings(lapply(lapply(unname(values), unclass), as.double))
  if (routine == "C_plot_new") return(list("panel"))
  if (routine == "C_plot_window") return(c("window", numbers(arguments[1:2])))
  if (skipping || routine %in% WITHOUT_DATA) return(NULL)
  switch(routine,
    C_plotXY = c("curve", numbers(arguments[[1L]][c("x", "y")]), as.character(arguments[[2L]])),
    C_polygon = c("polygon", numbers(arguments[1:2])),
    C_segments = c("segments", numbers(arguments[1:4])),
    C_arrows = c("segments", numbers(arguments[if (isTRUE(arguments$code == 1)) c(3:4, 1:2) else 1:4])),
    C_rect = c("rectangles", numbers(arguments[1:4])),
    C_abline = c("straight", numbers(arguments[1:4])),
    C_text = list("text", length(arguments[[1L]]$x)),
    list("unread")
  )
}
