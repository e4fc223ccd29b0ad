"""What the other packages rest on: paths, npm, and incremental builds."""
