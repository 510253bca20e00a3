iris <- read.csv("iris.csv", stringsAsFactors = TRUE)
flats <- read.csv("flats.csv")
