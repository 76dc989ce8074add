"""Recording lessons, and warning before a mistake is repeated."""
