"""Claude Code."""

from morrow.system.agents.coding import ClaudeCode

__all__ = ["ClaudeCode"]
