"""Failures that are the user's to mend."""


class MorrowError(Exception):
    """One line that gives the cause and then the remedy."""
