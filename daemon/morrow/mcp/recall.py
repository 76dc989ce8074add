from morrow.mcp.tool import Tool

TOOLS: list[Tool] = []
