data <- read.csv("study.csv")
x <- data$hours
y <- data$score

fit <- lm(y ~ x)
slope <- coef(fit)[2]
intercept <- coef(fit)[1]
residuals <- resid(fit)
r_squared <- summary(fit)$r.squared

plot(x, y)
abline(fit)

answers <- list(minimised = "b")
