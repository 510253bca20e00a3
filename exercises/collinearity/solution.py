import numpy as np
import pandas as pd

data = pd.read_csv("collinear.csv")

R_exact = data[["x1", "x2", "x3"]].corr().to_numpy()
lambda_exact = np.linalg.eigvalsh(R_exact)[::-1]
rank_exact = np.sum(lambda_exact > 1e-8)
det_exact = np.linalg.det(R_exact)

R_near = data[["x1", "x2", "x4"]].corr().to_numpy()
lambda_near = np.linalg.eigvalsh(R_near)[::-1]
rank_near = np.sum(lambda_near > 1e-8)
det_near = np.linalg.det(R_near)
vif_near = np.diag(np.linalg.inv(R_near))

R_normal = data[["x1", "x2", "x5"]].corr().to_numpy()
lambda_normal = np.linalg.eigvalsh(R_normal)[::-1]
rank_normal = np.sum(lambda_normal > 1e-8)
det_normal = np.linalg.det(R_normal)
vif_normal = np.diag(np.linalg.inv(R_normal))

answers = {"zero_eigenvalue": "b", "pairwise": "a"}
