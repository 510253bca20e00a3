import numpy as np
import pandas as pd

data = pd.read_csv("collinear.csv")
