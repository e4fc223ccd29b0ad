"""A fitted regression: its sums of squares, leverage, summary and geometry."""
