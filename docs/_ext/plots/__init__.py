"""From a gallery script to its figure on a page."""
