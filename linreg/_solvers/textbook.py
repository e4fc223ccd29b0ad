"""The three methods of the textbooks, as they are written on a blackboard.

They check nothing: `linreg.solve` refuses the problems that they cannot answer.
"""

import numpy as np

from linreg._data.arrays import Array


def solve_normal(A: Array, b: Array) -> Array:
    """Solve A'Ax = A'b, where A'A = LL'."""
    L = np.linalg.cholesky(A.T @ A)
    z = np.linalg.solve(L, A.T @ b)
    return np.linalg.solve(L.T, z)


def solve_qr(A: Array, b: Array) -> Array:
    """Solve Rx = Q'b, where A = QR."""
    Q, R = np.linalg.qr(A)
    z = Q.T @ b
    return np.linalg.solve(R, z)


def solve_svd(A: Array, b: Array) -> Array:
    """Find the shortest x from A = USV'."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > s[0] * max(A.shape) * np.finfo(float).eps
    z = U[:, keep].T @ b
    return np.asarray((Vt[keep].T / s[keep]) @ z)
