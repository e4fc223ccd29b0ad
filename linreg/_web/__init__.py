"""A scene as part of a page: the viewer, the data that it draws and its controls."""
