A <- rbind(c(2, 1), c(1, 3))
