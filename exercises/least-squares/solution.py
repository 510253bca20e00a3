import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

data = pd.read_csv("study.csv")
x = data["hours"].to_numpy()
y = data["score"].to_numpy()

slope, intercept = np.polyfit(x, y, 1)
residuals = y - (intercept + slope * x)
r_squared = 1 - residuals.var() / y.var()

plt.scatter(x, y)
plt.axline((0, intercept), slope=slope)

answers = {"minimised": "b"}
