"""The course in other forms, made from its finished pages."""
