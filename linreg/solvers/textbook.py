"""The three methods of the textbooks, as they are written on a blackboard.

They check nothing: `linreg.solve` refuses the problems that they cannot answer.
"""

import numpy as np

from linreg.inputs import Array


def solve_normal(A: Array, b: Array) -> Array:
    """Solve the normal equations A'Ax = A'b, by factoring A'A = LL'."""
    L = np.linalg.cholesky(A.T @ A)
    z = np.linalg.solve(L, A.T @ b)
    return np.linalg.solve(L.T, z)


def solve_qr(A: Array, b: Array) -> Array:
    """Factor A = QR, with orthonormal columns in Q, and solve Rx = Q'b."""
    Q, R = np.linalg.qr(A)
    z = Q.T @ b
    return np.linalg.solve(R, z)


def solve_svd(A: Array, b: Array) -> Array:
    """Factor A = USV' and undo each stretch that is not zero: the shortest x."""
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    keep = s > s[0] * max(A.shape) * np.finfo(float).eps
    z = U[:, keep].T @ b
    return (Vt[keep].T / s[keep]) @ z
