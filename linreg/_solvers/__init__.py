"""Least squares solutions of Ax = b: the textbook methods, and the default one.

Start at `refine.least_squares`. Throughout, a vector is stored as a row: a block of
A is held transposed, and x has a row for each right-hand side. "Higham" is his
Accuracy and Stability of Numerical Algorithms, second edition. A constant marked
"empirical" is no theorem: only the tests against exact arithmetic stand behind it.
"""
