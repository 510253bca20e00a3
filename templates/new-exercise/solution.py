import pandas as pd

hours = pd.read_csv("study.csv")["hours"]
mean = hours.mean()
sd = hours.std()
z = (hours - mean) / sd
answers = {"unit": "b"}
