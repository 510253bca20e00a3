import numpy as np

example = np.array([[2.0, 1, 5], [4, 2, 3], [5, 6, 4], [7, 5, 1], [9, 9, 2]])


def centre(X):
    return X - X.mean(axis=0)


def covariance(X):
    return centre(X).T @ centre(X) / (len(X) - 1)


def variance_along(X, w):
    return np.var(X @ w / np.linalg.norm(w), ddof=1)


def pca_variances(X):
    return np.linalg.eigvalsh(covariance(X))[::-1]


def pca_directions(X, k):
    _, ascending = np.linalg.eigh(covariance(X))
    return ascending[:, ::-1][:, :k]


def components_needed(X, share):
    kept = np.cumsum(pca_variances(X))
    return 1 + np.sum(kept < share * kept[-1])


def pca_scores(X, k):
    return centre(X) @ pca_directions(X, k)


def reconstruct(X, k):
    return pca_scores(X, k) @ pca_directions(X, k).T + X.mean(axis=0)


def reconstruction_error(X, k):
    return np.sum((X - reconstruct(X, k)) ** 2) / (len(X) - 1)


print(pca_variances(example), reconstruction_error(example, 1))

answers = {"conditions": ["a", "c", "e"], "first_component": "c"}
