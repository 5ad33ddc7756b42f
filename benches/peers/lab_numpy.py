"""The numbers of `lesson lab`, with NumPy."""

import sys
import tomllib

import numpy as np

with open(sys.argv[1], "rb") as worksheet:
    rows = tomllib.load(worksheet)["given"]["data"].splitlines()[1:]
table = np.loadtxt(rows, usecols=range(-7, 0))
z = (table - table.mean(axis=0)) / table.std(axis=0)
values, vectors = (part[..., ::-1] for part in np.linalg.eigh(np.cov(z, rowvar=False)))
print(values, values / values.sum(), vectors[:, 0], z @ vectors[:, :2], sep="\n")
for kept in range(1, len(values) + 1):
    print(kept, np.mean((z - z @ vectors[:, :kept] @ vectors[:, :kept].T) ** 2))
