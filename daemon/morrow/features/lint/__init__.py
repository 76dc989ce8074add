"""Lint: `check` runs the rules, and `aside` gives the digest its line. Every digest imports this package."""
