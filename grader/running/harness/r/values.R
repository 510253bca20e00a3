# R's values as plain numbers, texts and lists.

# In one value; the limit on the size of results usually comes first.
MOST_NUMBERS <- 3e7
MOST_ENTRIES <- 2e5  # of lists and texts
MOST_LABELS <- 1000L
DEEPEST <- 12L

describe <- function(value) {
  run$entries_left <- MOST_ENTRIES
  run$numbers_left <- MOST_NUMBERS
  tryCatch(describe_part(value, 0L), error = function(error) opaque(value))
}

# In `answers` and in a cloze, c(n = 259) names its entries. Deeper, names are what which.max() left behind.
describe_answers <- function(answers) {
  as_entries <- function(value) {
    if (is.data.frame(value) || (is.atomic(value) && !is.null(names(value)))) as.list(value) else value
  }
  answers <- as_entries(answers)
  if (identical(answers, list())) return(list("dict", character(), list()))
  describe(if (identical(class(answers), "list")) lapply(answers, as_entries) else answers)
}

describe_part <- function(value, depth) {
  if (isS4(value) && inherits(value, "Matrix")) value <- as.matrix(value)
  if (is.data.frame(value)) value <- table_content(value)
  if (is.factor(value)) value <- as.character(value)
  if (is_numbers(value)) return(describe_numbers(value))
  is_list <- is.list(value) && (!is.object(value) || inherits(value, c("eigen", "AsIs")))
  is_texts <- is.character(value) && sum(dim(value) > 1L) < 2L
  if (!is_list && !is_texts) return(opaque(value))
  run$entries_left <- run$entries_left - length(value)
  if (run$entries_left < 0 || depth > DEEPEST) return(opaque(value, too_large = TRUE))
  value <- unclass(value)
  if (is_texts) list("texts", enc2utf8(as.character(value))) else describe_list(value, depth)
}

is_numbers <- function(value) is.numeric(value) || is.logical(value) || is.complex(value)

opaque <- function(value, too_large = FALSE) {
  type <- if (is.matrix(value)) paste(typeof(value), "matrix") else class(value)[[1L]]
  list("opaque", as.character(type), too_large)
}

describe_numbers <- function(value) {
  run$numbers_left <- run$numbers_left - length(value)
  if (run$numbers_left < 0) return(opaque(value, too_large = TRUE))
  value <- unclass(value)
  shape <- if (length(dim(value)) > 1L) dim(value) else if (length(value) != 1L) length(value)
  labels <- if (is.matrix(value)) list(rownames(value), colnames(value)) else list(names(value), NULL)
  labels <- lapply(labels, function(names) enc2utf8(as.character(if (length(names) <= MOST_LABELS) names)))
  list("numbers", if (is.complex(value)) as.complex(value) else as.double(value), as.integer(shape), labels)
}

describe_list <- function(value, depth) {
  keys <- names(value)
  kept <- !vapply(value, is.null, NA)
  entries <- lapply(unname(value[kept]), describe_part, depth + 1L)
  if (is.null(keys)) return(list("list", entries))
  unnamed <- is.na(keys) | !nzchar(keys)
  keys[unnamed] <- which(unnamed)
  list("dict", enc2utf8(keys[kept]), entries)
}

# The first column of labels beside numbers names the rows.
table_content <- function(table) {
  columns <- as.list(unclass(table))
  numeric <- vapply(columns, is_numbers, NA)
  if (any(numeric)) {
    numbers <- do.call(cbind, lapply(columns[numeric], unclass))
    labels <- if (all(numeric)) attr(table, "row.names") else columns[!numeric][[1L]]
    if (is.character(labels) || is.factor(labels)) rownames(numbers) <- as.character(labels)
    return(numbers)
  }
  if (length(columns) == 1L) columns[[1L]] else c(columns)
}
