import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

iris = pd.read_csv("iris.csv")
flats = pd.read_csv("flats.csv")


def decompose(matrix):
    values, vectors = np.linalg.eigh(matrix)
    return values[::-1], vectors[:, ::-1]


def turn(degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


X = iris.drop(columns="Species").to_numpy()
Z = (X - X.mean(axis=0)) / X.std(axis=0, ddof=1)
lambda_, V = decompose(np.cov(Z, rowvar=False))
loadings = V * np.sqrt(lambda_)
scores = Z @ V
kept = np.sum(lambda_ > 0.7)

for species in iris["Species"].unique():
    plt.scatter(*scores[iris["Species"] == species, :2].T, label=species)
plt.xlabel("PC 1")
plt.ylabel("PC 2")
plt.legend()
plt.show()

flats_lambda, vectors = decompose(flats.corr())
flats_loadings = vectors[:, :2] * np.sqrt(flats_lambda[:2])
rows = flats_loadings / np.linalg.norm(flats_loadings, axis=1, keepdims=True)
best = max(np.arange(0, 90, 0.1), key=lambda degrees: ((rows @ turn(degrees)) ** 2).var(axis=0).sum())
rotated = flats_loadings @ turn(best)

answers = {
    "groups": {"larger_group": ["area", "rooms", "bathrooms"], "smaller_group": ["stops", "crime"]},
    "meaning": (
        "Area, rooms and bathrooms load strongly on one component, so a high score is a large flat: size. "
        "Stops and crime load strongly on the other, where a high score suggests the city centre: location. "
        "The names only sum up correlations. They do not show that stops cause crime."
    ),
    "which_matrix": "b",
    "categories": "d",
    "shapes": ["a", "d"],
    "rotation": "a",
}
