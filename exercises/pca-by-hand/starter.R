data <- read.csv("body.csv")
X <- as.matrix(data[, c("height", "weight")])
