"""The disk: the workspace, and what morrow remembers about it."""
