data <- read.csv("body.csv")
X <- as.matrix(data[, c("height", "weight")])

means <- colMeans(X)
sds <- apply(X, 2, sd)
centred <- sweep(X, 2, means)
S <- crossprod(centred) / (nrow(X) - 1)
r <- S[1, 2] / prod(sds)

trace <- S[1, 1] + S[2, 2]
determinant <- S[1, 1] * S[2, 2] - S[1, 2]^2
lambda <- (trace + c(1, -1) * sqrt(trace^2 - 4 * determinant)) / 2
shares <- lambda / trace

# The first row of (S - lambda I) v = 0 gives each column.
V <- rbind(S[1, 2], lambda - S[1, 1])
V <- sweep(V, 2, sqrt(colSums(V^2)), "/")
angle <- atan2(V[2, 1], V[1, 1]) * 180 / pi
scores <- centred %*% V

tips <- means + V %*% diag(sqrt(lambda))
plot(X, asp = 1, pch = 20)
arrows(means[1], means[2], tips[1, ], tips[2, ], col = "red", lwd = 2, length = 0.1)

answers <- list(why_trace = "a", why_uncorrelated = "c")
