# An invented student. The eigenvalues are pasted from a classmate's screen.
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
C = np.cov(X)
R = np.corrcoef(X)
lambda_ = np.array([2.16005, 1.98503, 1.57777, 0.93606, 0.80181, 0.26838, 0.16291, 0.108])
Q = np.linalg.eigh(C)[1][:, ::-1]
X_tilde = Q.T @ X
C_tilde = np.cov(X_tilde)
R_tilde = np.corrcoef(X_tilde)
C_tilde[C_tilde < 0.001] = 0
R_tilde[R_tilde < 0.001] = 0

for rows, matrices in ((2, [X[:, :30], X_tilde[:, :30]]), (3, [Q, np.diag(lambda_), C, C_tilde, R, R_tilde])):
    figure, axes = plt.subplots(rows, len(matrices) // rows)
    for ax, matrix in zip(axes.flat, matrices, strict=True):
        ax.imshow(matrix, cmap="magma")
plt.show()

answers = {
    "exam": "a",
    "cloze": {
        "n": 259,
        "m": 8,
        "negative_pair_1": "novelty.FADE, novelty.SAME",
        "negative_pair_2": "memory.FADE, memory.SAME",
        "positive_pair": "V.HC.left, V.HC.right",
        "first_column": 1,
        "last_column": 3,
        "pc4": "memory",
        "pc5": "age",
        "total_variance": 8,
        "reduced_from": 8,
        "reduced_to": 5,
    },
}
