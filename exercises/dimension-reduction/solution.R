data <- read.csv("FADE_SAME.csv")
data <- data[startsWith(data$subject, "subA"), ]
variables <- c("novelty.FADE", "novelty.SAME", "memory.FADE", "memory.SAME",
               "age", "memory", "V.HC.left", "V.HC.right")
X <- t(as.matrix(data[, variables]))
young <- data$age <= 35
for (group in list(young, !young)) {
  X[, group] <- X[, group] - rowMeans(X[, group])
}

X <- X / apply(X, 1, sd)
m <- nrow(X)
n <- ncol(X)
C <- cov(t(X))
R <- cor(t(X))

decomposition <- eigen(C)
lambda <- decomposition$values
Q <- decomposition$vectors

X_tilde <- t(Q) %*% X
print(round(X_tilde[, 1:5], 2))
C_tilde <- cov(t(X_tilde))
R_tilde <- cor(t(X_tilde))
C_tilde[C_tilde < 0.001] <- 0
R_tilde[R_tilde < 0.001] <- 0

show_matrix <- function(A, title) image(t(A)[, nrow(A):1], main = title, axes = FALSE)
par(mfrow = c(2, 1), mar = c(1, 1, 3, 1))
show_matrix(X[, 1:30], "X")
show_matrix(X_tilde[, 1:30], "X_tilde")
par(mfrow = c(3, 2))
matrices <- list(Q = Q, Lambda = diag(lambda), C = C, C_tilde = C_tilde, R = R, R_tilde = R_tilde)
for (title in names(matrices)) show_matrix(matrices[[title]], title)

# Read off the results, so that the answers hold for any data that the exercise accepts.
negative <- which(R < -0.5 & upper.tri(R), arr.ind = TRUE)
positive <- which(R > 0.5 & upper.tri(R), arr.ind = TRUE)
dominant <- variables[apply(abs(Q), 2, which.max)]

answers <- list(
  cloze = list(
    n = n,
    m = m,
    negative_pair_1 = variables[head(negative, 1)],
    negative_pair_2 = variables[tail(negative, 1)],
    positive_pair = variables[positive],
    first_column = 1,
    last_column = nrow(negative) + nrow(positive),
    pc4 = dominant[4],
    pc5 = dominant[5],
    total_variance = sum(diag(C)),
    reduced_from = m,
    reduced_to = m - 3
  ),
  exam = "a"
)
