"""PCA of a CSV file, with pandas and scikit-learn. usage: FILE [--standardise]"""

import json
import sys

import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

table = pd.read_csv(sys.argv[1])
pca = PCA().fit(StandardScaler().fit_transform(table) if "--standardise" in sys.argv else table)
print(json.dumps([pca.explained_variance_.tolist(), pca.components_.tolist()]))
