"""Rough lines on their way into a daily note."""
