# An invented student. A path from his laptop, a misnamed variable and an error half-way.
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

data = pd.read_csv(r"C:\Users\farid\Downloads\FADE_SAME.csv")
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
lambda_, Q = np.linalg.eigh(C)
lambda_, Q = lambda_[::-1], Q[:, ::-1]
Xtilde = Q.T @ X
print(Xtilde[:, 259])
C_tilde = np.cov(Xtilde)
R_tilde = np.corrcoef(Xtilde)
plt.matshow(C)
plt.matshow(Q)

answers = {
    "exam": "A)",
    "cloze": {
        "n": 283,
        "m": 8,
        "negative_pair_1": "novelty.FADE, novelty.SAME",
        "negative_pair_2": "memory.FADE, memory.SAME",
        "positive_pair": "V.HC.left, V.HC.right",
        "first_column": 1,
        "last_column": 3,
        "pc4": "age",
        "pc5": "memory",
        "total_variance": "8,0",
        "reduced_from": 8,
        "reduced_to": 5,
    },
}
