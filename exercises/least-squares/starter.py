import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

data = pd.read_csv("study.csv")
x = data["hours"].to_numpy()
y = data["score"].to_numpy()
