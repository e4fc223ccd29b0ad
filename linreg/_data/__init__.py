"""Arrays from the caller's input, the table reader, and `select`."""
