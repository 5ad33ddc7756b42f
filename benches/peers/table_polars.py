"""PCA of a CSV file, with polars and NumPy. usage: FILE [--standardise]"""

import json
import sys

import numpy as np
import polars as pl

products = np.corrcoef if "--standardise" in sys.argv else np.cov
values, vectors = np.linalg.eigh(products(pl.read_csv(sys.argv[1]).to_numpy(), rowvar=False))
print(json.dumps([values.tolist(), vectors.tolist()]))
