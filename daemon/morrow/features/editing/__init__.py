"""Changing notes. `draft.apply_plan` is the one way from a plan to the disk."""
