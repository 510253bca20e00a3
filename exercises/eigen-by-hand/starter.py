import numpy as np

A = np.array([[2, 1], [1, 3]])
