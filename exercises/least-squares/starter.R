data <- read.csv("study.csv")
x <- data$hours
y <- data$score
