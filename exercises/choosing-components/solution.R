example <- rbind(c(2, 1, 5), c(4, 2, 3), c(5, 6, 4), c(7, 5, 1), c(9, 9, 2))

centre <- function(X) sweep(X, 2, colMeans(X))

covariance <- function(X) crossprod(centre(X)) / (nrow(X) - 1)

variance_along <- function(X, w) var(drop(X %*% w) / sqrt(sum(w^2)))

pca_variances <- function(X) eigen(covariance(X))$values

pca_directions <- function(X, k) eigen(covariance(X))$vectors[, seq_len(k), drop = FALSE]

components_needed <- function(X, share) {
  variances <- pca_variances(X)
  1 + sum(cumsum(variances) < share * sum(variances))
}

pca_scores <- function(X, k) centre(X) %*% pca_directions(X, k)

reconstruct <- function(X, k) sweep(pca_scores(X, k) %*% t(pca_directions(X, k)), 2, colMeans(X), "+")

reconstruction_error <- function(X, k) sum((X - reconstruct(X, k))^2) / (nrow(X) - 1)

print(c(pca_variances(example), reconstruction_error(example, 1)))

answers <- list(conditions = c("a", "c", "e"), first_component = "c")
