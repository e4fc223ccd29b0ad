"""Least squares, and exact pictures of why it works."""
