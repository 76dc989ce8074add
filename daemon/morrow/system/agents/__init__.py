"""The agents that morrow can be connected to."""


def tools_are_connected() -> bool:
    return False
