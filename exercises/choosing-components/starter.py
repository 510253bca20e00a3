import numpy as np

example = np.array([[2.0, 1, 5], [4, 2, 3], [5, 6, 4], [7, 5, 1], [9, 9, 2]])
