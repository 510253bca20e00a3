import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

iris = pd.read_csv("iris.csv")
flats = pd.read_csv("flats.csv")
