"""Output formats. Each is a module with `write(job, path)`; `delivery` puts the files in place."""
