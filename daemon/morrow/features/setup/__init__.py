"""What `morrow setup` finds and changes. The questions are the command's."""
