data <- read.csv("FADE_SAME.csv")
data <- data[startsWith(data$subject, "subA"), ]
variables <- c("novelty.FADE", "novelty.SAME", "memory.FADE", "memory.SAME",
               "age", "memory", "V.HC.left", "V.HC.right")
X <- t(as.matrix(data[, variables]))
young <- data$age <= 35
for (group in list(young, !young)) {
  X[, group] <- X[, group] - rowMeans(X[, group])
}
