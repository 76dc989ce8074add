"""Tools with which the agent itself answers a review."""

from morrow.mcp.tool import Tool

TOOLS: list[Tool] = []
