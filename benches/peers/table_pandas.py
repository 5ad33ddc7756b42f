"""Standardised PCA of a CSV file, with pandas and scikit-learn."""

import json
import sys

import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

pca = PCA().fit(StandardScaler().fit_transform(pd.read_csv(sys.argv[1])))
print(json.dumps([pca.explained_variance_.tolist(), pca.components_.tolist()]))
