"""Diagrams as plain data, and where their points and labels land on a screen."""
