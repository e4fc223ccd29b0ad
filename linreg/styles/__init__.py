"""Matplotlib style sheets: ``linreg.styles.slides``, ``.dark`` and ``.print``."""
