"""Distils the notes into memory: `planning` makes a proposal, and `answers` carries out the owner's answer to it."""
