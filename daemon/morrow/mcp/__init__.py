"""morrow's actions as tools for an agent. A new area is a module with a `TOOLS` list, named in `AREAS`."""

from morrow.mcp import consolidation, daily, items, lint, recall, review

AREAS = [items, daily, recall, consolidation, lint, review]
