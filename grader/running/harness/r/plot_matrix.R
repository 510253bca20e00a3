# plot() of a matrix, with the arguments of the package plot.matrix: row 1 on top, and a colour key.

plot_matrix <- function(x, y = NULL, breaks = NULL, col = grDevices::heat.colors, digits = NA,
                        fmt.cell = NULL, key = list(), axis.col = list(), axis.row = list(),
                        main = deparse1(substitute(x)), xlab = "Column", ylab = "Row",
                        xlim = NULL, ylim = NULL, ...) {
  # Errors in the student's own arguments surface here. Past this line, no matter of style costs the figure.
  list(main, x, breaks, col, digits, fmt.cell, key, axis.col, axis.row, xlab, ylab, xlim, ylim, ...)
  x <- unclass(x)
  cells <- if (is_numbers(x)) Re(x + 0) else array(as.double(factor(x)), dim(x))
  unrecorded({
    graphics::plot.new()
    graphics::plot.window(xlim %||% c(0.5, ncol(x) + 0.5), ylim %||% c(0.5, nrow(x) + 0.5), xaxs = "i", yaxs = "i")
    if (wants_pictures()) suppressWarnings(try(silent = TRUE, {
      scale <- colour_scale(cells, breaks, col)
      colours <- array(scale$colours[.bincode(cells, scale$breaks, include.lowest = TRUE)], dim(x))
      graphics::rasterImage(colours, 0.5, 0.5, ncol(x) + 0.5, nrow(x) + 0.5, interpolate = FALSE)
      graphics::box()
      if (!is.null(axis.col)) label_cells(1L, colnames(x), ncol(x))
      if (!is.null(axis.row)) label_cells(2L, rownames(x), nrow(x))
      if (!is.null(key)) draw_key(scale, dim(x))
      graphics::title(main = main, xlab = xlab, ylab = ylab)
      format <- fmt.cell %||% if (!is.na(digits)) sprintf("%%.%df", abs(digits))
      if (!is.null(format)) write_cells(cells, format)
    }))
  })
  mark_heatmap(cells, turned = FALSE, edges = if (length(c(xlim, ylim))) list(nrow(x):0 + 0.5, 0:ncol(x) + 0.5))
  invisible()
}

colour_scale <- function(cells, breaks, col) {
  finite <- cells[is.finite(cells)]
  count <- if (length(breaks) > 2L) length(breaks) - 1L else if (is.function(col)) 10L else length(col)
  if (!is.numeric(breaks) || length(breaks) <= 2L) {
    limits <- range(if (is.numeric(breaks) && length(breaks) == 2L) breaks else pretty(finite))
    breaks <- seq(limits[[1L]], limits[[2L]] + (diff(limits) == 0), length.out = count + 1L)
  }
  colours <- if (is.function(col)) col(count) else if (length(col) == count) col else {
    grDevices::colorRampPalette(col)(count)
  }
  list(breaks = sort(breaks), colours = colours)
}

label_cells <- function(side, labels, count) {
  at <- if (count <= 50L) seq_len(count) else pretty(c(1L, count))
  places <- if (side == 2L) count + 1L - at else at
  graphics::axis(side, places, labels[match(at, seq_len(count))] %||% at, tick = FALSE)
}

write_cells <- function(cells, format) {
  if (length(cells) > 1000L) return()
  labels <- sprintf(format, cells)
  size <- min(1, 0.9 / max(graphics::strwidth(labels)))
  graphics::text(col(cells), nrow(cells) + 1L - row(cells), labels, cex = size)
}

draw_key <- function(scale, shape) {
  left <- shape[[2L]] + 0.5 + graphics::xinch(0.03)
  right <- left + graphics::xinch(0.08)
  colours <- matrix(rev(scale$colours))
  graphics::rasterImage(colours, left, 0.5, right, shape[[1L]] + 0.5, interpolate = FALSE, xpd = NA)
  ends <- signif(range(scale$breaks), 2L)
  graphics::text(right, c(0.5, shape[[1L]] + 0.5), ends, pos = 4L, offset = 0.1, cex = 0.8, xpd = NA)
}
