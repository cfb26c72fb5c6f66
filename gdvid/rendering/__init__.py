"""All use of Manim's internals. Only the workers import this package."""
