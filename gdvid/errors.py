"""The two ways in which gdvid says no. Each message is one line that says what to do next."""


class InputError(ValueError):
    """Bad usage or bad input: the user can mend it. The command exits with 2."""


class RenderError(RuntimeError):
    """Good input, but the work failed (a full disk, a killed worker). The command exits with 1."""
