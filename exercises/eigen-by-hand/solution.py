import numpy as np

A = np.array([[2, 1], [1, 3]])

trace = 2 + 3
determinant = 2 * 3 - 1 * 1
discriminant = trace**2 - 4 * determinant
lambda_ = [3.6180, 1.3820]

# The first row of (A - lambda I) v = 0 says y = (lambda - 2) x.
v1 = [1, 1.6180]
v2 = [1, -0.6180]
Av1 = [2 + 1.6180, 1 + 3 * 1.6180]

V = [[0.5257, 0.8507], [0.8507, -0.5257]]
dot = 0.5257 * 0.8507 - 0.8507 * 0.5257
V_Lambda = [[1.9020, 1.1757], [3.0778, -0.7265]]

answers = {"eigenvector": "d", "perpendicular": "b"}
