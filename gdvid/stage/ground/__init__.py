"""A loss over two parameters as lit ground, of any shape."""
