"""What in a week's notes is worth keeping, how it is written into memory, and what can make room for it."""
