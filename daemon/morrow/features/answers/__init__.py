"""The owner's answers to the digest: a reply in its numbers, and keeping or dismissing items."""
