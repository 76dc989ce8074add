"""Reads lessons, decisions, agreements and projects, as the templates and as people write them."""
