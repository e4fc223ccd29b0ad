"""What authors write in a page: code cells, maths, results and exercises."""
