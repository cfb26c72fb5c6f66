"""Pictures that one scene alone uses. One that a second scene needs moves to `panels`."""
