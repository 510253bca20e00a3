A <- rbind(c(2, 1), c(1, 3))

images <- rbind(c(2, 1), c(1, 3), c(3, 4), c(1, -2), c(5, 5))
determinants <- c(2 * 3 - 1 * 1, 3 * 0.5, 0 - (-1) * 1, 1 * 1 - 1.5 * 0)
traces <- c(2 + 3, 3 + 0.5, 0 + 0, 1 + 1)
corner_images <- rbind(c(3, 4), c(3, 0.5), c(-1, 1), c(2.5, 1))

square <- rbind(c(0, 1, 1, 0), c(0, 0, 1, 1))
plot(NULL, xlim = c(0, 4), ylim = c(0, 4), asp = 1, xlab = "x", ylab = "y")
polygon(t(A %*% square), col = "lightblue")
polygon(t(square), border = "red")

answers <- list(area = "b", no_eigenvector = "c")
