"""Checks the Python rows of `explain --compare` against the real packages.

usage: verify_compare.py PATH-TO-PCA-TUTOR
"""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import prince
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler


def printed_by_packages(table):
    values, vectors = np.linalg.eigh(np.cov(table, rowvar=False))
    plain, scaled = (PCA(svd_solver="full").fit(it) for it in (table, StandardScaler().fit_transform(table)))
    # prince follows FactoMineR's conventions.
    french = prince.PCA(n_components=min(len(table) - 1, table.shape[1]), engine="scipy").fit(pd.DataFrame(table))
    return {
        "NumPy cov + eigh": (values, vectors[:, -1]),
        "scikit-learn PCA": (plain.explained_variance_, plain.components_[0]),
        "StandardScaler + PCA": (scaled.explained_variance_, scaled.components_[0]),
        "FactoMineR PCA": (french.eigenvalues_, french.column_coordinates_.iloc[:, 0].to_numpy()),
    }


random = np.random.default_rng(1)
tables = [np.array([[2.5, 2.4], [0.5, 0.7], [2.2, 2.9]])]
tables += [random.normal(size=shape) * random.uniform(1, 50, shape[1]) for shape in [(40, 5), (5, 5), (4, 9)]]
tables.append(np.column_stack([tables[1], np.full(40, 7.0)]))
# Two standardised columns tie, and half of these with opposite signs.
tables += [random.normal(size=(9, 2)) for _ in range(40)]
for table in tables:
    text = "\n".join(",".join(map(repr, row)) for row in table.tolist())
    command = [sys.argv[1], "explain", "-", "--compare", "--format", "json"]
    result = json.loads(subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout)
    ours = {row["tool"]: row for row in result["comparison"]}
    for tool, (values, vector) in printed_by_packages(table).items():
        sign = 1 if ours[tool]["sign_fixed"] else np.sign(vector @ ours[tool]["first_vector"])
        np.testing.assert_allclose(ours[tool]["values"], values, rtol=1e-9, atol=1e-9, err_msg=tool)
        np.testing.assert_allclose(ours[tool]["first_vector"], sign * vector, atol=1e-9, err_msg=tool)
print(f"{len(tables)} tables agree with NumPy, scikit-learn and prince.")
