"""What the browser needs to run Python: Pyodide, wheels and sample tables."""
