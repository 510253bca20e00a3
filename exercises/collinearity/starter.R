data <- read.csv("collinear.csv")
