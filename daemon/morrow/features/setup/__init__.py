"""Finds and changes what `morrow setup` offers. The questions themselves are asked in `cli/setup_dialogue.py`."""
