import matplotlib.pyplot as plt
import numpy as np

A = np.array([[2, 1], [1, 3]])

images = [[2, 1], [1, 3], [3, 4], [1, -2], [5, 5]]
determinants = [2 * 3 - 1 * 1, 3 * 0.5, 0 - (-1) * 1, 1 * 1 - 1.5 * 0]
traces = [2 + 3, 3 + 0.5, 0 + 0, 1 + 1]
corner_images = [[3, 4], [3, 0.5], [-1, 1], [2.5, 1]]

square = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])
plt.fill(*(A @ square), alpha=0.4)
plt.fill(*square, alpha=0.4)
plt.axis("equal")
plt.show()

answers = {"area": "b", "no_eigenvector": "c"}
