import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

data = pd.read_csv("body.csv")
X = data[["height", "weight"]].to_numpy(dtype=float, copy=True)

means = X.mean(axis=0)
sds = X.std(axis=0, ddof=1)
centred = X - means
S = centred.T @ centred / (len(X) - 1)
r = S[0, 1] / (sds[0] * sds[1])

trace = S[0, 0] + S[1, 1]
determinant = S[0, 0] * S[1, 1] - S[0, 1] ** 2
root = np.sqrt(trace**2 - 4 * determinant)
lambda_ = np.array([trace + root, trace - root]) / 2
shares = lambda_ / trace

# The first row of (S - lambda I) v = 0 gives each column.
V = np.array([[S[0, 1], S[0, 1]], lambda_ - S[0, 0]])
V = V / np.linalg.norm(V, axis=0)
angle = np.degrees(np.arctan2(V[1, 0], V[0, 0]))
scores = centred @ V

plt.scatter(*X.T, s=10)
for axis in (V * np.sqrt(lambda_)).T:
    plt.arrow(*means, *axis, width=0.3, color="red")
plt.axis("equal")
plt.xlabel("height")
plt.ylabel("weight")
plt.show()

answers = {"why_trace": "a", "why_uncorrelated": "c"}
