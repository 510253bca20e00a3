data <- read.csv("body.csv")
X <- as.matrix(data[, c("height", "weight")])

S_mm <- cov(X %*% diag(c(10, 1)))
lambda_mm <- eigen(S_mm)$values
share_mm <- lambda_mm[1] / sum(lambda_mm)
v_mm <- eigen(S_mm)$vectors[, 1]

R <- cor(X)
lambda_cor <- eigen(R)$values
share_cor <- lambda_cor[1] / sum(lambda_cor)
v_cor <- eigen(R)$vectors[, 1]
kaiser <- sum(lambda_cor > 1)

answers <- list(mixed_units = "c", defaults = "d")
