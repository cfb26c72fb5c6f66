"""Output formats. Each is a module with `write(production, path)`."""
