"""The four jobs, and the way their notices reach the owner."""
