import numpy as np
import pandas as pd

data = pd.read_csv("body.csv")
X = data[["height", "weight"]].to_numpy(dtype=float, copy=True)

S_mm = np.cov(X * [10, 1], rowvar=False)
values, vectors = np.linalg.eigh(S_mm)
lambda_mm = values[::-1]
share_mm = lambda_mm[0] / lambda_mm.sum()
v_mm = vectors[:, -1]

R = np.corrcoef(X, rowvar=False)
values, vectors = np.linalg.eigh(R)
lambda_cor = values[::-1]
share_cor = lambda_cor[0] / lambda_cor.sum()
v_cor = vectors[:, -1]
kaiser = np.sum(lambda_cor > 1)

answers = {"mixed_units": "c", "defaults": "d"}
