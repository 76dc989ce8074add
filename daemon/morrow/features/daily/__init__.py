"""The daily log, and handoffs between conversations."""
