# An invented student. She works in R, and takes standard deviations for eigenvalues.
data <- read.csv("FADE_SAME.csv")
data <- data[startsWith(data$subject, "subA"), ]
variables <- c("novelty.FADE", "novelty.SAME", "memory.FADE", "memory.SAME",
               "age", "memory", "V.HC.left", "V.HC.right")
X <- t(as.matrix(data[, variables]))
young <- data$age <= 35
for (group in list(young, !young)) {
  X[, group] <- X[, group] - rowMeans(X[, group])
}

X <- t(scale(t(X)))
C <- cov(t(X))
R <- cov2cor(C)
pca <- prcomp(t(X))
lambda <- pca$sdev
Q <- pca$rotation
X_tilde <- t(pca$x)
C_tilde <- cov(pca$x)
R_tilde <- cor(pca$x)

library(plot.matrix)
par(mfrow = c(2, 1))
plot(X[, 1:30], main = "X")
plot(X_tilde[, 1:30], main = "X_tilde")
par(mfrow = c(2, 3))
for (A in list(Q, diag(lambda), C, C_tilde, R, R_tilde)) plot(A, main = "")

answers <- list(
  exam = "a",
  cloze = list(
    n = 259,
    m = 8,
    negative_pair_1 = "novelty.FADE, novelty.SAME",
    negative_pair_2 = "memory.FADE, memory.SAME",
    positive_pair = "V.HC.left, V.HC.right",
    first_column = 1,
    last_column = 3,
    pc4 = "age",
    pc5 = "memory",
    total_variance = 8,
    reduced_from = 8,
    reduced_to = 5
  )
)
