"""One lesson a file. Their wording is in `gdvid/script`, and their runs come from `gdvid/plans`."""
