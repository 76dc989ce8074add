"""Prepares text for a full-text index, and questions for asking it."""
