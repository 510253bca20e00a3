A <- rbind(c(2, 1), c(1, 3))

trace <- 2 + 3
determinant <- 2 * 3 - 1 * 1
discriminant <- trace^2 - 4 * determinant
lambda <- c(3.6180, 1.3820)

# The first row of (A - lambda I) v = 0 says y = (lambda - 2) x.
v1 <- c(1, 1.6180)
v2 <- c(1, -0.6180)
Av1 <- c(2 + 1.6180, 1 + 3 * 1.6180)

V <- cbind(c(0.5257, 0.8507), c(0.8507, -0.5257))
dot <- 0.5257 * 0.8507 - 0.8507 * 0.5257
V_Lambda <- cbind(c(1.9020, 3.0778), c(1.1757, -0.7265))

answers <- list(eigenvector = "d", perpendicular = "b")
