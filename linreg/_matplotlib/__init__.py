"""A scene as matplotlib artists."""
