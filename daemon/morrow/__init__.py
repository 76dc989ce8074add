"""morrow keeps the habit of a Markdown memory going. Its Python modules are internal: see docs/contract.md."""
