"""Changing notes. `draft.carry_out` is the one way from a plan to the disk."""
