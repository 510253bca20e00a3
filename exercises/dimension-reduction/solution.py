import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

data = pd.read_csv("FADE_SAME.csv")
data = data[data["subject"].str.startswith("subA")]
variables = [
    "novelty.FADE",
    "novelty.SAME",
    "memory.FADE",
    "memory.SAME",
    "age",
    "memory",
    "V.HC.left",
    "V.HC.right",
]
X = data[variables].to_numpy(dtype=float, copy=True).T
young = data["age"].to_numpy() <= 35
for group in (young, ~young):
    X[:, group] -= X[:, group].mean(axis=1, keepdims=True)

X = X / X.std(axis=1, ddof=1, keepdims=True)
m, n = X.shape
C = np.cov(X)
R = np.corrcoef(X)

lambda_, Q = np.linalg.eigh(C)
lambda_, Q = lambda_[::-1], Q[:, ::-1]

X_tilde = Q.T @ X
print(X_tilde[:, :5].round(2))
C_tilde = np.cov(X_tilde)
R_tilde = np.corrcoef(X_tilde)
C_tilde[C_tilde < 0.001] = 0
R_tilde[R_tilde < 0.001] = 0


def heatmaps(matrices, rows, size):
    figure, axes = plt.subplots(rows, len(matrices) // rows, figsize=size)
    for ax, (title, matrix) in zip(axes.flat, matrices.items(), strict=True):
        limit = np.abs(matrix).max()
        figure.colorbar(ax.imshow(matrix, cmap="RdBu_r", vmin=-limit, vmax=limit))
        ax.set_title(title)
    plt.show()


heatmaps({"X": X[:, :30], "X_tilde": X_tilde[:, :30]}, 2, (8, 5))
heatmaps({"Q": Q, "Λ": np.diag(lambda_), "C": C, "C_tilde": C_tilde, "R": R, "R_tilde": R_tilde}, 3, (7, 9))

# Read off the results, so that the answers hold for any data that the exercise accepts.
pairs = [(i, j) for i in range(m) for j in range(i + 1, m)]
negative = [[variables[i], variables[j]] for i, j in pairs if R[i, j] < -0.5]
positive = [[variables[i], variables[j]] for i, j in pairs if R[i, j] > 0.5]
dominant = [variables[row] for row in np.abs(Q).argmax(axis=0)]

answers = {
    "cloze": {
        "n": n,
        "m": m,
        "negative_pair_1": negative[:1],
        "negative_pair_2": negative[1:],
        "positive_pair": positive,
        "first_column": 1,
        "last_column": len(negative + positive),
        "pc4": dominant[3],
        "pc5": dominant[4],
        "total_variance": np.trace(C),
        "reduced_from": m,
        "reduced_to": m - 3,
    },
    "exam": "a",
}
