data <- read.csv("collinear.csv")

R_exact <- cor(data[, c("x1", "x2", "x3")])
lambda_exact <- eigen(R_exact)$values
rank_exact <- sum(lambda_exact > 1e-8)
det_exact <- det(R_exact)

R_near <- cor(data[, c("x1", "x2", "x4")])
lambda_near <- eigen(R_near)$values
rank_near <- sum(lambda_near > 1e-8)
det_near <- det(R_near)
vif_near <- diag(solve(R_near))

R_normal <- cor(data[, c("x1", "x2", "x5")])
lambda_normal <- eigen(R_normal)$values
rank_normal <- sum(lambda_normal > 1e-8)
det_normal <- det(R_normal)
vif_normal <- diag(solve(R_normal))

answers <- list(zero_eigenvalue = "b", pairwise = "a")
