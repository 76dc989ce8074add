"""Bringing back what the notes say. Hooks import `lessons` on every message, so nothing is imported here."""
