"""The toolkit for plain text, which every reader of notes shares."""
