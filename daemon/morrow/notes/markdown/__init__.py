"""Reads a note's Markdown structure: its blocks, its outline and the markup inside a line."""
