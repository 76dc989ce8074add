"""The outside: notification routes, service managers and agents."""
