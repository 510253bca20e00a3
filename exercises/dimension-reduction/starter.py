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
