"""Standardised PCA of a CSV file, with polars and NumPy."""

import json
import sys

import numpy as np
import polars as pl

values, vectors = np.linalg.eigh(np.corrcoef(pl.read_csv(sys.argv[1]).to_numpy(), rowvar=False))
print(json.dumps([values.tolist(), vectors.tolist()]))
