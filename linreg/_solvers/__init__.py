"""Least squares solutions of Ax = b: the textbook methods, and the default one."""
