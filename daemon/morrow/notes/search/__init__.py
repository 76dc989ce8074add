"""Text made ready for a full-text index, and questions made ready to ask it."""
