"""What the other packages rest on: paths, npm, caches and other tools' internals."""
