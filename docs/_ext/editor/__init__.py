"""The build's side of "Edit and run": what can run in a page, and the editor's files.

The editor itself is _static/editor/, and the Python that it runs is _ext/runner.
"""
