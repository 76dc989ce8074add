"""Records lessons, and warns before a mistake is repeated."""
