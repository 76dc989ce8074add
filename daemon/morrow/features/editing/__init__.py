"""The actions that edit an item's line, and taking them back."""
