import numpy as np
import pandas as pd

data = pd.read_csv("body.csv")
X = data[["height", "weight"]].to_numpy(dtype=float, copy=True)
