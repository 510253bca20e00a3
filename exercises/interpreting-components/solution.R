iris <- read.csv("iris.csv", stringsAsFactors = TRUE)
flats <- read.csv("flats.csv")

Z <- scale(iris[, 1:4])
decomposition <- eigen(cov(Z))
lambda <- decomposition$values
V <- decomposition$vectors
loadings <- V %*% diag(sqrt(lambda))
scores <- Z %*% V
kept <- sum(lambda > 0.7)

plot(scores[, 1:2], col = iris$Species, pch = 19, xlab = "PC 1", ylab = "PC 2")
legend("top", legend = levels(iris$Species), col = 1:3, pch = 19)

decomposition <- eigen(cor(flats))
flats_lambda <- decomposition$values
flats_loadings <- decomposition$vectors[, 1:2] %*% diag(sqrt(flats_lambda[1:2]))
rotated <- varimax(flats_loadings)$loadings

answers <- list(
  groups = list(larger_group = c("area", "rooms", "bathrooms"), smaller_group = c("stops", "crime")),
  meaning = paste(
    "Area, rooms and bathrooms load strongly on one component, so a high score is a large flat: size.",
    "Stops and crime load strongly on the other, where a high score suggests the city centre: location.",
    "The names only sum up correlations. They do not show that stops cause crime."
  ),
  which_matrix = "b",
  categories = "d",
  shapes = c("a", "d"),
  rotation = "a"
)
