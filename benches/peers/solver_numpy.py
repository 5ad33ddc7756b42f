"""Sets NumPy's eigh beside the Jacobi results in a JSON file, with mpmath as the referee."""

import json
import sys
import timeit

import mpmath
import numpy as np

mpmath.mp.dps = 70


def worst_relative_error(values, exact):
    return float(max(abs((value - true) / true) for value, true in zip(sorted(values), exact)))


print("    n   Jacobi (us)   eigh (us)   Jacobi error   eigh error")
with open(sys.argv[1]) as cases:
    for case in json.load(cases):
        plain = np.array(case["plain"])
        seconds = np.median(timeit.repeat(lambda: np.linalg.eigh(plain), number=50, repeat=7)) / 50
        exact = sorted(mpmath.eigsy(mpmath.matrix(case["graded"]), eigvals_only=True))
        ours = worst_relative_error(case["values"], exact)
        theirs = worst_relative_error(np.linalg.eigh(case["graded"])[0].tolist(), exact)
        print(f"{len(plain):5} {1e6 * case['seconds']:13.1f} {1e6 * seconds:11.1f} {ours:14.1e} {theirs:12.1e}", flush=True)
